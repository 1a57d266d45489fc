"""What stands in a layer."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from annotations.answers import DECIDED, OPEN, OUTCOMES, Anchor, Answer
from annotations.batches import starting_at
from annotations.models.decisions import Decision, Layer, Standing
from annotations.models.documents import Document
from annotations.models.projects import Project
from annotations.models.proposals import FoundMention
from annotations.prepared import prepared
from resolver.annotation import Annotation, Outcome, Verdict
from resolver.formats.limits import MAX_CHARACTERS
from resolver.mentions import Scope, scopes_within
from resolver.passages import Entity
from resolver.spans import Span

UNLINKED = frozenset({Outcome.NOTHING, Outcome.NOT_A_MENTION})
"""A span decided thus stays out of an entity, even if another decision uses it as an anchor."""
_CURATION = "curation"


def layer_of(user: User, document: Document, curation: bool = False) -> Layer:
    """Return the layer that `user` works in. It is unsaved until its first step, so reading writes nothing."""
    if curation:
        blank = Layer(document=document, name=_CURATION, is_curation=True)
        return document.layers.filter(is_curation=True).first() or blank
    for layer in _own_layer(user, document):
        layer.document = document
        return layer
    return Layer(document=document, user=user, name=user.get_username())


@prepared
def _own_layer(user: User, document: Document) -> QuerySet[Layer]:
    return Layer.objects.filter(document=document, user=user)


def standing_in(layer: Layer) -> QuerySet[Standing]:
    return Standing.objects.filter(layer_id=layer.pk) if layer.pk else Standing.objects.none()


def standing_decisions(layer: Layer, spans: Collection[Span]) -> dict[Span, Decision]:
    return {row.span: row for row in starting_at(spans, _standing_decisions, layer) if row.span in spans}


@prepared
def _standing_decisions(layer: Layer, starts: list[int]) -> QuerySet[Decision]:
    return Decision.objects.filter(standing__layer=layer, standing__member=0, standing__start__in=starts)


def anaphors_in(document: Document) -> QuerySet[FoundMention]:
    """Return the mentions that the project's scope asks people to decide."""
    return document.mentions.filter(scope__in=_scopes_of(document.project))


def anaphor_count(project: Project) -> Coalesce:
    """Return the expression that counts the anaphors of one of the project's documents."""
    mentions = FoundMention.objects.filter(document=OuterRef("pk"), scope__in=_scopes_of(project)).order_by()
    return Coalesce(Subquery(mentions.values("document").annotate(count=Count("pk")).values("count")), 0)


def anaphors_among(document: Document, spans: Collection[Span]) -> set[Span]:
    return {
        span for span in starting_at(spans, _mention_spans, document, _scopes_of(document.project)) if span in spans
    }


def _scopes_of(project: Project) -> list[str]:
    return [scope.value for scope in scopes_within(Scope(project.scope))]


@prepared
def _mention_spans(document: Document, scopes: list[str], starts: list[int]) -> QuerySet[FoundMention, Span]:
    mentions = FoundMention.objects.filter(document=document, scope__in=scopes, start__in=starts)
    return mentions.values_list("start", "end")


def is_decided(layer: Layer) -> Exists:
    """Return a filter for rows with a span that is decided in `layer`."""
    return Exists(standing_in(layer).filter(start=OuterRef("start"), end=OuterRef("end"), outcome__in=DECIDED))


def recount(document: Document) -> None:
    """Bring each layer's `decided` up to date with the document's mentions and its project's scope."""
    for layer in document.layers.all():
        Layer.objects.filter(pk=layer.pk).update(decided=anaphors_in(document).filter(is_decided(layer)).count())


