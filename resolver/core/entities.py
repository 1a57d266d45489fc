"""Entities, and the anchors through which mentions join them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from resolver.core.spans import Span


@dataclass(frozen=True, slots=True)
class Entity:
    """An entity as it is shown."""

    key: Annotated[Span, "The mention that stands for it now: its first name, if it has one."]
    label: str
    id: Annotated[str, "Its identity in a layer, which no change to its mentions alters."] = ""


@dataclass(frozen=True, slots=True)
class Anchor:
    """The words that an answer points at, and their entity: "her sister = Jane". A clause is in no entity."""

    span: Span
    text: str
    entity: Entity | None = None


@dataclass(frozen=True, slots=True)
class Details:
    """What people said of an entity itself, apart from which mentions it has."""

    name: str = ""
    type: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.name or self.type or self.attributes)

    def filled_from(self, other: Details) -> Details:
        """Return these details, with `other`'s wherever they say nothing.

        >>> Details(type="person").filled_from(Details("Jane", "place"))
        Details(name='Jane', type='person', attributes={})
        """
        return Details(self.name or other.name, self.type or other.type, {**other.attributes, **self.attributes})


def entities_in(anchors: Iterable[Anchor]) -> list[Entity]:
    return [anchor.entity for anchor in anchors if anchor.entity]


def group_label(members: Iterable[Entity]) -> str:
    return " and ".join(member.label for member in members)
