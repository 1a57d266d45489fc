"""Bring a document's evidence about names in line with its gold."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from django.db import transaction
from django.db.models import QuerySet

from annotations.db.batches import BATCH_SIZE, in_batches
from annotations.models.documents import Document
from annotations.models.lexicon import Evidence, GroupMember
from annotations.queries.lexicon.votes import Taught


@transaction.atomic
def record_evidence(document: Document, taught: Taught) -> None:
    """Replace the votes and members from this document's gold. One that still stands keeps its date."""
    _replace(
        document.evidence.filter(source=Evidence.Provenance.GOLD),
        taught.votes,
        known_by=("key", "pronouns", "anchor_start", "anchor_end"),
        changing=("pronoun_start", "pronoun_end", "reach", "bearer"),
    )
    _replace(document.group_members.all(), taught.members, ("group_key", "key"), ("offset", "name", "group_name"))


def _replace[Row: (Evidence, GroupMember)](
    stored: QuerySet[Row], rows: Iterable[Row], known_by: Sequence[str], changing: Sequence[str]
) -> None:
    identity, details, table = attrgetter(*known_by), attrgetter(*changing), stored.model.objects
    wanted = {identity(row): row for row in rows}
    withdrawn, changed = [], []
    for row in stored:
        standing = wanted.pop(identity(row), None)
        if standing is None:
            withdrawn.append(row.pk)
        elif details(standing) != details(row):
            standing.pk = row.pk
            changed.append(standing)
    for ids in in_batches(withdrawn):
        table.filter(pk__in=ids).delete()
    table.bulk_update(changed, changing, BATCH_SIZE)
    table.bulk_create(wanted.values(), BATCH_SIZE)
