"""Giving documents their proposals, for the first time or again."""

import gc
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from annotations.access import require_role
from annotations.batches import in_batches
from annotations.errors import storage_failure
from annotations.models.documents import Document, DocumentQuerySet
from annotations.models.projects import Project, Role
from annotations.workers.claims import claim_batch, fail, held, release, unless_ready
from annotations.workers.heartbeat import heartbeat, new_name
from annotations.workers.recovery import recover_documents

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.25


def analyse_documents(documents: Iterable[Document], progress: Callable[[Document, float], None] | None = None) -> None:
    """Analyse in this process, and return when each document is ready or has failed. Workers may take a share."""
    groups = list(_in_groups(documents))
    with _claiming() as name:
        for group in groups:
            _request(group)
        for group in groups:
            while group.unanalysed().exists():
                if batch := claim_batch(group.unanalysed(), name):
                    _analyse(batch, progress)
                else:
                    time.sleep(SECONDS_BETWEEN_LOOKS)
                    recover_documents()


def queue_analysis(documents: Iterable[Document]) -> None:
    """Have a worker analyse the documents."""
    with transaction.atomic():
        for group in _in_groups(documents):
            _request(group)
        call_for_analysis()


def analyse_again(user: User, project: Project, documents: Iterable[Document]) -> None:
    """Retry failed documents, or give old ones the proposals of today's model and lexicon."""
    require_role(user, project, Role.MANAGER)
    queue_analysis(documents)


def call_for_analysis() -> None:
    """See that a task is queued if any document waits. One is enough, as it queues the next before it starts work."""
    queued = DBTaskResult.objects.ready().filter(queue_name=analyse_waiting.queue_name)
    if Document.objects.unanalysed().filter(claim="").exists() and not queued.exists():
        analyse_waiting.enqueue()


@task(queue_name="analysis")
def analyse_waiting() -> None:
    with _claiming() as name:
        if batch := claim_batch(Document.objects.unanalysed(), name):
            call_for_analysis()
            _analyse(batch)


def _analyse(batch: list[Document], progress: Callable[[Document, float], None] | None = None) -> None:
    """Mark a document that cannot be analysed as failed, and go on with the others."""
    try:
        from annotations.actions.store_analysis import resolve_and_store  # loads the model's libraries

        resolve_and_store(batch, progress)
        return
    except Exception as error:
        logger.info("The analysis of %s failed.", batch, exc_info=not isinstance(error, MemoryError))
        reason = storage_failure(error) or _describe(error)
    gc.collect()  # only now can what the failed attempt held be freed
    if len(batch) == 1:
        fail(held(batch[0]), reason)
        return
    for document in filter(lambda each: held(each).exists(), batch):
        _analyse([document], progress)


def _describe(error: Exception) -> str:
    return (
        "The analysis ran out of memory." if isinstance(error, MemoryError) else f"The analysis failed: {error!a:.500}"
    )


@contextmanager
def _claiming() -> Iterator[str]:
    name = new_name()
    with heartbeat(name):
        try:
            yield name
        finally:
            release(Document.objects.filter(wants_analysis=True, claim=name))


def _in_groups(documents: Iterable[Document]) -> Iterator[DocumentQuerySet]:
    for ids in in_batches(document.pk for document in documents):
        yield Document.objects.filter(pk__in=ids)


def _request(documents: QuerySet[Document]) -> None:
    waiting = unless_ready(Document.Status.WAITING)
    documents.filter(wants_analysis=False).update(
        wants_analysis=True, status=waiting, progress=0, error="", interruptions=0
    )
