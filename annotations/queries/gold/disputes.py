"""The items that need a curator, and the disagreements behind each figure."""

from django.db.models import Count, Q, QuerySet
from django_filters import rest_framework as filters

from annotations.models.documents import Document
from annotations.models.gold import NEEDS_RULING, DetailDispute, Dispute
from annotations.models.projects import Project
from annotations.queries.projects.filters import WholeNumberFilter
from resolver.gold.consensus import State

SELECTIONS = {
    "open": NEEDS_RULING,
    "settled": Q(state=State.SETTLED.value, follows__isnull=True),
    "disagreements": ~Q(differing=""),
}


class DisputeFilter(filters.FilterSet):  # type: ignore[misc]
    show = filters.ChoiceFilter(method="selected", choices=[(name, name) for name in SELECTIONS])
    document = WholeNumberFilter("document_id")
    first = filters.CharFilter(method="between", max_length=150, help_text="Somebody who differs from another on it.")
    second = filters.CharFilter(method="between", max_length=150, help_text="That other person.")

    def selected(self, disputes: QuerySet[Dispute], name: str, selection: str) -> QuerySet[Dispute]:
        return disputes.filter(SELECTIONS[selection])

    def between(self, disputes: QuerySet[Dispute], name: str, _: str) -> QuerySet[Dispute]:
        """A username holds neither a slash nor a space."""
        people = sorted({person for side in ("first", "second") if (person := self.form.cleaned_data.get(side))})
        if len(people) > 1:
            return disputes.filter(differing__contains="/{} {}/".format(*people))
        return disputes.filter(Q(differing__contains=f"/{people[0]} ") | Q(differing__contains=f" {people[0]}/"))


def disputes_in(project: Project) -> QuerySet[Dispute]:
    return Dispute.objects.filter(document__project=project, document__deleted=None).order_by(
        "document", "start", "end"
    )


def detail_disputes_in(project: Project) -> QuerySet[DetailDispute]:
    disputes = DetailDispute.objects.filter(document__project=project, document__deleted=None)
    return disputes.order_by("document", "start", "end", "pk")


def dispute_counts(project: Project) -> dict[str, int]:
    return dict(disputes_in(project).filter(follows__isnull=True).order_by().values_list("state").annotate(Count("pk")))


def next_dispute(project: Project, after: Document | None = None) -> Dispute | None:
    """Return the first open item in the next document that has one, going round from `after`."""
    waiting = disputes_in(project).filter(NEEDS_RULING, document__status=Document.Status.READY)
    return waiting.filter(document__gt=after.pk if after else 0).first() or waiting.first()
