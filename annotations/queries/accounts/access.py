"""Who may do what. Outsiders are told that a project does not exist, members that their role falls short."""

from enum import Enum
from typing import Final

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotations.db.keystroke import live_documents, roles_in
from annotations.models.decisions import Layer
from annotations.models.documents import Document
from annotations.models.projects import Project, Role
from annotations.queries.team.assignments import is_held_by


class Operator(Enum):
    """Whoever runs a command on the server. They hold the database itself, so no permission is checked for them."""

    OPERATOR = "operator"


OPERATOR: Final = Operator.OPERATOR
Actor = User | Operator


def account_of(actor: Actor) -> User | None:
    """Return whom to record as the author of what `actor` does."""
    return None if actor is OPERATOR else actor


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.filter(deleted=None)
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def has_role(user: Actor, project: Project, role: Role) -> bool:
    enough = list(Role)[list(Role).index(role) :]
    return user is OPERATOR or user.is_superuser or any(held in enough for held in roles_in(project.pk, user.pk))


def require_role(user: Actor, project: Project, role: Role) -> None:
    if not has_role(user, project, role):
        raise PermissionDenied(f"This needs the {role.value} role in {project.name}.")


def project_for(user: User, slug: str, role: Role = Role.ANNOTATOR) -> Project:
    project = get_object_or_404(projects_of(user), slug=slug)
    require_role(user, project, role)
    return project


def documents_of(user: Actor, project: Project) -> QuerySet[Document]:
    """Return the documents of `project` that `user`, a member, may open."""
    documents = project.documents.filter(deleted=None)
    return documents if user is OPERATOR or _opens_any(user, project) else documents.filter(is_held_by(user))


def documents_worked_on(user: Actor, project: Project) -> QuerySet[Document]:
    """Return those that `user` may open, and those that they began before they were handed to somebody else."""
    documents = project.documents.filter(deleted=None)
    if user is OPERATOR or _opens_any(user, project):
        return documents
    return documents.filter(is_held_by(user) | Q(Exists(Layer.objects.filter(user=user, document=OuterRef("pk")))))


def document_for(user: User, document_id: int, role: Role = Role.ANNOTATOR) -> Document:
    for document in live_documents(document_id):
        if has_role(user, document.project, Role.ANNOTATOR):
            if role is not Role.ANNOTATOR:
                require_role(user, document.project, role)
            if (
                _opens_any(user, document.project)
                or documents_of(user, document.project).filter(pk=document_id).exists()
            ):
                return document
    raise Http404(
        "This document is not open to you. It may have been deleted or given to somebody else, "
        "or you may no longer be in its project."
    )


def _opens_any(user: User, project: Project) -> bool:
    return not project.hands_out or has_role(user, project, Role.CURATOR)


def is_team(project: Project) -> bool:
    """Tell whether more than one person belongs to `project` or has worked in it."""
    members = set(project.memberships.values_list("user__username", flat=True)[:2])
    workers = Layer.objects.filter(document__project=project, is_curation=False).values_list("name", flat=True)
    return len(members) > 1 or len(members | set(workers.distinct()[:2])) > 1
