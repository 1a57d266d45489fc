"""What SAGA3 notes as it reads a document: its noun phrases, its names, and the pronouns that follow those names."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from resolver.core.mentions import Kind, Mention, Role
from resolver.names import parse_name
from resolver.syntax.heads import CONJUNCTIONS
from resolver.syntax.outline import Outline

if TYPE_CHECKING:
    from resolver.syntax import Syntax

_GENDERS = ("he", "she")


class Notes:
    def __init__(self, syntax: Syntax) -> None:
        self.phrases = [phrase for outline in syntax.outlines for phrase in _noun_phrases(syntax, outline)]
        """In the order of their heads. Pronouns are among them, for sentence chaining."""
        self._heads = [phrase.head for phrase in self.phrases]
        self._groups = [phrase for phrase in self.phrases if phrase.name and _may_be_group(phrase)]
        lower_case = syntax.name_finder.lower_case
        self._proper = {
            name
            for name in {phrase.name for phrase in self.phrases if phrase.name}
            if not any(word[0].isupper() and word.lower() in lower_case for word in parse_name(name).words)
        }
        self._followed_by: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._relate_pronouns_to_names()

    def position(self, mention: Mention) -> int:
        return bisect_left(self._heads, mention.head)

    def groups_before(self, mention: Mention) -> Iterator[Mention]:
        """Yield the earlier names that may be those of groups, closest first."""
        count = bisect_left(self._groups, mention.head, key=lambda group: group.head)
        return (self._groups[place] for place in reversed(range(count)))

    def is_proper(self, mention: Mention) -> bool:
        """Tell whether it is a name whose words, titles aside, the document always writes with a capital."""
        return mention.name in self._proper

    def learned_set(self, name: str, before: Mention) -> str:
        """Return "he" or "she" if that has followed `name` so far, and more than twice as often as the other."""
        he, she = (bisect_left(self._followed_by.get((name, each), ()), before.span[0]) for each in _GENDERS)
        return "he" if he > 2 * she else "she" if she > 2 * he else ""

    def _relate_pronouns_to_names(self) -> None:
        """Note each "he" or "she" that comes after a name as subject, with nobody else in between."""
        subject = None
        for phrase in self.phrases:
            if phrase.kind is Kind.PRONOUN and phrase.takes[0] in _GENDERS:
                if subject and phrase.sentence - subject.sentence <= 1 and not _is_acted_on(phrase, subject):
                    self._followed_by[subject.name, phrase.takes[0]].append(phrase.span[0])
                subject = None
            elif not phrase.plural and (not phrase.takes or "he" in phrase.takes or "she" in phrase.takes):
                subject = phrase if phrase.name and phrase.role is Role.SUBJECT else None


def _may_be_group(name: Mention) -> bool:
    return name.plural or "they" in name.takes or name.text.lower().startswith("the ") or not name.takes


def _is_acted_on(pronoun: Mention, subject: Mention) -> bool:
    return pronoun.role in (Role.OBJECT, Role.OTHER) and pronoun.sentence == subject.sentence


def _noun_phrases(syntax: Syntax, outline: Outline) -> list[Mention]:
    owners = dict.fromkeys(owner for owner in outline.owners if owner.label == "NP")
    by_head = {mention.head: mention for mention in (syntax.noun_phrase(outline, owner) for owner in owners)}
    return [by_head[head] for head in sorted(by_head)]


def without_pronouns(syntax: Syntax, mention: Mention) -> Mention | None:
    """Return the part of a noun phrase with no pronoun or aside in it: "old mother" in "his old mother, who sang"."""
    if mention.span == mention.head:
        return mention
    outline, start, end = syntax.locate(mention.span)
    nested = [word for word in range(start, end) if outline.forms[word] in syntax.pronoun_table]
    if not nested and "," not in mention.text:
        return mention
    _, head, _ = syntax.locate(mention.head)
    if head in nested or outline.forms[head] in CONJUNCTIONS:
        return None if nested else mention
    first = max((word + 1 for word in nested if word < head), default=start)
    last = head if nested else next((word - 1 for word in range(head, end) if outline.forms[word] == ","), end - 1)
    return syntax.mention(outline.span(first, last + 1))
