"""SAGA3's conditions and its tiers of preference."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from resolver.mentions import Kind, Mention, Role


@dataclass(slots=True)
class Prospect:
    """Something in the window that the pronoun may stand for."""

    phrases: tuple[Mention, ...]
    """Its noun phrase, or several for a split antecedent; a pronoun if no noun phrase is known."""
    rank: int
    """How many prospects are closer to the pronoun."""
    mentions: list[Mention] = field(default_factory=list)
    """Its mentions in the window, closest first. By sentence chaining, they include pronouns."""
    agrees_for_certain: bool = False
    proper: bool = False
    barred: bool = False


class Condition(NamedTuple):
    name: str
    holds: Callable[[Mention, Prospect], bool]


def has_known_gender(pronoun: Mention, prospect: Prospect) -> bool:
    return prospect.agrees_for_certain


def is_closest(pronoun: Mention, prospect: Prospect) -> bool:
    return prospect.rank == 0


def is_clear_of_the_subject(pronoun: Mention, prospect: Prospect) -> bool:
    return pronoun.role in (Role.OBJECT, Role.OTHER) and not prospect.barred


def is_proper_noun(pronoun: Mention, prospect: Prospect) -> bool:
    return prospect.proper


def has_the_same_role(pronoun: Mention, prospect: Prospect) -> bool:
    """A possessive goes with subjects, as it mostly refers to one."""
    wanted = pronoun.role in (Role.SUBJECT, Role.POSSESSOR)
    return any((mention.role is Role.SUBJECT) == wanted for mention in prospect.mentions)


def is_chained(pronoun: Mention, prospect: Prospect) -> bool:
    return any(mention.kind is Kind.PRONOUN for mention in prospect.mentions)


def matches_in_number(pronoun: Mention, prospect: Prospect) -> bool:
    return prospect.agrees_for_certain


def follows_from_the_previous_sentence(pronoun: Mention, prospect: Prospect) -> bool:
    """The pronoun is a subject, and the previous sentence has the prospect in its object or as a pronoun subject."""
    return pronoun.role is Role.SUBJECT and any(
        mention.sentence == pronoun.sentence - 1 and (mention.role is not Role.SUBJECT or mention.kind is Kind.PRONOUN)
        for mention in prospect.mentions
    )


def is_in_the_same_sentence(pronoun: Mention, prospect: Prospect) -> bool:
    return prospect.mentions[0].sentence == pronoun.sentence


PERSONAL = (
    Condition("known gender", has_known_gender),
    Condition("closest", is_closest),
    Condition("not the subject acting on it", is_clear_of_the_subject),
    Condition("proper noun", is_proper_noun),
    Condition("same role", has_the_same_role),
    Condition("sentence chaining", is_chained),
)
IMPERSONAL = (
    Condition("not the subject acting on it", is_clear_of_the_subject),
    Condition("same number", matches_in_number),
    Condition("follows from the previous sentence", follows_from_the_previous_sentence),
    Condition("same role", has_the_same_role),
    Condition("sentence chaining", is_chained),
)


class Tier(IntEnum):
    GENERIC_NOUN = 0
    PARTLY_IDENTIFIED = 1
    FULLY_IDENTIFIED = 2


def tier_of(prospect: Prospect) -> Tier:
    if not prospect.proper:
        return Tier.GENERIC_NOUN
    return Tier.FULLY_IDENTIFIED if prospect.agrees_for_certain else Tier.PARTLY_IDENTIFIED
