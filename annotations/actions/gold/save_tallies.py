"""Saving what follows from a document's gold. It is all worked out first, and written in short transactions."""

from collections.abc import Sequence
from functools import partial
from secrets import token_hex

from django.db import transaction

from annotations.actions.lexicon.record_evidence import record_evidence
from annotations.db.batches import BATCH_SIZE, in_batches, in_turns
from annotations.models.documents import Document
from annotations.models.gold import DetailDispute, Dispute, GoldTally, PairTally, ScoreTally, WorkTally
from annotations.queries.gold import tallies
from annotations.queries.gold.derivation import Derivation
from annotations.queries.lexicon.votes import evidence_from
from resolver.core.annotation import Annotation

_DISPUTES_AT_ONCE = 200
_DISPUTE_FIELDS = ("state", "follows", "followers", "differing", "answers", "ruling")


def save_tallies(document: Document, derived: Derivation) -> bool:
    """Save the tallies for the document's `revision`. Return False if another refresh got ahead or took over.

    Only the disputes that changed are written. Until the last transaction the document stays stale.
    """
    counts, pairs = tallies.gold_counts(document, derived), tallies.pair_tallies(document, derived)
    disputes, work = list(tallies.disputes(document, derived)), tallies.work_tallies(derived)
    details, evidence = tallies.detail_disputes(document, derived), evidence_from(document, derived.consensus.gold)
    behind = Document.objects.filter(pk=document.pk, gold_revision__lt=document.revision)
    writer = token_hex(16)
    with transaction.atomic():
        if not behind.select_for_update(no_key=True).only("pk"):
            return False
        GoldTally.objects.update_or_create(document=document, defaults={"writer": writer})
    held = GoldTally.objects.filter(pk=document.pk, writer=writer)

    def write(changes: Sequence[Dispute], is_last: bool) -> bool:
        if not (behind.select_for_update(no_key=True).only("pk") and held.exists()):
            return False
        Dispute.objects.filter(pk__in=[each.pk for each in changes if each.pk]).only("pk").delete()
        Dispute.objects.bulk_create(each for each in changes if not each.pk)
        if is_last:
            held.update(**counts)
            behind.update(gold_revision=document.revision)
            document.pair_tallies.only("pk").delete()
            WorkTally.objects.filter(layer__document=document).delete()
            WorkTally.objects.bulk_create(work)
            PairTally.objects.bulk_create(pairs)
            document.detail_disputes.all().delete()
            DetailDispute.objects.bulk_create(details, BATCH_SIZE)
            record_evidence(document, evidence)
        return True

    batches = list(in_batches(_changes(document, disputes), _DISPUTES_AT_ONCE)) or [[]]
    return in_turns(partial(write, batch, batch is batches[-1]) for batch in batches)


def _changes(document: Document, disputes: Sequence[Dispute]) -> list[Dispute]:
    """Return the stored disputes that must go and the unsaved ones that must come, in text order."""
    new, outdated = {each.span: each for each in disputes}, []
    for stored in document.disputes.iterator(_DISPUTES_AT_ONCE):
        fresh = new.get(stored.span)
        if fresh and all(getattr(stored, field) == getattr(fresh, field) for field in _DISPUTE_FIELDS):
            del new[stored.span]
        else:
            outdated.append(stored)
    return sorted([*outdated, *new.values()], key=lambda each: each.span)


def save_scores(document: Document, gold: Annotation) -> None:
    scores = tallies.score_tallies(document, gold)
    with transaction.atomic():
        older = GoldTally.objects.filter(pk=document.pk).exclude(scores_revision__gte=document.revision)
        if older.update(scores_revision=document.revision):
            document.score_tallies.only("pk").delete()
            ScoreTally.objects.bulk_create(scores)
