"""Deriving stale gold again, counting a project in a new scope, and freezing releases."""

import time

from django.db.models import F
from django.tasks import task

from annotations.actions.corpus.refresh_index import refresh_index
from annotations.actions.gold.freeze_release import write_release
from annotations.actions.gold.refresh_gold import refresh_gold, stale_documents
from annotations.ledger.recount import recount_all
from annotations.ledger.staleness import refresh_later, refresh_soon
from annotations.models.documents import Document
from annotations.models.projects import Project

_SECONDS_AT_A_TIME = 5
"""After this long a project's refresh queues its own rest, so that the queue's other tasks get their turns."""
_DOCUMENTS_AT_A_TIME = 500


@task()
def refresh_document(document_id: int) -> None:
    for document in Document.objects.filter(pk=document_id).select_related("project"):
        _refresh(document)


@task()
def refresh_project(project_id: int) -> None:
    deadline = time.monotonic() + _SECONDS_AT_A_TIME
    for project in Project.objects.filter(pk=project_id):
        for number, document in enumerate(stale_documents(project, with_scores=True)[: _DOCUMENTS_AT_A_TIME + 1]):
            if number == _DOCUMENTS_AT_A_TIME or time.monotonic() > deadline:
                refresh_soon(project)
                break
            _refresh(document)


def _refresh(document: Document) -> None:
    refresh_gold(document, with_scores=True)
    refresh_index(document)
    if Document.objects.filter(pk=document.pk).exclude(revision=F("gold_revision")).exists():
        refresh_later(document)


@task(priority=20)
def recount_project(project_id: int) -> None:
    recount_all(project_id)


@task(priority=10)
def write_queued_release(release_id: int) -> None:
    write_release(release_id)
