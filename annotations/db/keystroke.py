"""The queries that every keystroke makes, as plain SQL. The ORM takes five times as long to build one as to run it.

Each is a lookup in one index, and runs on SQLite and PostgreSQL alike. Nothing else in the site needs to be here.
"""

from collections.abc import Iterable, Iterator, Sized
from typing import Any, NamedTuple

import orjson
from django.db import connection
from django.db.models import BigIntegerField, Model

from annotations.db.batches import in_batches
from annotations.models.decisions import ConfirmedEntity, ConfirmedMention, Decision, Layer
from annotations.models.documents import Document
from annotations.models.projects import Project
from annotations.models.proposals import StoredProposal
from resolver.core.spans import Span

_STANDING = (
    "annotations_standing s JOIN annotations_decision d ON d.id = s.decision_id WHERE s.layer_id = %s AND member = 0"
)
_ANSWERS = f'SELECT s.start, s."end", s.outcome, d.entity, d.anchors, d.note, d.shown, d.in_run FROM {_STANDING}'
_IN_ORDER = 'ORDER BY s.start, s."end"'


class PassageText(NamedTuple):
    number: int
    start: int
    text: str


def live_documents(document: int) -> list[Document]:
    """Return the document with its project, unless either is deleted."""
    sql = "SELECT * FROM annotations_document WHERE id = %s AND deleted IS NULL"
    found = list(Document.objects.raw(sql, [document])) if document <= BigIntegerField.MAX_BIGINT else []
    for each in found:
        each.project = Project.objects.raw("SELECT * FROM annotations_project WHERE id = %s", [each.project_id])[0]
    return [each for each in found if not each.project.deleted]


def lock_document(document: int) -> None:
    _rows("SELECT 1 FROM annotations_document WHERE id = %s FOR NO KEY UPDATE", document)


def passages_holding(document: int, offset: int) -> list[PassageText]:
    """Return the one passage in which `offset` lies, or the last if it is past the end."""
    sql = "SELECT number, start, text FROM annotations_storedpassage WHERE document_id = %s AND start <= %s"
    return [PassageText(*row) for row in _rows(f"{sql} ORDER BY start DESC LIMIT 1", document, offset)]


def passages_from(document: int, first: int, count: int) -> list[tuple[str, bytes]]:
    """Return the text and the packed data of some passages."""
    sql = "SELECT text, data FROM annotations_storedpassage WHERE document_id = %s AND number >= %s AND number < %s"
    return [(text, bytes(data)) for text, data in _rows(f"{sql} ORDER BY number", document, first, first + count)]


def found_labels(document: int, key: Span) -> list[str]:
    """Return the label of the machine's entity with this key."""
    sql = 'SELECT label FROM annotations_foundentity WHERE document_id = %s AND start = %s AND "end" = %s'
    return [label for (label,) in _rows(sql, document, *key)]


def proposals_within(document: int, version: str, start: int, end: int) -> list[StoredProposal]:
    sql = "SELECT * FROM annotations_storedproposal WHERE document_id = %s AND start >= %s AND start < %s"
    return list(StoredProposal.objects.raw(f"{sql} AND version = %s ORDER BY id", [document, start, end, version]))


def has_step(layer: int, client_id: str) -> bool:
    return bool(_rows("SELECT 1 FROM annotations_step WHERE layer_id = %s AND client_id = %s", layer, client_id))


def roles_in(project: int, user: int) -> list[str]:
    sql = "SELECT role FROM annotations_membership WHERE project_id = %s AND user_id = %s"
    return [role for (role,) in _rows(sql, project, user)]


def layers_of(document: int, user: int) -> list[Layer]:
    return list(
        Layer.objects.raw("SELECT * FROM annotations_layer WHERE document_id = %s AND user_id = %s", [document, user])
    )


def mentions_starting(layer: int, starts: Iterable[int]) -> list[ConfirmedMention]:
    sql = "SELECT * FROM annotations_confirmedmention WHERE layer_id = %s AND start IN ({})"
    return _instances(ConfirmedMention, sql, layer, starts)


def entities_among(layer: int, ids: Iterable[str]) -> list[ConfirmedEntity]:
    sql = "SELECT * FROM annotations_confirmedentity WHERE layer_id = %s AND identity IN ({})"
    return _instances(ConfirmedEntity, sql, layer, ids)


def decisions_starting(layer: int, starts: Iterable[int]) -> list[Decision]:
    """Return the decisions that stand."""
    return _instances(Decision, f"SELECT d.* FROM {_STANDING} AND s.start IN ({{}})", layer, starts)


def answers_starting(layer: int, starts: Iterable[int]) -> Iterator[tuple[Any, ...]]:
    """Yield the span, outcome, entity, anchors, note, `shown` and `in_run` of standing decisions."""
    for sql, parameters in _for_each_batch(f"{_ANSWERS} AND s.start IN ({{}})", layer, starts):
        yield from map(_decoded, _rows(sql, *parameters))


def answers_within(layer: int, start: int, end: int) -> Iterator[tuple[Any, ...]]:
    """Do as `answers_starting` does for a stretch of text, in its order."""
    return map(_decoded, _rows(f"{_ANSWERS} AND s.start >= %s AND s.start < %s {_IN_ORDER}", layer, start, end))


def entities_teaching(layer: int, names: Iterable[str]) -> list[ConfirmedEntity]:
    taught = "SELECT entity_id FROM annotations_confirmedname WHERE layer_id = %s AND name IN ({})"
    return _instances(
        ConfirmedEntity, f"SELECT * FROM annotations_confirmedentity WHERE id IN ({taught})", layer, names
    )


def delete_mentions(ids: Iterable[int]) -> None:
    for batch in in_batches(ids):
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM annotations_confirmedmention WHERE id IN ({_slots(batch)})", batch)


def _slots(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def _rows(sql: str, *parameters: object) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def _decoded(row: tuple[Any, ...]) -> tuple[Any, ...]:
    start, end, outcome, entity, anchors, note, shown, in_run = row
    return (
        (start, end),
        outcome,
        entity and orjson.loads(entity),
        orjson.loads(anchors),
        note,
        bool(shown),
        bool(in_run),
    )


def _instances[Row: Model](model: type[Row], sql: str, layer: int, among: Iterable[object]) -> list[Row]:
    return [row for each in _for_each_batch(sql, layer, among) for row in model._default_manager.raw(*each)]


def _for_each_batch(sql: str, layer: int, among: Iterable[object]) -> Iterator[tuple[str, list[Any]]]:
    """A layer that is not saved yet has no rows."""
    for batch in in_batches(among if layer else ()):
        yield sql.format(_slots(batch)), [layer, *batch]
