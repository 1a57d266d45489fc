"""Whether a pronoun can stand for a mention: person, number, gender and animacy."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from resolver.mentions import Kind, Mention
from resolver.names import Basis, NameLexicon, Usage

_MAY_BE_PEOPLE = frozenset({"", "person", "animal"})
_GENDERED = frozenset({"he", "she"})


class Fit(IntEnum):
    NONE = 0
    STRAINED = 1
    """Possible, but only for want of better: singular "they" for any person, or "it" for a date."""
    OPEN = 2
    """Nothing speaks against it, as with "she" for "the doctor"."""
    KNOWN = 3


@dataclass(frozen=True, slots=True)
class Agreement:
    fit: Fit
    basis: Basis = Basis.UNKNOWN
    """What the lexicon's part in it rests on."""
    reason: str = ""
    """Why it is less than `Fit.OPEN`."""


def allowed_sets(mention: Mention, names: NameLexicon) -> Usage:
    """Return the pronoun sets that one referent of `mention` takes; none if nothing tells.

    What people confirmed and what a title says outweigh the model's type. The shipped table does not: a place
    called Florence is no woman.
    """
    if mention.name:
        usage = names.usage(mention.name)
        if usage.basis > Basis.TABLE or (usage.takes and mention.type in _MAY_BE_PEOPLE):
            return usage
    return _own_usage(mention.takes)


@lru_cache(maxsize=100)
def _own_usage(takes: tuple[str, ...]) -> Usage:
    return Usage(frozenset(takes))


def agrees(pronoun: Mention, candidate: Mention, names: NameLexicon) -> Agreement:
    return _judge(pronoun, candidate, allowed_sets(candidate, names))


def fixed_fit(pronoun: Mention, candidate: Mention) -> Fit | None:
    """Return the fit where no lexicon could change it, and None for a name."""
    return None if candidate.name else _judge(pronoun, candidate, _own_usage(candidate.takes)).fit


def _judge(pronoun: Mention, candidate: Mention, usage: Usage) -> Agreement:
    if candidate.empty:
        return _EMPTY
    if pronoun.person != candidate.person:
        return _OTHER_PERSON
    is_date = candidate.type == "time" or candidate.text.isdigit()
    is_pronoun = candidate.kind is Kind.PRONOUN
    return _compare(pronoun.takes[0], usage.takes, usage.basis, candidate.plural, is_pronoun, is_date)


_EMPTY = Agreement(Fit.NONE, reason="it refers to nothing")
_OTHER_PERSON = Agreement(Fit.NONE, reason="its grammatical person differs")


@lru_cache(maxsize=1000)
def _compare(
    wanted: str, takes: frozenset[str], basis: Basis, plural: bool, is_pronoun: bool, is_date: bool
) -> Agreement:
    def agreement(fit: Fit, reason: str = "") -> Agreement:
        return Agreement(fit, basis, reason)

    if is_pronoun and wanted in takes:
        return agreement(Fit.KNOWN)
    if basis >= Basis.EVIDENCE:
        if wanted in takes:
            return agreement(Fit.KNOWN)
    elif plural:
        return agreement(Fit.KNOWN) if wanted == "they" else agreement(Fit.NONE, "it is plural")
    elif wanted in takes:
        if is_date:
            return agreement(Fit.STRAINED, "it is a date or a number")
        return agreement(Fit.KNOWN if len(takes) == 1 else Fit.OPEN)
    is_someone = not takes or bool(takes - {"it", "they"})
    if wanted == "they":
        return agreement(Fit.STRAINED if is_someone and not is_pronoun else Fit.NONE, "it is singular")
    if not takes:
        return agreement(Fit.OPEN)
    if wanted not in _GENDERED and wanted != "it" and is_someone and not is_pronoun:
        # No word list knows a set that a project added, so only evidence speaks against it.
        if basis < Basis.EVIDENCE and takes >= _GENDERED:
            return agreement(Fit.OPEN)
        return agreement(Fit.STRAINED, _takes_instead(takes))
    return agreement(Fit.NONE, _takes_instead(takes))


def _takes_instead(takes: frozenset[str]) -> str:
    return "it takes " + " or ".join(f"“{name}”" for name in sorted(takes))
