"""Append a step to a layer, and keep the tables of what stands in line with it. Every decision goes through here."""

from collections.abc import Iterator, Mapping

from django.contrib.auth.models import User
from django.db import connection

from annotations.core.answers import DECIDED, Answer, Mark
from annotations.core.errors import Conflict
from annotations.core.storing import entity_as_json, facts_as_json
from annotations.db.batches import BATCH_SIZE, in_batches
from annotations.db.keystroke import lock_document
from annotations.db.rows import Row, insert_rows
from annotations.ledger.draft import Draft
from annotations.ledger.staleness import gold_changed
from annotations.ledger.update_entities import update_entities
from annotations.models.decisions import Decision, Layer, Standing, Step
from annotations.models.documents import Document
from annotations.queries.projects.anaphors import anaphors_among
from annotations.queries.review.layers import layer_of
from resolver.core.annotation import Outcome
from resolver.core.entities import entities_in
from resolver.core.spans import Span

_STANDING = ("layer_id", "decision_id", "start", "end", "member", "outcome", "entity")


def lock_layer(user: User, document: Document, curation: bool = False) -> Layer:
    """Return the layer to write in, made if need be, and locked until the transaction ends."""
    if connection.features.has_select_for_update:  # SQLite's transaction holds the whole database already.
        lock_document(document.pk)
    layer = layer_of(user, document, curation)
    if layer.pk is None:
        layer.save()
    return layer


def record_step(draft: Draft, author: User, step: Step, seen: int | None = None) -> bool:
    """Save `step` with what `draft` changes. Return whether that goes beyond the mentions which it names.

    `seen` is the layer's revision as the author last saw it. Overwriting what another tab did since is a conflict.
    """
    layer, before = draft.layer, draft.standing(draft.answers)
    if seen is not None and seen < layer.revision and (before or draft.edits):
        _refuse_to_overwrite(draft, step.tab, seen, before)
    old = {span: decision.answer for span, decision in before.items()}
    layer.revision += 1
    step.layer, step.number, step.target = layer, layer.revision, draft.target
    step.author, step.author_name = author, author.get_username()
    step.edits = [
        [entity_as_json(entity), facts_as_json(draft.known.facts(each)), facts_as_json(facts)]
        for each, (entity, facts) in draft.edits.items()
    ]
    step.save()
    reshaped = update_entities(draft, old)
    decisions = [Decision.of(step, span, answer, before.get(span)) for span, answer in draft.answers.items()]
    Decision.objects.bulk_create(decisions, BATCH_SIZE)
    for replaced in in_batches(decision.pk for decision in before.values()):
        Standing.objects.filter(decision__in=replaced).delete()
    rows = (row for decision in decisions for row in _standing_rows(decision, draft.answers[decision.span]))
    insert_rows(Standing, _STANDING, rows)
    layer.decided = max(0, layer.decided + _newly_decided(layer.document, old, draft.answers))
    layer.added += _added(draft.answers) - _added(old)
    layer.save(update_fields=("revision", "decided", "added", "updated"))
    gold_changed(layer.document)
    return reshaped


def _refuse_to_overwrite(draft: Draft, tab: str, seen: int, before: Mapping[Span, Decision]) -> None:
    unseen = draft.layer.steps.filter(number__gt=seen)
    edits = dict((unseen.exclude(tab=tab) if tab else unseen).values_list("pk", "edits"))
    edited = {entity["id"] for each in edits.values() for entity, _, _ in each}
    if any(decision.step_id in edits for decision in before.values()) or edited & draft.edits.keys():
        raise Conflict("This was decided in another tab or window since you saw it. That decision was kept.")


def _standing_rows(decision: Decision, answer: Answer) -> Iterator[Row]:
    if answer.outcome is Mark.OPEN:
        return
    for member, entity in enumerate(
        [answer.entity, *entities_in(answer.anchors if answer.outcome is not Outcome.ENTITY else ())]
    ):
        yield decision.layer_id, decision.pk, *decision.span, member, decision.outcome, entity.id if entity else ""


def _newly_decided(document: Document, old: Mapping[Span, Answer], new: Mapping[Span, Answer]) -> int:
    gains = {
        span: gain
        for span, answer in new.items()
        if (gain := (answer.outcome in DECIDED) - (span in old and old[span].outcome in DECIDED))
    }
    return sum(gains[span] for span in anaphors_among(document, gains))


def _added(answers: Mapping[Span, Answer]) -> int:
    return sum(answer.outcome is Mark.ADDED for answer in answers.values())
