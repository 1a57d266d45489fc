"""The mentions that a project's scope asks people to decide."""

from collections.abc import Collection

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from annotations.db.batches import starting_at
from annotations.models.documents import Document
from annotations.models.projects import Project
from annotations.models.proposals import FoundMention
from resolver.core.mentions import LITBANK_TYPES, Scope, scopes_within
from resolver.core.spans import Span
from resolver.ranking.entity_types import PERSON

_WORTH_ASKING = 0.25
"""Removing a false mention takes one key, and adding a missed one three."""


def anaphors_in(document: Document) -> QuerySet[FoundMention]:
    """Return the mentions that the project's scope asks people to decide."""
    return document.mentions.filter(counts_in(document.project))


def anaphor_count(project: Project) -> Coalesce:
    """Return the expression that counts the anaphors of one of the project's documents."""
    mentions = FoundMention.objects.filter(counts_in(project), document=OuterRef("pk")).order_by()
    return Coalesce(Subquery(mentions.values("document").annotate(count=Count("pk")).values("count")), 0)


def anaphors_among(document: Document, spans: Collection[Span]) -> set[Span]:
    return set(anaphor_chances(document, spans))


def anaphor_chances(document: Document, spans: Collection[Span]) -> dict[Span, float]:
    """Return the anaphors among `spans`, each with the chance that the project does count it as a mention."""
    anaphors = anaphors_in(document).values_list("start", "end", "as_litbank")
    rows = starting_at(spans, lambda starts: anaphors.filter(start__in=starts))
    is_litbank = _follows_litbank(document.project)
    return {(start, end): chance if is_litbank else 1.0 for start, end, chance in rows if (start, end) in spans}


def _follows_litbank(project: Project) -> bool:
    return bool(project.entity_types) and set(project.entity_types) <= set(LITBANK_TYPES)


def counts_in(project: Project) -> Q:
    """Return the filter for the found mentions that `project` asks about.

    Where people count, so does every pronoun but "it", since the machine may have linked it to a thing by mistake.
    Vehicles are known by their nouns, as LitBank has too few to learn from.
    """
    counts = Q(scope__in=[scope.value for scope in scopes_within(Scope(project.scope))])
    if project.entity_types:
        may_be_person = ~Q(pronouns__in=("", "it")) if PERSON in project.entity_types else Q()
        is_marked = Q(as_litbank__gte=_WORTH_ASKING) | Q(type="vehicle") if _follows_litbank(project) else Q()
        counts &= (Q(type__in=project.entity_types) & is_marked) | may_be_person
    return counts if project.singletons else counts & Q(alone=False)
