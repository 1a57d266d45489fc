"""A mention, with all that the resolvers need to know of it once the trees are put away."""

from dataclasses import dataclass
from enum import StrEnum

from resolver.core.spans import Span

LITBANK_TYPES = ("person", "place", "organization", "vehicle")
"""Its six are these, as it has three kinds of place."""


class Kind(StrEnum):
    PRONOUN = "pronoun"
    NAME = "name"
    NOUN = "noun"
    CLAUSE = "clause"
    """What an "it" may stand for besides. It is never an anaphor."""


class Role(StrEnum):
    SUBJECT = "subject"
    OBJECT = "object"
    POSSESSOR = "possessor"
    PREDICATE = "predicate"
    """It describes something else: "is a doctor", "Ann, a doctor", "like a doctor"."""
    OTHER = "other"


class Scope(StrEnum):
    """Which mentions a project decides. Each scope includes those before it."""

    THIRD_PERSON = "third-person"
    PRONOUNS = "pronouns"
    MENTIONS = "mentions"


@dataclass(frozen=True, slots=True)
class Mention:
    """Nothing here depends on the lexicon, so a mention is stored once. Every field is plain JSON data."""

    span: Span
    head: Span
    """Its main word. That of "Bill and Nik" is "and", so that mentions of different things never share a head."""
    text: str
    """Its words on one line, shortened if it is very long."""
    sentence: int
    kind: Kind
    role: Role = Role.OTHER
    type: str = ""
    """The model's type for it, if it has one."""
    person: int = 3
    plural: bool = False
    takes: tuple[str, ...] = ()
    """The pronoun sets that its own words allow for one referent; empty if they do not tell. A pronoun's own set."""
    name: str = ""
    """For a name, the proper name as written, with any title but no article, modifier or possessive ending."""
    clause: Span = (0, 0)
    """The smallest clause that it lies in."""
    empty: bool = False
    """Whether it is an "it" that only fills a place, as in "it is likely that"."""
    quoted: bool = False
    """Whether it stands in quotation marks."""
    full_names: tuple[str, ...] = ()
    """For a name of one word, the longer names in its text that it may be short for."""

    @property
    def scope(self) -> Scope:
        """The narrowest scope in which it is an anaphor."""
        return pronoun_scope(self.person) if self.kind is Kind.PRONOUN else Scope.MENTIONS


def may_speak(mention: Mention) -> bool:
    if mention.kind is Kind.PRONOUN:
        return mention.takes != ("it",)
    return mention.type in ("person", "animal") and mention.role is not Role.PREDICATE


def pronoun_scope(person: int) -> Scope:
    return Scope.THIRD_PERSON if person == 3 else Scope.PRONOUNS


def scopes_within(scope: Scope) -> list[Scope]:
    return list(Scope)[: list(Scope).index(scope) + 1]