def answers_in(layer: Layer, stretch: Span | None = None) -> dict[Span, Answer]:
    """Return the standing answers in text order, all or those that start in `stretch`, without what was on offer."""
    rows = _answer_rows(layer, *(stretch or (0, MAX_CHARACTERS)))
    return {
        (start, end): Answer(
            OUTCOMES[outcome],
            None if key_start is None else Entity((key_start, key_end), label),
            tuple(Anchor.from_json(anchor) for anchor in anchors),
            note=note,
            shown=shown,
            in_run=in_run,
        )
        for start, end, outcome, key_start, key_end, label, anchors, note, shown, in_run in rows
    }


@prepared
def _answer_rows(layer: Layer, start: int, end: int) -> QuerySet[Standing, tuple[Any, ...]]:
    fields = ("entity_start", "entity_end", "label", "anchors", "note", "shown", "in_run")
    rows = Standing.objects.filter(layer=layer, member=0, start__gte=start, start__lt=end).order_by("start", "end")
    return rows.values_list("start", "end", "outcome", *(f"decision__{field}" for field in fields))


def memberships(answers: Mapping[Span, Answer]) -> dict[Span, Span]:
    """Return the entity key of each span that is in an entity.

    What was decided for a span itself comes first, then its use as an anchor, then its being a key.
    """
    keys: dict[Span, Span] = {}
    anchored: dict[Span, Span] = {}
    decided: dict[Span, Span] = {}
    for span, answer in answers.items():
        if answer.entity:
            decided[span] = keys[answer.entity.key] = answer.entity.key
        for anchor in answer.anchors:
            if anchor.entity:
                anchored[anchor.span] = keys[anchor.entity.key] = anchor.entity.key
    linked = {span: key for span, key in (keys | anchored).items() if answers.get(span, OPEN).outcome not in UNLINKED}
    return _with_groups(linked | decided, answers)


def _with_groups(entity_of: dict[Span, Span], answers: Mapping[Span, Answer]) -> dict[Span, Span]:
    """Put split anaphors with the same members in one entity, along with whatever was linked to any of them."""
    groups: dict[frozenset[Span], Span] = {}
    joined: dict[Span, Span] = {}
    for span, answer in answers.items():
        if answer.outcome is Outcome.SPLIT and answer.entity is None:
            members = frozenset(anchor.entity.key for anchor in answer.anchors if anchor.entity)
            own = entity_of.setdefault(span, span)
            joined.setdefault(own, groups.setdefault(members, joined.get(own, own)))
    return {span: joined.get(key, key) for span, key in entity_of.items()}


def names_in(layer: Layer) -> dict[Span, str]:
    """Return the names that people gave to the layer's entities, by key."""
    names = layer.entities.exclude(name="").values_list("start", "end", "name") if layer.pk else ()
    return {(start, end): name for start, end, name in names}


def annotation_of(layer: Layer) -> Annotation:
    return annotation_from(answers_in(layer), names_in(layer))


def annotation_from(answers: Mapping[Span, Answer], names: Mapping[Span, str]) -> Annotation:
    entity_of = memberships(answers)
    chains = defaultdict(list)
    for span in sorted(entity_of):
        chains[entity_of[span]].append(span)
    verdicts = {
        span: Verdict(answer.outcome, _antecedents(span, answer, entity_of), answer.in_run, answer.shown, answer.note)
        for span, answer in answers.items()
        if isinstance(answer.outcome, Outcome)
    }
    labels = {chain[0]: names[key] for key, chain in chains.items() if key in names}
    return Annotation(tuple(tuple(chain) for chain in chains.values()), verdicts, labels)


def _antecedents(span: Span, answer: Answer, entity_of: Mapping[Span, Span]) -> tuple[Span, ...]:
    """Return the anchors. One that has since left the entity chosen gives way to that entity's key."""
    spans = []
    for anchor in answer.anchors:
        key = anchor.entity.key if anchor.entity else None
        if key is None or entity_of.get(anchor.span) == key:
            spans.append(anchor.span)
        elif key != span and entity_of.get(key) == key:
            spans.append(key)
        elif answer.outcome is not Outcome.ENTITY or entity_of.get(anchor.span) == entity_of.get(span):
            spans.append(anchor.span)
    return tuple(spans)
