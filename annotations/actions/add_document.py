"""Adding a text to a project."""

import hashlib
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotations.access import require_role
from annotations.errors import Refusal
from annotations.models.documents import Content, Document
from annotations.models.projects import Project, Role

MAX_LENGTH = 5_000_000
MAX_TITLE = 300


def add_document(
    user: User | None,
    project: Project,
    title: str,
    text: str,
    metadata: dict[str, Any] | None = None,
    layout: dict[str, Any] | None = None,
) -> tuple[Document, bool]:
    """Store `text` to await analysis, or find the document that has it already, and say whether it is new."""
    if user:
        require_role(user, project, Role.MANAGER)
    title = title.replace("\0", "").encode(errors="replace").decode()[:MAX_TITLE] or "Untitled"
    digest = hashlib.sha256(_checked(title, text)).hexdigest()
    with transaction.atomic():
        document, created = Document.objects.get_or_create(
            project=project, digest=digest, deleted=None, defaults={"title": title, "length": len(text)}
        )
        if created:
            Content.objects.create(document=document, text=text, metadata=metadata or {}, layout=layout or {})
    return document, created


def _checked(title: str, text: str) -> bytes:
    if not text.strip():
        raise Refusal(f"{title}: the text is empty.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"{title}: the text has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
    if "\0" in text:
        raise Refusal(f"{title}: the text has a NUL character, so it seems to be binary.")
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise Refusal(f"{title}: character {error.start:,} is half of a surrogate pair.") from None
