from django.contrib.auth.models import User

from annotations.access import require_role
from annotations.models.documents import Document
from annotations.models.projects import Role


def rename_document(user: User, document: Document, title: str) -> None:
    require_role(user, document.project, Role.MANAGER)
    document.title = title
    document.save(update_fields=["title"])
