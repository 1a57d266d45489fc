"""Who analyses which document. Every write checks its claim, so a process taken for dead does no harm."""

from django.db import transaction
from django.db.models import Case, F, QuerySet, Value, When

from annotations.models.documents import Document

BATCH_DOCUMENTS = 100
BATCH_CHARACTERS = 200_000


def claim_batch(documents: QuerySet[Document], name: str) -> list[Document]:
    """Claim some unclaimed documents of one project. One that was cut short may be the cause: it goes last, alone."""
    waiting = documents.filter(claim="").order_by("interruptions", "pk").select_related("project")
    with transaction.atomic():
        batch: list[Document] = []
        size = 0
        for document in waiting.select_for_update(skip_locked=True, of=("self",))[:BATCH_DOCUMENTS]:
            size += document.length
            if batch and (document.interruptions or size > BATCH_CHARACTERS or document.project != batch[0].project):
                break
            document.claim = name
            batch.append(document)
        claimed = Document.objects.filter(pk__in=[document.pk for document in batch])
        claimed.update(claim=name, progress=0, status=unless_ready(Document.Status.ANALYSING))
    return batch


def held(*documents: Document) -> QuerySet[Document]:
    """Return the rows of a batch's documents, where the claim under which they were loaded still holds."""
    return Document.objects.filter(pk__in=[each.pk for each in documents], claim=documents[0].claim)


def release(documents: QuerySet[Document], interrupted: bool = False) -> None:
    waiting = unless_ready(Document.Status.WAITING)
    documents.update(claim="", progress=0, status=waiting, interruptions=F("interruptions") + int(interrupted))


def fail(documents: QuerySet[Document], reason: str) -> None:
    documents.update(claim="", wants_analysis=False, error=reason, status=unless_ready(Document.Status.FAILED))


def unless_ready(status: Document.Status) -> Case:
    """A ready document keeps its old proposals, and stays open for review, until new ones are stored."""
    return Case(When(status=Document.Status.READY, then=F("status")), default=Value(status))
