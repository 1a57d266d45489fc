"""List the noun phrases in a pronoun's window, each tagged with what can be told of it without the lexicon."""

from collections.abc import Iterator
from enum import Flag
from itertools import islice, takewhile
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from resolver.core.mentions import Mention
from resolver.core.spans import contains
from resolver.resolvers.agreement import Fit, fixed_fit, obstacle
from resolver.resolvers.proposals import Candidate
from resolver.resolvers.saga3.notes import Notes, without_pronouns
from resolver.resolvers.saga3.split import is_example, listed_names

if TYPE_CHECKING:
    from resolver.syntax import Syntax

SENTENCES_BACK = 2
_MOST_MET = 60
_MOST_LISTED = 12
GROUP_SENTENCES_BACK = 10
_MOST_GROUPS = 3


class Tag(Flag):
    PROPER = 1
    BINDS = 2
    """It is the subject that binds the pronoun, which is a reflexive."""
    BARRED = 4
    """It is the subject of the clause that has the pronoun in its object."""
    LISTED = 8
    """It is one of the names in the nearest "Bill and Nik"."""
    LEARNED_HE = 16
    LEARNED_SHE = 32
    DISTANT = 64
    """It may be a group's name, from before the window. It counts only if the window holds that group's members."""


LEARNED = {"he": Tag.LEARNED_HE, "she": Tag.LEARNED_SHE}
_UNTAGGED = Tag(0)

_notes: WeakKeyDictionary[Syntax, Notes] = WeakKeyDictionary()


def search(syntax: Syntax, anaphor: Mention) -> list[Candidate[Tag]]:
    """Return the candidates before the pronoun in its sentence and in the two before, closest first."""
    if anaphor.empty:
        return []
    if (notes := _notes.get(syntax)) is None:
        notes = _notes[syntax] = Notes(syntax)
    if syntax.is_reflexive(anaphor):
        subject = syntax.subject_over(anaphor)
        binders = _candidates(syntax, notes, anaphor, [subject] if subject and subject.span < anaphor.span else [])
        return [Candidate(mention, tags | Tag.BINDS) for mention, tags in binders]
    place = notes.position(anaphor)
    nearby = reversed(notes.phrases[max(0, place - _MOST_MET) : place])
    window = list(takewhile(lambda phrase: anaphor.sentence - phrase.sentence <= SENTENCES_BACK, nearby))
    found = list(islice(_candidates(syntax, notes, anaphor, window), _MOST_LISTED))
    if anaphor.plural and sum(bool(mention.name) for mention, _ in found) > 1:
        found += _distant_groups(anaphor, notes.groups_before(window[-1]))
    return found


def _distant_groups(anaphor: Mention, earlier: Iterator[Mention]) -> list[Candidate[Tag]]:
    latest: dict[str, Mention] = {}
    for mention in takewhile(lambda each: anaphor.sentence - each.sentence <= GROUP_SENTENCES_BACK, earlier):
        latest.setdefault(mention.name, mention)
        if len(latest) == _MOST_GROUPS:
            break
    return [Candidate(mention, Tag.DISTANT | Tag.PROPER) for mention in latest.values()]


def _candidates(syntax: Syntax, notes: Notes, anaphor: Mention, window: list[Mention]) -> Iterator[Candidate[Tag]]:
    barred = syntax.barred_subject(anaphor)
    listed = listed_names(syntax, window) if anaphor.plural else []
    for phrase in window:
        fit = fixed_fit(anaphor, phrase)
        if (fit is not None and fit < Fit.OPEN) or obstacle(anaphor, phrase):
            continue
        if anaphor.plural and _is_no_group(syntax, phrase, listed):
            continue
        if (mention := without_pronouns(syntax, phrase)) and not contains(mention.span, anaphor.span):
            tags = Tag.BARRED if barred is not None and barred.head == phrase.head else _UNTAGGED
            if mention.name:
                tags |= Tag.PROPER if notes.is_proper(mention) else _UNTAGGED
                tags |= Tag.LISTED if phrase in listed else _UNTAGGED
                tags |= LEARNED.get(notes.learned_set(mention.name, anaphor), _UNTAGGED)
            yield Candidate(mention, tags)


def _is_no_group(syntax: Syntax, phrase: Mention, listed: list[Mention]) -> bool:
    """Leave out "Bill and Nik" as a whole where its names are listed one by one, or only serve as examples."""
    if listed and listed[-1].head < phrase.head < listed[0].head and phrase.plural:
        return True
    return is_example(syntax, phrase)
