"""Append a step to a layer, and keep the tables of what stands in line with it. Every decision goes through here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import connection

from annotations.actions.refresh_gold import gold_changed
from annotations.answers import DECIDED, Anchor, Answer, Mark
from annotations.errors import Conflict
from annotations.models.decisions import (
    LONGEST_LABEL,
    ConfirmedEntity,
    ConfirmedName,
    Decision,
    Layer,
    Standing,
    Step,
    starting_at,
)
from annotations.models.documents import Document
from annotations.queries.layers import anaphors_in, layer_of, standing_decisions
from resolver.annotation import Outcome
from resolver.names import taught_names
from resolver.passages import Entity
from resolver.spans import Span

_BATCH = 900


@dataclass(frozen=True, slots=True)
class Change:
    """What a step does: new answers by span, and new names by entity key (empty for no name)."""

    answers: Mapping[Span, Answer] = field(default_factory=dict)
    names: Mapping[Span, str] = field(default_factory=dict)
    target: int | None = None
    """The number of the step that it undoes or redoes."""


def lock_layer(user: User, document: Document, curation: bool = False) -> Layer:
    """Return the layer to write in, made if need be, and locked until the transaction ends."""
    if connection.features.has_select_for_update:  # SQLite's transaction holds the whole database already.
        Document.objects.select_for_update(no_key=True).filter(pk=document.pk).values_list("pk").first()
    layer = layer_of(user, document, curation)
    if layer.pk is None:
        layer.save()
    return layer


def record_step(layer: Layer, author: User, step: Step, change: Change, seen: int | None = None) -> None:
    """Save `step` with what it changes.

    `seen` is the layer's revision as the author last saw it. Overwriting what another tab did since is a conflict.
    """
    before = standing_decisions(layer, change.answers)
    if seen is not None and seen < layer.revision and (before or change.names):
        _refuse_to_overwrite(layer, step.tab, seen, before, change)
    old = {span: decision.answer for span, decision in before.items()}
    layer.revision += 1
    step.layer, step.number = layer, layer.revision
    step.author, step.author_name = author, author.get_username()
    step.target = change.target
    step.in_run = step.kind == Step.Kind.DECIDE and any(answer.in_run for answer in change.answers.values())
    step.renames = _update_entities(layer, old, change)
    step.save()
    decisions = [Decision.of(step, span, answer, before.get(span)) for span, answer in change.answers.items()]
    Decision.objects.bulk_create(decisions, _BATCH)
    replaced = [decision.pk for decision in before.values()]
    for first in range(0, len(replaced), _BATCH):
        Standing.objects.filter(decision__in=replaced[first : first + _BATCH]).delete()
    rows = (row for decision in decisions for row in _standing_rows(decision, change.answers[decision.span]))
    Standing.objects.bulk_create(rows, _BATCH)
    layer.decided = max(0, layer.decided + _newly_decided(layer.document, old, change.answers))
    layer.save(update_fields=("revision", "decided", "updated"))
    gold_changed(layer.document)


def _refuse_to_overwrite(layer: Layer, tab: str, seen: int, before: Mapping[Span, Decision], change: Change) -> None:
    unseen = layer.steps.filter(number__gt=seen)
    renames = dict((unseen.exclude(tab=tab) if tab else unseen).values_list("pk", "renames"))
    renamed = {tuple(key) for each in renames.values() for key, _, _ in each}
    if any(decision.step_id in renames for decision in before.values()) or renamed & change.names.keys():
        raise Conflict("This was decided in another tab or window since you saw it. That decision was kept.")


def _links(answer: Answer) -> Iterator[tuple[Entity | None, Anchor | None]]:
    """Yield the entity and anchor of each of the answer's standing rows, its own first."""
    if answer.outcome is Mark.OPEN:
        return
    members = [anchor for anchor in answer.anchors if anchor.entity]
    is_own = bool(members and members[0].entity and answer.entity and members[0].entity.key == answer.entity.key)
    yield answer.entity, members.pop(0) if is_own and answer.outcome is not Outcome.SPLIT else None
    for anchor in members:
        yield anchor.entity, anchor


def _standing_rows(decision: Decision, answer: Answer) -> Iterator[Standing]:
    for member, (entity, anchor) in enumerate(_links(answer)):
        row = Standing(layer_id=decision.layer_id, decision_id=decision.pk, member=member, outcome=decision.outcome)
        row.start, row.end = decision.span
        if entity:
            row.entity_start, row.entity_end = entity.key
        if anchor:
            (row.anchor_start, row.anchor_end), row.anchor_text = anchor.span, anchor.text
        yield row


def _newly_decided(document: Document, old: Mapping[Span, Answer], new: Mapping[Span, Answer]) -> int:
    gains = {
        span: gain
        for span, answer in new.items()
        if (gain := (answer.outcome in DECIDED) - (span in old and old[span].outcome in DECIDED))
    }
    anaphors = starting_at(anaphors_in(document), gains).values_list("start", "end") if gains else ()
    return sum(gains.get(span, 0) for span in anaphors)


@dataclass(slots=True)
class _Difference:
    """How a step changes one entity's counts."""

    label: str = ""
    uses: int = 0
    takes: Counter[str] = field(default_factory=Counter)
    named_as: Counter[str] = field(default_factory=Counter)


def _differences(old: Mapping[Span, Answer], new: Mapping[Span, Answer]) -> dict[Span, _Difference]:
    differences: dict[Span, _Difference] = defaultdict(_Difference)
    for sign, answers in ((1, new), (-1, old)):
        for answer in answers.values():
            for member, (entity, anchor) in enumerate(_links(answer)):
                if entity is None:
                    continue
                difference = differences[entity.key]
                difference.label = difference.label or entity.label
                difference.uses += sign
                if answer.pronouns and answer.outcome is Outcome.ENTITY and not member:
                    difference.takes[answer.pronouns] += sign
                if anchor and taught_names(anchor.text):
                    difference.named_as[anchor.text] += sign
    return differences


def _update_entities(layer: Layer, old: Mapping[Span, Answer], change: Change) -> list[tuple[Span, str, str]]:
    """Apply a step to the layer's entities, and return its renames."""
    differences = _differences(old, change.answers)
    keys = sorted(differences.keys() | change.names.keys())
    known = {entity.span: entity for entity in starting_at(layer.entities.all(), keys)}
    renames, created, to_index = [], [], []
    for key in keys:
        entity = known.get(key) or ConfirmedEntity(layer=layer, start=key[0], end=key[1])
        difference = differences.get(key, _Difference())
        named_before = set(entity.named_as)
        if key in change.names:
            renames.append((key, entity.name, change.names[key]))
            entity.name = change.names[key]
        entity.label = entity.label or difference.label
        entity.uses += difference.uses
        entity.takes = dict(Counter(entity.takes) + difference.takes)
        entity.named_as = dict(Counter(entity.named_as) + difference.named_as)
        if not entity.uses and not entity.name:
            if entity.pk:
                entity.delete()
            continue
        if entity.pk:
            entity.save()
        else:
            created.append(entity)
        if named_before != entity.named_as.keys():
            if named_before:
                entity.names.all().delete()
            to_index.append(entity)
    ConfirmedEntity.objects.bulk_create(created, _BATCH)
    ConfirmedName.objects.bulk_create(
        (
            ConfirmedName(layer=layer, entity=entity, name=name[:LONGEST_LABEL])
            for entity in to_index
            for name in {name for words in entity.named_as for name in taught_names(words)}
        ),
        _BATCH,
    )
    return renames
