"""Clearing away what has had its time: the bin, old exports, expired sessions and the records of old tasks."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.tasks import task
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotations.actions.projects.delete import oldest_restorable
from annotations.models.accounts import Heartbeat
from annotations.models.documents import Document
from annotations.models.jobs import Job
from annotations.models.projects import Project

KEEP_JOBS = timedelta(days=7)
KEEP_RECORDS = timedelta(days=1)


def tidy_if_needed() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Job.objects.filter(created__lt=now - KEEP_JOBS).delete()
    Heartbeat.objects.filter(seen__lt=now - KEEP_RECORDS).delete()
    DBTaskResult.objects.filter(finished_at__lt=now - KEEP_RECORDS).delete()
    if _expired_documents().exists() or _expired_projects().exists():
        empty_bin.enqueue()


@task
def empty_bin() -> None:
    """A document at a time, so that other writers get their turns."""
    for document in _expired_documents() | Document.objects.filter(project__in=_expired_projects()):
        document.delete()
    _expired_projects().delete()


def _expired_documents() -> QuerySet[Document]:
    return Document.objects.filter(deleted__lt=oldest_restorable())


def _expired_projects() -> QuerySet[Project]:
    return Project.objects.filter(deleted__lt=oldest_restorable())
