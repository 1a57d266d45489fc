"""A project's lexicon, summed from the evidence that counts in it."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from annotations.batches import BATCH_SIZE
from annotations.models.documents import Document
from annotations.models.lexicon import Evidence, Pin, Share
from annotations.models.projects import Project
from resolver.names import NameLexicon
from resolver.names.lexicon import keys_consulted


def lexicon_for(
    project: Project, except_document: Document | None = None, names: Iterable[str] | None = None
) -> NameLexicon:
    """Return the lexicon, without any evidence from the text of `except_document`; enough for `names`, if given."""
    evidence, pins = evidence_in(project), pins_in(project)
    if except_document is not None:
        # By its text, which a project that shares its lexicon may hold too.
        evidence = evidence.exclude(document__digest=except_document.digest)
    if names is not None:
        keys = {key for name in names for key in keys_consulted(name)}
        if len(keys) <= BATCH_SIZE:
            evidence, pins = evidence.filter(key__in=keys), pins.filter(key__in=keys)
    return NameLexicon(sum_votes(evidence), pinned_sets(project, pins))


def evidence_in(project: Project) -> QuerySet[Evidence]:
    """Return the evidence that counts in `project`. A confirmed suggestion gives way to its document's gold."""
    gold = Evidence.objects.filter(source=Evidence.Source.GOLD, document=OuterRef("document"), key=OuterRef("key"))
    return Evidence.objects.filter(
        ~Q(source=Evidence.Source.SUGGESTION) | ~Exists(gold), _own_or_borrowed(project), document__deleted=None
    )


def pins_in(project: Project) -> QuerySet[Pin]:
    return Pin.objects.filter(_own_or_borrowed(project))


def shares_of(project: Project) -> QuerySet[Share]:
    """Return the shares in which `project` lends or borrows."""
    shares = Share.objects.filter(Q(lender=project) | Q(borrower=project), lender__deleted=None, borrower__deleted=None)
    return shares.select_related("lender", "borrower").order_by("pk")


def sum_votes(evidence: QuerySet[Evidence]) -> dict[str, dict[str, int]]:
    votes: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, pronouns, total in evidence.values_list("key", "pronouns").annotate(Sum("count")).order_by():
        votes[key][pronouns] = total
    return dict(votes)


def pinned_sets(project: Project, pins: QuerySet[Pin]) -> dict[str, frozenset[str]]:
    """The project's own pin of a name stands; failing one, those that it borrows are joined."""
    own: dict[str, frozenset[str]] = {}
    borrowed: dict[str, frozenset[str]] = {}
    for owner, key, pronouns in pins.values_list("project", "key", "pronouns"):
        pinned = own if owner == project.pk else borrowed
        pinned[key] = pinned.get(key, frozenset()).union(pronouns)
    return borrowed | own


def _own_or_borrowed(project: Project) -> Q:
    lenders = Share.objects.filter(borrower=project, lender__deleted=None).values("lender")
    return Q(project=project) | Q(project__in=lenders)
