"""Putting back the work of processes that died. django-tasks-db itself leaves their tasks marked as running."""

from collections.abc import Collection
from typing import Any

from django.tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from annotations.models.accounts import Heartbeat
from annotations.tasks.claims import claimed_documents, fail, release
from annotations.tasks.heartbeat import living

MOST_CRASHES = 5


def recover_tasks(own_runners: Collection[str] = ()) -> None:
    for task in DBTaskResult.objects.running():
        runner = task.worker_ids[-1]
        if runner not in own_runners and not living().filter(name=runner).exists():
            _queue_again(task)


def recover_from_exit(runner: str, crashed: bool) -> None:
    """Recover at once from a runner's end. Only a crash that its supervisor outlived can be blamed on the work."""
    documents = claimed_documents().filter(claim__startswith=runner)
    if crashed:
        reason = "The analysis crashed several times, perhaps for lack of memory."
        fail(documents.filter(interruptions__gte=MOST_CRASHES - 1), reason)
    release(documents, interrupted=crashed)
    for task in DBTaskResult.objects.running():
        if task.worker_ids[-1] != runner:
            continue
        if crashed and len(task.worker_ids) >= MOST_CRASHES:
            task.set_failed(RuntimeError("The task crashed its process several times."))
        else:
            _queue_again(task)
    Heartbeat.objects.filter(name__startswith=runner).delete()


def _queue_again(task: DBTaskResult[..., Any]) -> None:
    unchanged = DBTaskResult.objects.running().filter(pk=task.pk, started_at=task.started_at)
    unchanged.update(status=TaskResultStatus.READY)
