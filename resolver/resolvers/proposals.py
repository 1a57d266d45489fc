"""What every resolver takes and gives.

A resolver is a module that works in two steps. `search` reads the analysis once and lists an anaphor's candidates,
whatever the lexicon says. `choose` picks among them with what is known now, and needs no tree and no model.
So candidates are stored once, and new evidence changes an answer in microseconds.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from resolver.core.mentions import Kind, Mention
from resolver.core.spans import Span
from resolver.names import NameLexicon

if TYPE_CHECKING:
    from resolver.syntax import Syntax


class Candidate[Mark](NamedTuple):
    mention: Mention
    mark: Mark
    """What the search noted about it, in the resolver's own type: Hobbs's step, SAGA3's tags or the model's odds."""


@dataclass(frozen=True, slots=True)
class Proposal:
    resolver: str
    anaphor: Span
    antecedents: tuple[Span, ...]
    confidence: float | None = None
    reasons: tuple[str, ...] = ()


@dataclass(slots=True)
class Context:
    """What one resolver knows as it goes through a text in order."""

    names: NameLexicon
    referents: dict[Span, tuple[Mention, ...]] = field(default_factory=dict)
    """For earlier pronouns, the noun phrases they stand for: by a decision, else by this resolver's own answer."""

    def stands_for(self, mention: Mention) -> tuple[Mention, ...]:
        """Return the noun phrases behind a pronoun, where they are known, else the mention itself."""
        return self.referents.get(mention.span) or (mention,)

    def antecedents(self, proposal: Proposal, candidates: Sequence[Candidate[Any]]) -> list[Mention]:
        """Return the mentions that `proposal` names: candidates, or noun phrases behind them."""
        found = {mention.span: mention for mention, _ in candidates if mention.span in proposal.antecedents}
        if len(found) < len(proposal.antecedents):
            found |= {phrase.span: phrase for mention, _ in candidates for phrase in self.stands_for(mention)}
        return [found[span] for span in proposal.antecedents]

    def remember(self, pronoun: Mention, antecedents: Sequence[Mention]) -> None:
        phrases = (phrase for mention in antecedents for phrase in self.stands_for(mention))
        self.referents[pronoun.span] = tuple(phrase for phrase in phrases if phrase.kind is not Kind.PRONOUN)


class Resolver[Mark](Protocol):
    VERSION: str

    @property
    def MARK(self) -> Callable[[Any], Mark]:  # noqa: N802
        """The type of its marks, which are stored as plain numbers."""

    def search(self, syntax: Syntax, anaphor: Mention) -> list[Candidate[Mark]]: ...

    def choose(self, anaphor: Mention, candidates: Sequence[Candidate[Mark]], context: Context) -> Proposal: ...
