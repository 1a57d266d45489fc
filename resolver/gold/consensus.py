"""Gold: the curator's ruling, else the unanimous answer of enough people."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from resolver.core.annotation import Annotation, Outcome
from resolver.core.spans import Span
from resolver.gold.assembly import Assembly
from resolver.gold.comparison import Comparison, cause_of
from resolver.gold.details import ContestedDetail
from resolver.gold.rulings import CurationHistory, Rulings


class State(StrEnum):
    """Where an item stands. Only the last two are gold."""

    WAITING = "waiting"
    DISPUTED = "disputed"
    UNSURE = "unsure"
    REOPENED = "reopened"
    SETTLED = "settled"
    AGREED = "agreed"


OPEN_STATES = (State.REOPENED, State.DISPUTED, State.UNSURE)
"""Those of an item that waits for a curator."""


@dataclass(frozen=True, slots=True)
class Consensus:
    gold: Annotation
    states: dict[Span, State]
    """For each anaphor that somebody decided, each mention that is contested or hangs on one, and each ruling."""
    follows: dict[Span, Span] = field(default_factory=dict)
    """For each mention that needs no ruling of its own, the one whose ruling settles it too."""
    contested_details: list[ContestedDetail] = field(default_factory=list)

    @property
    def open_count(self) -> int:
        """How much a curator has still to rule on. While there is any, the document is not complete."""
        return len(self.questions) + len(self.contested_details)

    @property
    def questions(self) -> list[Span]:
        """The mentions that wait for a curator."""
        return sorted(span for span, state in self.states.items() if state in OPEN_STATES and span not in self.follows)

    @property
    def follower_counts(self) -> Counter[Span]:
        return Counter(self.follows.values())


def settle(comparison: Comparison, required: int = 1, history: CurationHistory | None = None) -> Consensus:
    """Derive gold, which needs `required` people's agreement wherever no curator has ruled."""
    history = history or CurationHistory()
    states = {item: _state(comparison, item, required) for item in comparison.items}
    if len(comparison.layers) == required == 1 and comparison.curation == Annotation():
        return Consensus(_without_doubts(comparison.layers[0]), states)
    rulings = Rulings(comparison, history)
    if reopened := rulings.reopened():
        rulings = Rulings(comparison, history, reopened)
    doubted = {span for span, verdict in comparison.curation.verdicts.items() if verdict.outcome is Outcome.UNSURE}
    follows = _follows(comparison, rulings, {*comparison.curation.verdicts, *reopened})
    states |= dict.fromkeys([*comparison.contested, *follows], State.DISPUTED)
    states |= dict.fromkeys(rulings.settled, State.SETTLED)
    states |= dict.fromkeys(doubted, State.UNSURE) | dict.fromkeys(reopened, State.REOPENED)
    agreed = {span for span, state in states.items() if state is State.AGREED}
    barred = {span for span, state in states.items() if state in OPEN_STATES}
    assembly = Assembly(comparison, rulings, required, agreed, barred)
    for span, members in assembly.broken_groups.items():
        states[span] = State.DISPUTED if barred.isdisjoint(members) else State.WAITING
    return Consensus(assembly.gold, states, follows, assembly.contested_details)


def _state(comparison: Comparison, item: Span, required: int) -> State:
    if any(comparison.layers[each].verdicts[item].outcome is Outcome.UNSURE for each in comparison.items[item]):
        return State.UNSURE
    return State.AGREED if len(comparison.items[item]) >= required else State.WAITING


def _follows(comparison: Comparison, rulings: Rulings, ruled: set[Span]) -> dict[Span, Span]:
    """A mention stops following once it has a ruling of its own, or its leader is ruled to be in no entity."""
    own = ruled.union(*comparison.curation.chains)
    unlinked = rulings.settled - rulings.placed.keys()
    leaders = {
        span: leader for span, leader in comparison.leaders.items() if span not in own and leader not in unlinked
    }
    causes = {span: cause_of(span, leaders) for span in leaders}
    return {span: cause for span, cause in causes.items() if cause in comparison.contested or cause in own}


def _without_doubts(layer: Annotation) -> Annotation:
    verdicts = {span: verdict for span, verdict in layer.verdicts.items() if verdict.outcome is not Outcome.UNSURE}
    return replace(layer, verdicts=verdicts)
