"""Who decided what, and when."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotations.access import has_role
from annotations.answers import Answer, Mark
from annotations.models.decisions import Decision, Layer
from annotations.models.projects import Project, Role
from resolver.metrics.statements import in_words, outcome_in_words

_MARKS = {Mark.ANCHOR: "part of an entity", Mark.ADDED: "a missed mention", Mark.OPEN: "open again"}


def history_of(user: User, project: Project) -> QuerySet[Decision]:
    """Return every decision that `user` may see, the latest first. An annotator sees only their own."""
    layers = Layer.objects.filter(document__project=project, document__deleted=None)
    if not has_role(user, project, Role.CURATOR):
        layers = layers.filter(user=user)
    decisions = Decision.objects.filter(layer__in=layers).order_by("-pk")
    return decisions.prefetch_related("step", "layer__document__project")


def answer_in_words(answer: Answer) -> str:
    if answer.anchors:
        said = (in_words(each.text, each.entity.label) if each.entity else f"“{each.text}”" for each in answer.anchors)
        return " + ".join(said)
    if isinstance(answer.outcome, Mark):
        return answer.entity.label if answer.entity else _MARKS[answer.outcome]
    return outcome_in_words(answer.outcome)
