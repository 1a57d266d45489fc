"""Keep each document's tallies and lexicon evidence in step with its decisions, without slowing a keystroke.

A change only marks the document stale. The worker refreshes it a little later, and whoever needs it sooner
refreshes it themselves.
"""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django_tasks import task

from annotations.actions.record_evidence import record_evidence
from annotations.batches import BATCH_SIZE
from annotations.models.documents import Document
from annotations.models.gold import Dispute, GoldTally, PairTally, ScoreTally, WorkTally
from annotations.models.projects import Project
from annotations.queries import tallies
from annotations.queries.gold import derive_gold, gold_of
from annotations.queries.votes import evidence_from
from resolver.annotation import Annotation

PAGE_LIMIT = 8
"""How many short, stale documents a page refreshes before it answers. It leaves the others to the worker."""
_SHORT_DOCUMENT = 12_000
_SHORTEST_DELAY = 30
_CHARACTERS_A_SECOND_OF_DELAY = 10_000
_NEXT_REVISION = (
    "UPDATE annotations_document SET revision = revision + 1 WHERE id = %s RETURNING revision - gold_revision"
)


def gold_changed(document: Document) -> None:
    """Mark `document` stale. Only the first change after a refresh queues the next one."""
    with connection.cursor() as cursor:
        cursor.execute(_NEXT_REVISION, [document.pk])
        is_first = cursor.fetchone() == (1,)
    if is_first:
        _refresh_later(document)


def project_changed(project: Project) -> None:
    """Mark every document with decisions stale, after a change of scope or of how many people gold needs."""
    if project.documents.filter(layers__isnull=False).update(revision=F("revision") + 1):
        refresh_project.enqueue(project.pk)


def stale_documents(project: Project) -> QuerySet[Document]:
    return project.documents.filter(deleted=None).exclude(revision=F("gold_revision"))


def unscored_documents(project: Project) -> QuerySet[Document]:
    scored = GoldTally.objects.filter(document__project=project, scores_revision=F("document__revision"))
    return project.documents.filter(deleted=None, revision__gt=0).exclude(pk__in=scored.values("pk"))


def refresh_stale(
    project: Project, except_document: Document | None = None, user: User | None = None, limit: int | None = None
) -> int:
    """Refresh the project's stale documents, or those that `user` works on, and return how many were left."""
    documents = stale_documents(project).order_by("length", "pk")
    if except_document:
        documents = documents.exclude(pk=except_document.pk)
    if user:
        documents = documents.filter(layers__user=user).order_by("-layers__updated")
    return _refresh_some(documents, limit, with_scores=False)


def refresh_stale_scores(project: Project, limit: int | None = None) -> int:
    """Score the documents that changed since they were last scored, and return how many were left."""
    return _refresh_some(unscored_documents(project).order_by("length", "pk"), limit, with_scores=True)


def _refresh_some(documents: QuerySet[Document], limit: int | None, with_scores: bool) -> int:
    """Under a limit, a long document counts as several. The first is refreshed however long it is."""
    stale, spent = list(documents), 0
    for number, document in enumerate(stale):
        spent += 1 + document.length // _SHORT_DOCUMENT
        if number and limit is not None and spent > limit:
            return len(stale) - number
        refresh_gold(document, with_scores)
    return 0


def refresh_gold(document: Document, with_scores: bool = False) -> None:
    """Derive the document's gold again if it is stale, and save what follows from it."""
    document.refresh_from_db(fields=("revision", "gold_revision", "status", "anaphor_count"))
    gold = _refresh_tallies(document) if document.revision != document.gold_revision else None
    if with_scores and not GoldTally.objects.filter(pk=document.pk, scores_revision=document.revision).exists():
        _refresh_scores(document, gold or gold_of(document))


def _refresh_tallies(document: Document) -> Annotation:
    """All is worked out before the transaction, during which nobody else can write to SQLite."""
    derived = derive_gold(document)
    counts, pairs = tallies.gold_counts(document, derived), tallies.pair_tallies(document, derived)
    disputes, work = list(tallies.disputes(document, derived)), tallies.work_tallies(derived)
    evidence = evidence_from(document, derived.consensus.gold)
    with transaction.atomic():
        # Somebody else may have saved a later revision while this one was worked out.
        older = Document.objects.filter(pk=document.pk, gold_revision__lt=document.revision)
        if older.update(gold_revision=document.revision):
            GoldTally.objects.update_or_create(document=document, defaults=counts)
            document.disputes.only("pk").delete()
            document.pair_tallies.only("pk").delete()
            WorkTally.objects.filter(layer__document=document).delete()
            WorkTally.objects.bulk_create(work)
            PairTally.objects.bulk_create(pairs.values(), BATCH_SIZE)
            Dispute.objects.bulk_create((dispute for dispute, _ in disputes), BATCH_SIZE)
            link = Dispute.pairs.through
            links = (link(dispute=dispute, pairtally=pairs[pair]) for dispute, differ in disputes for pair in differ)
            link.objects.bulk_create(links, BATCH_SIZE)
            record_evidence(document, evidence)
    document.gold_revision = document.revision
    return derived.consensus.gold


def _refresh_scores(document: Document, gold: Annotation) -> None:
    scores = tallies.score_tallies(document, gold)
    with transaction.atomic():
        older = GoldTally.objects.filter(pk=document.pk).exclude(scores_revision__gte=document.revision)
        if older.update(scores_revision=document.revision):
            document.score_tallies.all().delete()
            ScoreTally.objects.bulk_create(scores)


def _refresh_later(document: Document) -> None:
    """A long document takes longer to derive, so it waits longer: the worker's share of time stays the same."""
    delay = timedelta(seconds=max(_SHORTEST_DELAY, document.length / _CHARACTERS_A_SECOND_OF_DELAY))
    refresh_document.using(run_after=timezone.now() + delay).enqueue(document.pk)


@task()
def refresh_document(document_id: int) -> None:
    for document in Document.objects.filter(pk=document_id).select_related("project"):
        refresh_gold(document, with_scores=True)
        if Document.objects.filter(pk=document_id).exclude(revision=F("gold_revision")).exists():
            _refresh_later(document)


@task()
def refresh_project(project_id: int) -> None:
    for document_id in Document.objects.filter(project=project_id, revision__gt=0).values_list("pk", flat=True):
        refresh_document.call(document_id)
