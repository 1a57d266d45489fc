"""SAGA3's first steps: find the noun phrases in reach of a pronoun, and note what can be told without the lexicon."""

from collections.abc import Iterator
from enum import IntFlag
from typing import TYPE_CHECKING

from resolver.agreement import Fit, fixed_fit
from resolver.mentions import Mention
from resolver.proposals import Candidate
from resolver.spans import contains
from resolver.syntax.outline import Outline
from resolver.syntax.roles import understood_subject

if TYPE_CHECKING:
    from resolver.syntax import Syntax

SENTENCES_BACK = 2
_MOST_LISTED = 16
_MOST_WORDS = 250


class Note(IntFlag):
    PROPER = 1
    LOCAL_SUBJECT = 2
    REFLEXIVE = 4


def search(syntax: "Syntax", anaphor: Mention) -> list[Candidate]:
    if anaphor.empty:
        return []
    outline, word, _ = syntax.locate(anaphor.span)
    cases = syntax.pronoun_table[outline.forms[word]].cases
    subject = understood_subject(outline, outline.owners[word].clause)
    local = syntax.noun_phrase(outline, subject).head if subject else None
    candidates = []
    for mention in _before(syntax, outline, word):
        if fixed_fit(anaphor, mention) is not Fit.NONE and not contains(mention.span, anaphor.span):
            notes = Note.PROPER * bool(mention.name) + Note.LOCAL_SUBJECT * (mention.head == local)
            candidates.append(Candidate(mention, notes))
            if len(candidates) == _MOST_LISTED:
                break
    return candidates


def _before(syntax: "Syntax", outline: Outline, word: int) -> Iterator[Mention]:
    seen = set()
    for each in reversed(syntax.outlines[max(0, outline.index - SENTENCES_BACK) : outline.index + 1]):
        end = word if each is outline else len(each.owners)
        for owner in dict.fromkeys(reversed(each.owners[max(0, end - _MOST_WORDS) : end])):
            if owner.label == "NP" and (mention := syntax.noun_phrase(each, owner)).head not in seen:
                seen.add(mention.head)
                yield mention
