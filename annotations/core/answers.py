"""What a decision says about one span, apart from who said it and when."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from annotations.core.identities import id_of
from resolver.core.annotation import Outcome
from resolver.core.entities import Anchor, Details, Entity, entities_in
from resolver.core.spans import Span


class Mark(StrEnum):
    """What a record can say of a span without deciding it."""

    ANCHOR = "anchor"
    """It belongs to an entity, as an anchor does."""
    ADDED = "added"
    """It is a mention that analysis missed."""
    OPEN = "open"
    """What was said of it is taken back."""


OUTCOMES: dict[str, Outcome | Mark] = {each.value: each for each in (*Outcome, *Mark)}
OUTCOME_NAMES = list(OUTCOMES)
DECIDED = frozenset(outcome.value for outcome in Outcome)


Meaning = tuple[Outcome | Mark, frozenset[str | Span]]


def meaning(outcome: Outcome | Mark, anchors: Iterable[Anchor], entity: Entity | None = None) -> Meaning:
    """Return what two answers share if they are the same answer: their entities, through whichever anchors.

    >>> jane = Entity((0, 4), "Jane")
    >>> by_name, by_phrase = Anchor((0, 4), "Jane", jane), Anchor((9, 17), "the girl", jane)
    >>> meaning(Outcome.ENTITY, [by_name]) == meaning(Outcome.ENTITY, [by_phrase]) == meaning(Outcome.ENTITY, [], jane)
    True
    """
    if entity and outcome is Outcome.ENTITY:
        return outcome, frozenset({id_of(entity)})
    return outcome, frozenset(id_of(anchor.entity) if anchor.entity else anchor.span for anchor in anchors)


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome | Mark
    entity: Entity | None = None
    """The entity that the span itself is in. For a split anaphor, that is the group of its members."""
    anchors: tuple[Anchor, ...] = ()
    pronouns: str = ""
    """For a third-person pronoun, its set."""
    note: str = ""
    shown: bool = False
    in_run: bool = False
    took_first: bool | None = None
    offered: list[dict[str, Any]] = field(default_factory=list)

    @property
    def meaning(self) -> Meaning:
        return meaning(self.outcome, self.anchors, self.entity)

    @property
    def members(self) -> list[Entity]:
        return entities_in(self.anchors) if self.outcome is Outcome.SPLIT else []

    @property
    def entities(self) -> list[Entity]:
        return [*filter(None, [self.entity]), *entities_in(self.anchors)]

    def with_entities(self, changed: Callable[[Entity], Entity]) -> Answer:
        anchors = tuple(replace(each, entity=changed(each.entity)) if each.entity else each for each in self.anchors)
        return replace(self, entity=self.entity and changed(self.entity), anchors=anchors)


OPEN = Answer(Mark.OPEN)


@dataclass(frozen=True, slots=True)
class Facts:
    """What a layer holds about an entity that does not follow from the answers for its mentions."""

    details: Details = field(default_factory=Details)
    merged_into: str = ""
    """The id of the entity that has taken its place."""
    keeps_proposals: bool = False
    """Whether the machine's proposals stay with it even while it has no confirmed mention."""

    def __bool__(self) -> bool:
        return bool(self.details or self.merged_into or self.keeps_proposals)
