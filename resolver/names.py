"""The name lexicon: which pronouns a name takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from resolver.wordlists import given_names


class Basis(IntEnum):
    """Where an answer about a name comes from, weakest first."""

    UNKNOWN = 0
    TABLE = 1
    EVIDENCE = 2
    DOCUMENT = 3


@dataclass(frozen=True, slots=True)
class Usage:
    """The pronoun sets that a name takes ("they" is the singular one). Empty when nothing is known."""

    takes: frozenset[str] = frozenset()
    basis: Basis = Basis.UNKNOWN


@dataclass(frozen=True)
class NameLexicon:
    """The shipped table, under a project's votes and pins, under what is confirmed in the document at hand."""

    votes: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    pins: Mapping[str, frozenset[str]] = field(default_factory=dict)
    confirmed: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def usage(self, name: str) -> Usage:
        """Return what is known of `name`, a `Mention.name` such as "Elizabeth Bennet"."""
        entry = given_names().get(name.lower().partition(" ")[0])
        if entry is None or 0.1 < entry.feminine < 0.9:
            return Usage()
        return Usage(frozenset({"she" if entry.feminine > 0.5 else "he"}), Basis.TABLE)
