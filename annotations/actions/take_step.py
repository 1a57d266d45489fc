"""What every step of review shares: permission, a locked layer, and a retry that changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction

from annotations.access import require_role
from annotations.actions.record_step import Change, lock_layer, record_step
from annotations.models.decisions import Layer, Step
from annotations.models.documents import Document
from annotations.models.projects import Role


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


@transaction.atomic
def take_step(origin: Origin, kind: Step.Kind, plan: Callable[[Layer], Change]) -> Step:
    """Record the change that `plan` works out, unless a step with the same id is there already."""
    require_role(origin.user, origin.document.project, Role.CURATOR if origin.curation else Role.ANNOTATOR)
    layer = lock_layer(origin.user, origin.document, origin.curation)
    if earlier := layer.steps.filter(client_id=origin.client_id).first():
        return earlier
    step = Step(client_id=origin.client_id, tab=origin.tab, kind=kind)
    record_step(layer, origin.user, step, plan(layer), origin.revision)
    return step
