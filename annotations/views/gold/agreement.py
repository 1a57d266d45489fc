"""A curator's pages: agreement, and the disputes behind it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotations.actions.gold.refresh_gold import catch_up
from annotations.models.projects import Role
from annotations.queries.accounts.access import project_for
from annotations.queries.gold.agreement import project_agreement, shared_documents, with_pairs
from annotations.queries.gold.curation import open_disputes
from annotations.queries.gold.disputes import (
    DisputeFilter,
    detail_disputes_in,
    dispute_counts,
    disputes_in,
    next_dispute,
)
from annotations.queries.review.layers import layer_of
from annotations.views.paging import ROWS_PER_PAGE, page_of, with_excerpts
from annotations.views.signed_in import user_of
from resolver.gold.consensus import OPEN_STATES

TABS = (("open", "To decide"), ("settled", "Settled"), ("disagreements", "All disagreements"))


def agreement(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(user_of(request), slug, Role.CURATOR)
    stale = catch_up(project)
    page = page_of(request, shared_documents(project))
    context = {
        "project": project,
        "stale": stale,
        "overall": project_agreement(project),
        "page": page,
        "documents": with_pairs(page),
    }
    return render(request, "gold/agreement.html", context)


def adjudication(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(user_of(request), slug, Role.CURATOR)
    stale = catch_up(project)
    found = DisputeFilter({"show": "open", **request.GET.dict()}, disputes_in(project))
    page = page_of(request, found.qs.prefetch_related("document__project"))
    wanted, counts = found.form.cleaned_data, dispute_counts(project)
    details = detail_disputes_in(project)
    listed = details.filter(document=wanted["document"]) if wanted.get("document") else details
    context = {
        "project": project,
        "stale": stale,
        "counts": counts,
        "open": sum(counts.get(state, 0) for state in OPEN_STATES),
        "tabs": TABS,
        "wanted": wanted,
        "document": project.documents.filter(pk=wanted.get("document"), deleted=None).first(),
        "page": page,
        "rows": with_excerpts(page, lambda dispute: (dispute.document, dispute.span)),
        "detail_count": details.count(),
        "listed_count": listed.count(),
        "details": with_excerpts(
            listed.prefetch_related("document__project")[: ROWS_PER_PAGE * (wanted.get("show") != "settled")],
            lambda dispute: (dispute.document, dispute.span),
        ),
    }
    return render(request, "gold/adjudication.html", context)


def adjudicate(request: HttpRequest, slug: str, after: int = 0) -> HttpResponse:
    """Open the next item that waits for a curator, once they are done with the document `after`."""
    project = project_for(user_of(request), slug, Role.CURATOR)
    done = project.documents.filter(pk=after).first()
    stale = catch_up(project)
    dispute = next_dispute(project, done)
    if (
        dispute
        and done
        and dispute.document == done
        and not open_disputes(layer_of(user_of(request), done, curation=True))
    ):
        dispute = None  # It has been ruled on, and a worker has still to count that.
    if dispute is None:
        if not (stale or detail_disputes_in(project).exists()):
            messages.success(request, "Nothing is left to adjudicate.")
        return redirect("adjudication", slug)
    return redirect(
        reverse("review-document", args=(slug, dispute.document_id), query={"layer": "curation", "at": dispute.start})
    )
