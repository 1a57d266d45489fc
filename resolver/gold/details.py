"""What people said of one entity itself: its name, its type and its attributes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from resolver.core.entities import Details
from resolver.core.spans import Span

Said = dict[str | None, list[tuple[int, str]]]
"""By attribute, with None for the type, each layer that gave it and the value that it gave."""


@dataclass(frozen=True, slots=True)
class ContestedDetail:
    """A type or an attribute on which people differ, and that no curator has set."""

    mention: Span
    """One of the entity's, by which a curator can name it."""
    attribute: str | None
    """None stands for the type."""
    values: list[tuple[int, str]]
    """Each layer that gave it, and the value that it gave."""


def settle_details(said: Iterable[tuple[int, Details]], ruling: Details) -> tuple[Details, Said]:
    """Return an entity's details in gold, and what is left out of them because people differ.

    A name is only a label, so the first one stands.

    >>> settle_details([(0, Details("Jo", "person")), (1, Details("Joan", "animal"))], Details())
    (Details(name='Jo', type='', attributes={}), {None: [(0, 'person'), (1, 'animal')]})
    """
    name, given = "", defaultdict[str | None, list[tuple[int, str]]](list)
    for layer, details in said:
        name = name or details.name
        for key, value in _values(details).items():
            given[key].append((layer, value))
    agreed = {key: values[0][1] for key, values in given.items() if len({value for _, value in values}) == 1}
    attributes = {key: value for key, value in agreed.items() if key is not None}
    known = agreed | _values(ruling)
    gold = ruling.filled_from(Details(name, agreed.get(None, ""), attributes))
    return gold, {key: values for key, values in given.items() if key not in known}


def _values(details: Details) -> dict[str | None, str]:
    return dict([*([(None, details.type)] if details.type else []), *details.attributes.items()])
