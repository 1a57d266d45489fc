"""Bringing the concordance's index up to date, and proposals in line with the cast."""

from django.tasks import task

from annotations.actions.corpus.apply_cast import apply_cast
from annotations.actions.corpus.refresh_index import refresh_indexes
from annotations.models.documents import Document
from annotations.models.projects import Project


@task()
def index_waiting() -> None:
    refresh_indexes(Document.objects.filter(project__deleted=None))


@task()
def apply_cast_to(project_id: int) -> None:
    for project in Project.objects.filter(pk=project_id, deleted=None):
        apply_cast(project)
