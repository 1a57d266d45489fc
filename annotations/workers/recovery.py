"""Putting back the work of processes that died. django-tasks-db itself leaves their tasks marked as running."""

from django.db.models import QuerySet
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from annotations.models.accounts import Heartbeat
from annotations.models.documents import Document
from annotations.workers.claims import fail, release
from annotations.workers.heartbeat import living

MOST_CRASHES = 5


def recover_documents() -> None:
    abandoned = _claimed().exclude(claim__in=living().values("name"))
    if abandoned.exists():  # a write would take SQLite's lock even if it matched nothing
        release(abandoned, interrupted=True)


def recover_tasks() -> None:
    for task in DBTaskResult.objects.running():
        if not living().filter(name=task.worker_ids[-1]).exists():
            unchanged = DBTaskResult.objects.running().filter(pk=task.pk, started_at=task.started_at)
            unchanged.update(status=TaskResultStatus.READY)


def recover_from_exit(runner: str, crashed: bool) -> None:
    """Recover at once from a runner's end. Only a crash that its supervisor outlived can be blamed on the work."""
    documents = _claimed().filter(claim__startswith=runner)
    if crashed:
        reason = "The analysis crashed several times, perhaps for lack of memory."
        fail(documents.filter(interruptions__gte=MOST_CRASHES - 1), reason)
        for task in DBTaskResult.objects.running():
            if task.worker_ids[-1] == runner and len(task.worker_ids) >= MOST_CRASHES:
                task.set_failed(RuntimeError("The task crashed its process several times."))
    release(documents, interrupted=crashed)
    Heartbeat.objects.filter(name__startswith=runner).delete()
    recover_tasks()


def _claimed() -> QuerySet[Document]:
    return Document.objects.filter(wants_analysis=True).exclude(claim="")
