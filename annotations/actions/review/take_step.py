"""What every step of review shares: permission, a locked layer, and a retry that changes nothing."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import connection, transaction

from annotations.db.keystroke import has_step
from annotations.ledger.draft import Draft
from annotations.ledger.record_step import lock_layer, record_step
from annotations.models.decisions import Step
from annotations.models.documents import Document
from annotations.models.projects import Role
from annotations.queries.accounts.access import require_role
from resolver.core.spans import Span

_WRITING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Origin:
    """Who takes a step, where, and what they had seen."""

    user: User
    document: Document
    curation: bool = False
    client_id: str = field(default_factory=lambda: uuid4().hex)
    tab: str = ""
    revision: int | None = None
    """The layer's revision on their screen. None overwrites whatever stands."""


@dataclass(frozen=True, slots=True)
class Taken:
    step: Step
    reshaped: bool = True
    """Whether it may have changed mentions or labels that it does not name."""
    reopened: Sequence[Span] = ()


def take_step(origin: Origin, kind: Step.Kind, plan: Callable[[Draft], object]) -> Taken:
    """Record the change that `plan` drafts, unless a step with the same id is there already."""
    require_role(origin.user, origin.document.project, Role.CURATOR if origin.curation else Role.ANNOTATOR)
    with _in_turn(), transaction.atomic():
        layer = lock_layer(origin.user, origin.document, origin.curation)
        if has_step(layer.pk, origin.client_id):
            return Taken(layer.steps.get(client_id=origin.client_id))
        draft, step = Draft(layer), Step(client_id=origin.client_id, tab=origin.tab, kind=kind)
        plan(draft)
        reshaped = record_step(draft, origin.user, step, origin.revision)
    return Taken(step, reshaped, draft.reopened)


def _in_turn() -> AbstractContextManager[object]:
    """SQLite has a writer that waits sleep for ever longer between tries. A lock wakes it when its turn comes."""
    return _WRITING if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()
