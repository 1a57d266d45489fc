"""Settle a type or an attribute on which people differ."""

from django.contrib.auth.models import User

from annotations.actions.gold.refresh_gold import catch_up
from annotations.actions.review.describe_entity import settle_detail
from annotations.actions.review.take_step import Origin
from annotations.core.errors import Conflict
from annotations.models.projects import Project, Role
from annotations.queries.accounts.access import require_role
from annotations.queries.gold.disputes import detail_disputes_in
from resolver.core.spans import Span


def rule_on_detail(user: User, project: Project, document: int, span: Span, attribute: str | None, value: str) -> None:
    """The ruling is a step in the curation layer, so it shows in the history and can be undone."""
    require_role(user, project, Role.CURATOR)
    catch_up(project, project.documents.filter(pk=document))
    here = detail_disputes_in(project).filter(document=document, start=span[0], end=span[1])
    dispute = next((each for each in here if each.attribute == attribute), None)
    if dispute is None:
        raise Conflict("People no longer differ on this, or another curator has settled it. Load the page again.")
    settle_detail(Origin(user, dispute.document, curation=True), span, attribute, value)
    dispute.delete()  # A long document's gold is derived later.
