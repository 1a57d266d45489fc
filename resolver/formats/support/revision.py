"""What became of a file's own mentions and entities in the annotation that is exported.

A writer that hands back an imported file changes only what a `Revision` says has changed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from resolver.core.annotation import Annotation
from resolver.core.entities import Details
from resolver.core.spans import Span
from resolver.formats.support.chains import decided, is_pronoun
from resolver.formats.support.document import AnnotatedText, Losses
from resolver.formats.support.losses import repeats_in

_NUMBERED_ID = re.compile(r"(.*?)([0-9]{0,9})", re.DOTALL)
NO_DETAILS = Details()


@dataclass(frozen=True, slots=True, eq=False)
class Marked[Place]:
    """A mention as a file has it. A zero mention has no span."""

    entity: str
    span: Span | None
    place: Place
    """Where it is written, in the terms of its format."""
    details: Details = NO_DETAILS


@dataclass(slots=True, eq=False)
class Revised[Place]:
    """An entity of the export."""

    origin: str | None = None
    """The entity of the file that it continues, and whose id it keeps."""
    details: Details = NO_DETAILS
    has_new_details: bool = False
    kept: list[Marked[Place]] = field(default_factory=list)
    """Its mentions that the file has, in this entity or in another."""
    added: list[Span] = field(default_factory=list)

    def changes(self, mention: Marked[Place]) -> bool:
        """Tell whether what the file says of this mention's entity no longer holds."""
        return self.has_new_details or mention.entity != self.origin


@dataclass(frozen=True, slots=True)
class Revision[Place]:
    entities: list[Revised[Place]]
    """One for each chain, in order, and then those whose mentions could not be imported."""
    heirs: dict[str, Revised[Place]]
    """For each entity of the file that has a mention left, where it lives on."""
    removed: list[Marked[Place]]


def spans_by_entity[Place](mentions: Iterable[Marked[Place]]) -> dict[str, list[Span]]:
    chains: dict[str, list[Span]] = defaultdict(list)
    for mention in mentions:
        if mention.span:
            chains[mention.entity].append(mention.span)
    return dict(chains)


def annotation_of[Place](
    text: str, mentions: Sequence[Marked[Place]], left_out: Losses, splits: Mapping[Span, Sequence[Span]] | None = None
) -> Annotation:
    """Return what a file's mentions say, and count those that repeat a span."""
    chains = list(spans_by_entity(mentions).values())
    left_out.update(repeats_in(chains))
    annotation = decided(text, chains, splits)
    imported, described = _imported(mentions), _described(mentions)
    details = {chain[0]: found for chain in annotation.chains if (found := described.get(imported[chain[0]].entity))}
    return replace(annotation, details=details)


def revise[Place](
    document: AnnotatedText, annotation: Annotation, mentions: Sequence[Marked[Place]]
) -> Revision[Place]:
    """Compare a file's mentions with `annotation`, which is the document's own as the format can hold it."""
    imported, described = _imported(mentions), _described(mentions)
    entities: list[Revised[Place]] = [
        Revised(
            details=annotation.details.get(chain[0], NO_DETAILS),
            kept=[imported[span] for span in chain if span in imported],
            added=[span for span in chain if span not in imported],
        )
        for chain in annotation.chains
    ]
    heirs = _pass_on(document.text, entities, described)
    for entity in entities:
        old = described.get(entity.origin or "", NO_DETAILS)
        # A layer that was made by hand or by a resolver knows nothing of the file's types.
        if not (entity.details.type or entity.details.attributes):
            entity.details = entity.details.filled_from(old)
        entity.has_new_details = (entity.details.type, entity.details.attributes) != (old.type, old.attributes)
    # What could not be imported was never shown, so nobody has decided against it. But it is no resolver's work.
    builds_on_file = not document.resolver and (bool(heirs) or not imported)
    spans = {span for chain in annotation.chains for span in chain}
    removed = []
    for mention in mentions:
        is_imported = mention.span is not None and imported[mention.span] is mention
        if (mention.span and mention.span not in spans) or not (is_imported or builds_on_file):
            removed.append(mention)
        elif not is_imported:
            if mention.entity not in heirs:
                entities.append(Revised(mention.entity, described.get(mention.entity, NO_DETAILS)))
            heirs.setdefault(mention.entity, entities[-1]).kept.append(mention)
    return Revision(entities, heirs, removed)


class NewIds:
    """Ids that continue a file's own series.

    >>> ids = NewIds(["e1", "e7", "T2"])
    >>> ids.like("e1"), ids.like("e"), ids.like("R")
    ('e8', 'e9', 'R1')
    """

    def __init__(self, taken: Iterable[str], first: int = 1) -> None:
        self._next: dict[str, int] = defaultdict(lambda: first)
        for prefix, number in map(_series, taken):
            self._next[prefix] = max(self._next[prefix], int(number or -1) + 1)

    def like(self, other: str) -> str:
        prefix, _ = _series(other)
        self._next[prefix] += 1
        return f"{prefix}{self._next[prefix] - 1}"


class Claims:
    """Ids must differ in one file. Those that came from the same file stay as they were, even if they do not."""

    def __init__(self) -> None:
        self._files: dict[str, Hashable] = {}

    def allow(self, key: str, file: Hashable) -> bool:
        return self._files.setdefault(key, file) == file


def _series(identifier: str) -> tuple[str, str]:
    match = _NUMBERED_ID.fullmatch(identifier)
    return (match[1], match[2]) if match else (identifier, "")


def _imported[Place](mentions: Sequence[Marked[Place]]) -> dict[Span, Marked[Place]]:
    """A span that is given twice belongs to the entity that came first, as in `distinct_chains`."""
    order: dict[str, int] = {}
    imported: dict[Span, Marked[Place]] = {}
    for mention in mentions:
        if mention.span:
            rank = order.setdefault(mention.entity, len(order))
            if rank < order[imported.setdefault(mention.span, mention).entity]:
                imported[mention.span] = mention
    return imported


def _described[Place](mentions: Iterable[Marked[Place]]) -> dict[str, Details]:
    described: dict[str, Details] = {}
    for mention in mentions:
        if mention.details and (known := described.setdefault(mention.entity, mention.details)) != mention.details:
            described[mention.entity] = known.filled_from(mention.details)
    return described


def _pass_on[Place](
    text: str, entities: list[Revised[Place]], described: Mapping[str, Details]
) -> dict[str, Revised[Place]]:
    """Give each of the file's entities to the chain with the best claim on it, and return their heirs.

    Its attributes tell most, then its names and noun phrases. Pronouns tell least, as they are what gets corrected.
    """
    shared: Counter[tuple[str, int]] = Counter()
    phrases: Counter[tuple[str, int]] = Counter()
    for number, entity in enumerate(entities):
        shared.update((each.entity, number) for each in entity.kept)
        phrases.update((each.entity, number) for each in entity.kept if each.span and not is_pronoun(text, each.span))

    def claim(pair: tuple[str, int]) -> tuple[bool, int, int]:
        attributes = entities[pair[1]].details.attributes
        is_same = bool(attributes) and attributes == described.get(pair[0], NO_DETAILS).attributes
        return is_same, phrases[pair], shared[pair]

    heirs: dict[str, Revised[Place]] = {}
    claims = sorted(shared, key=claim, reverse=True)
    for old, number in claims:
        # An entity whose phrases have all joined another does not live on in a stray pronoun.
        if old not in heirs:
            heirs[old] = entities[number]
            if entities[number].origin is None:
                entities[number].origin = old
    return heirs
