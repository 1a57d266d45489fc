"""Subjects, objects and possessors, read off the shape of the tree."""

from resolver.mentions import Role
from resolver.syntax.outline import Outline, Phrase

BE = frozenset({"be", "is", "are", "was", "were", "am", "been", "being", "'s", "'re", "'m"})
_COPULAS = BE | {"become", "becomes", "became", "remain", "remains", "remained", "seem", "seems", "seemed"}
_SAYING = frozenset(
    ["said", "says", "cried", "replied", "answered", "asked", "exclaimed", "returned", "continued", "added", "observed", "remarked", "whispered", "murmured", "muttered", "shouted", "thought", "inquired", "repeated", "rejoined", "resumed", "quoth"]
)
_NEAREST = 12
"""How many children of a clause are looked at, so that a monstrous one costs no more than a usual one."""


def widest_phrase(outline: Outline, head: int) -> Phrase:
    """Return the noun phrase that the word `head` heads, with its modifiers, appositions and conjuncts."""
    phrase = outline.owners[head]
    for _ in range(_NEAREST):
        parent = phrase.parent
        if parent is None or parent.label != "NP" or outline.tags[phrase.end - 1] in ("POS", "PRP$"):
            break
        phrase = parent
    return phrase


def role_of(outline: Outline, head: int) -> Role:
    if outline.tags[head] == "PRP$" or outline.tag(head + 1) == "POS":
        return Role.POSSESSOR
    phrase = widest_phrase(outline, head)
    parent = phrase.parent
    if parent is None or phrase.label != "NP":
        return Role.OTHER
    if subject_of(outline, phrase.clause) is phrase:
        return Role.SUBJECT
    if parent.label == "VP" and _verb(outline, parent) not in _COPULAS:
        return Role.OBJECT
    return Role.OTHER


def _verb(outline: Outline, phrase: Phrase) -> str:
    return outline.forms[phrase.start]


def subject_of(outline: Outline, clause: Phrase) -> Phrase | None:
    """Return the last noun phrase before the verb phrase; in a question, or after "said", the one that follows."""
    subject = None
    for child in clause.children[:_NEAREST]:
        if child.label == "NP":
            subject = child
            if clause.label == "SQ":
                break
        elif child.label == "VP":
            if subject is not None:
                break
            speaker = child.children[0] if child.children else None
            if (
                speaker
                and speaker.label == "NP"
                and _verb(outline, child) in _SAYING
                and _follows_quote(outline, child)
            ):
                return speaker
    return subject


def _follows_quote(outline: Outline, phrase: Phrase) -> bool:
    return outline.tag(phrase.start - 1) in ("''", ",", "``")


def understood_subject(outline: Outline, clause: Phrase) -> Phrase | None:
    """Return a clause's subject, or the noun phrase that stands in for it: Ann in "Ann hoped to see her"."""
    for _ in range(_NEAREST):
        if subject := subject_of(outline, clause):
            return subject
        parent = clause.parent
        if parent is None or outline.tags[clause.start] == "VB":
            return None
        if parent.label == "SBAR":
            above = parent.parent
            if above is not None and above.label == "NP" and above.children[0].label == "NP":
                return above.children[0]
        elif parent.label == "VP" and outline.tags[clause.start] == "TO":
            first = parent.children[0]
            if first.label == "NP" and first.end == clause.start:
                return first
        clause = parent.clause
    return None
