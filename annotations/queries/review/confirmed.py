"""What one layer has confirmed about some mentions and entities, read from indexed rows as it is asked for."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Case, When

from annotations.core.answers import Facts
from annotations.core.identities import id_from_key, id_of, key_from_id
from annotations.core.membership import PRONOUN_RANK
from annotations.db import keystroke
from annotations.models.decisions import ConfirmedEntity, ConfirmedMention, Layer
from annotations.queries.projects.wording import Wording
from resolver.core.entities import Entity, group_label
from resolver.core.mentions import Scope
from resolver.core.spans import Span
from resolver.names import taught_names

_SUCCESSORS_TRIED = 50


class Confirmations:
    """Each row is read once. Call `load` with many spans at a time to save queries."""

    def __init__(self, layer: Layer, wording: Wording | None = None) -> None:
        self.layer = layer
        self._wording = wording
        self._mentions: dict[Span, ConfirmedMention | None] = {}
        self._entities: dict[str, ConfirmedEntity | None] = {}
        self._has_all_entities = False
        self._successors: dict[Span, Span | None] = {}

    @cached_property
    def wording(self) -> Wording:
        return self._wording or Wording(self.layer.document)

    def load(self, spans: Iterable[Span] = (), entities: Iterable[Entity] = ()) -> None:
        """Read the rows of these mentions and entities, and of the entities that those lead to."""
        entities = list(entities)
        new = {*spans, *(entity.key for entity in entities)} - self._mentions.keys()
        self._mentions |= dict.fromkeys(new)
        ids = set(map(id_of, entities))
        for row in keystroke.mentions_starting(self.layer.pk, {start for start, _ in new}):
            if row.span in new:
                self._mentions[row.span] = row
                ids.add(row.entity)
        self.load_entities(ids)

    def load_within(self, bounds: Span) -> list[Span]:
        """Read every confirmed mention that starts within `bounds`, and return their spans."""
        rows = ConfirmedMention.objects.filter(layer_id=self.layer.pk, start__gte=bounds[0], start__lt=bounds[1])
        self._mentions |= {row.span: row for row in rows}
        self.load_entities(row.entity for row in rows)
        return [row.span for row in rows]

    def load_entities(self, ids: Iterable[str]) -> None:
        while new := set(ids) - self._entities.keys() - {""}:
            self._entities |= dict.fromkeys(new)
            rows = keystroke.entities_among(self.layer.pk, () if self._has_all_entities else new)
            self._entities |= {row.identity: row for row in rows}
            ids = [each for row in rows for each in (row.merged_into, *row.member_ids)]

    def load_all_entities(self) -> list[ConfirmedEntity]:
        rows = list(self.layer.entities.all()) if self.layer.pk else []
        self._entities |= {row.identity: row for row in rows}
        self._has_all_entities = True
        return rows

    def mention(self, span: Span) -> ConfirmedMention | None:
        if span not in self._mentions:
            self.load([span])
        return self._mentions[span]

    def row(self, entity_id: str) -> ConfirmedEntity | None:
        if entity_id not in self._entities:
            self.load_entities([entity_id])
        return self._entities.get(entity_id)

    def facts(self, entity_id: str) -> Facts:
        return row.facts if (row := self.row(entity_id)) else Facts()

    def live_row(self, entity_id: str) -> ConfirmedEntity | None:
        """Return an entity's row or, if it was merged, that of the entity which took its place."""
        row = self.row(entity_id)
        while row and row.merged_into:
            row = self.row(row.merged_into)
        return row

    def shown(self, row: ConfirmedEntity) -> Entity:
        """An entity goes by its name, else by its key. A group with only pronouns goes by its members."""
        label = row.name or row.label
        if not row.name and row.rank >= PRONOUN_RANK:
            members = sorted(filter(None, map(self.live_row, row.member_ids)), key=lambda member: member.span)
            if len(members) > 1:
                label = group_label(Entity(each.span, each.name or each.label) for each in members)
        return Entity(row.span, label, row.identity)

    def entity_of(self, span: Span) -> Entity | None:
        """Return the entity that a mention is confirmed in."""
        mention = self.mention(span)
        row = self.row(mention.entity) if mention else None
        return self.shown(row) if row else None

    def now(self, entity: Entity) -> Entity:
        """Return what decisions have made of an entity, be it the machine's or one that was shown earlier.

        The machine's follows its key into another entity, unless it keeps its proposals. If the key
        was removed or moved away, the best of its other mentions takes that place.
        """
        row = self.live_row(id_of(entity))
        if row and row.size:
            return self.shown(row)
        if row and row.identity != id_of(entity):
            entity = self.shown(row)
        if not (row and row.keeps_proposals) and (joined := self.entity_of(entity.key)):
            return joined
        key, label = entity.key, entity.label
        if self.mention(key) and (successor := self._successor(key_from_id(id_of(entity)) or key)):
            if joined := self.entity_of(successor):
                return joined
            key, label = successor, self.wording.of(successor)
        return Entity(key, (row and row.name) or label, id_of(entity))

    def found_at(self, key: Span) -> Entity | None:
        """Return the machine's entity with this key, if it has a name or several mentions."""
        labels = keystroke.found_labels(self.layer.document_id, key)
        return next((Entity(key, label, id_from_key(key)) for label in labels), None)

    def _successor(self, key: Span) -> Span | None:
        if key not in self._successors:
            found = self.layer.document.mentions.filter(entity_start=key[0], entity_end=key[1])
            phrases_first = found.order_by(Case(When(scope=Scope.MENTIONS, then=0), default=1), "start")
            spans = list(phrases_first.values_list("start", "end")[:_SUCCESSORS_TRIED])
            self.load(spans)
            left_for = {"", *(row.entity for row in filter(None, [self.mention(key)]))}
            remaining = [span for span in spans if not (row := self.mention(span)) or row.entity not in left_for]
            self._successors[key] = self.wording.key_among(remaining) if remaining else None
        return self._successors[key]


def confirmed_names(layer: Layer, names: Iterable[str]) -> list[tuple[str, frozenset[str]]]:
    """Return the mentions that teach something about `names`, each with the pronoun sets confirmed for its entity."""
    rows = keystroke.entities_teaching(layer.pk, {key for name in names for key in taught_names(name)})
    in_order = sorted((row for row in rows if row.takes), key=lambda row: row.span)
    return [(words, frozenset(row.takes)) for row in in_order for words in sorted(row.named_as)]
