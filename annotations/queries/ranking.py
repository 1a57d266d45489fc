"""Rank some stored passages for one reviewer, with their own decisions and what other documents taught."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from annotations.answers import Anchor
from annotations.models.decisions import Layer
from annotations.models.documents import Document
from annotations.queries.confirmed import confirmed_for, confirmed_names
from annotations.queries.lexicon import lexicon_for
from resolver.annotation import Outcome
from resolver.mentions import Mention, Scope
from resolver.names import NameLexicon
from resolver.packing import unpack_passage
from resolver.passages import Entity, Passage
from resolver.ranking.options import Confirmed, Option, Ranking
from resolver.ranking.rank import entities_of, mentions_in, rank, spans_of_interest
from resolver.spans import Span

_unpack = lru_cache(maxsize=48)(unpack_passage)


@dataclass(frozen=True)
class Reading:
    """Consecutive passages, and all that is known to one layer about them."""

    layer: Layer
    first: int
    texts: list[str]
    passages: list[Passage]
    mentions: dict[Span, Mention]
    names: NameLexicon
    confirmed: Confirmed
    labels: dict[Span, str]

    @property
    def span(self) -> Span:
        return self.passages[0].span[0], self.passages[-1].span[1]

    @cached_property
    def rankings(self) -> dict[Span, Ranking]:
        scope = Scope(self.layer.document.project.scope)
        return {each.anaphor.span: each for each in rank(self.passages, self.names, self.confirmed, scope)}

    @cached_property
    def entities(self) -> dict[Span, Entity]:
        return entities_of(self.passages, self.confirmed)

    def labelled(self, entity: Entity) -> Entity:
        """Return `entity` under the name that this layer knows it by."""
        label = self.labels.get(entity.key)
        return Entity(entity.key, label) if label and label != entity.label else entity

    def meaning(self, anaphor: Span, option: Option) -> tuple[Outcome, tuple[Anchor, ...]]:
        """Return the answer that taking `option` gives. An entity with no anchor starts at the anaphor."""
        anchors = [
            Anchor(each.anchor, each.anchor_text, self.labelled(each.entity))
            if each.anchor != anaphor
            else Anchor(each.entity.key, each.entity.label, self.labelled(each.entity))
            for each in option.referents
        ]
        outcome = Outcome.SPLIT if len(anchors) > 1 else Outcome.ENTITY if anchors else Outcome.NOTHING
        return outcome, tuple(anchor for anchor in anchors if anchor.span != anaphor)


def read_passages(layer: Layer, first: int, count: int, also: Iterable[Span] = ()) -> Reading:
    """Load up to `count` passages. What the layer says of the spans in `also` is read too."""
    document = layer.document
    stored = document.passages.filter(number__gte=first, number__lt=first + count).order_by("number")
    rows = list(stored.values_list("text", "data"))
    passages = [_unpack(bytes(data)) for _, data in rows]
    mentions = mentions_in(passages)
    confirmed, labels = confirmed_for(layer, spans_of_interest(passages).union(also))
    written = {mention.name for mention in mentions.values() if mention.name}
    by_words = {mention.text: mention for mention in mentions.values() if mention.name}
    names = lexicon_for(document.project, document, written).with_confirmed(
        (by_words.get(words, words), takes) for words, takes in confirmed_names(layer, written)
    )
    return Reading(layer, first, [text for text, _ in rows], passages, mentions, names, confirmed, labels)


def passage_at(document: Document, offset: int) -> int:
    return document.passages.filter(start__lte=offset).order_by("-start").values_list("number", flat=True).first() or 0


def first_choice(layer: Layer, anaphor: Span) -> tuple[Outcome, set[Span]] | None:
    """Return the outcome and the entity keys of the option that ranks first for `anaphor` now."""
    reading = read_passages(layer, passage_at(layer.document, anaphor[0]), 1)
    if anaphor not in reading.rankings:
        return None
    outcome, anchors = reading.meaning(anaphor, reading.rankings[anaphor].options[0])
    return outcome, {anchor.entity.key for anchor in anchors if anchor.entity}
