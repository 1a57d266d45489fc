"""Some passages as the review screen shows them to one reviewer."""

from bisect import bisect_right
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Annotated

from annotations.core.answers import DECIDED, Answer, Mark
from annotations.models.decisions import Layer
from annotations.queries.gold.curation import Curation
from annotations.queries.projects.anaphors import anaphor_chances
from annotations.queries.review.hiding import is_hidden
from annotations.queries.review.offers import (
    Neighbours,
    Offer,
    imported_offers,
    joined,
    proposed_words,
    ranked_offers,
)
from annotations.queries.review.ranking import Stretch, read_from, read_passages
from annotations.queries.review.speakers import Speakers, as_speakers
from resolver.core.annotation import Outcome
from resolver.core.entities import Anchor, Entity
from resolver.core.language import NOT_ENGLISH
from resolver.core.mentions import Kind
from resolver.core.spans import Span
from resolver.ranking.options import MOST_OPTIONS, SURE

MOST_PASSAGES = 8
MOST_ITEMS = 200


@dataclass(frozen=True, slots=True)
class Decided:
    outcome: Outcome | Mark
    entity: Entity | None
    anchors: tuple[Anchor, ...]
    note: str


@dataclass(frozen=True, slots=True)
class Item:
    """An anaphor in the project's scope, or any other span that the layer has decided or added."""

    span: Span
    decision: Decided | None
    open: Annotated[bool, "Whether it still needs this reviewer."]
    options: Annotated[list[Offer], "Best first, or in text order where proposals are hidden."]
    proposals: Annotated[dict[str, list[str]], "Each resolver's antecedents."] = field(default_factory=dict)
    sure: Annotated[bool, "Whether a run may confirm its first option."] = False
    hidden: bool = False
    counts: Annotated[bool, "Whether it counts towards the document's progress."] = True
    dispute: Annotated[str, "In curation: disputed, unsure, reopened or settled."] = ""
    quotations: Annotated[tuple[Span, ...], "For a turn of speech, all its quotations; the item is the first."] = ()


@dataclass(frozen=True, slots=True)
class KnownMention:
    span: Span
    entity: Entity
    confirmed: bool
    pronoun: bool


@dataclass(frozen=True, slots=True)
class Replacement:
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class PassageView:
    number: int
    span: Span
    text: str
    paragraphs: list[int]
    sentences: list[Span]
    items: list[Item] = field(default_factory=list)
    mentions: list[KnownMention] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)
    turns: Annotated[list[Item], "The turns of speech that start here. None needs a decision."] = field(
        default_factory=list
    )
    warning: Annotated[str, "A message, if the document is not in English."] = ""


def passage_views(layer: Layer, first: int, count: int) -> list[PassageView]:
    return _Screen(read_passages(layer, first, count)).views()


def items_from(layer: Layer, at: int, count: int) -> tuple[list[Item], list[Item]]:
    """Return about `count` items from an offset on, and the turns of speech among them, ranked as of now."""
    screen = _Screen(read_from(layer, at, count))
    return screen.items(at), screen.turns()


def items_in(stretch: Stretch, start: int) -> list[Item]:
    return _Screen(stretch).items(start)


def _shown_entity(stretch: Stretch, hidden: Set[Span], span: Span) -> Entity:
    """A hidden anaphor stands alone until it is decided, so that its entity does not show through other options."""
    proposed = None if span in hidden else stretch.entities.get(span)
    return stretch.known.entity_of(span) or stretch.known.now(proposed or Entity(span, stretch.mentions[span].text))


class _Screen:
    def __init__(self, stretch: Stretch) -> None:
        self._stretch, self._answers = stretch, stretch.answers
        self._document = stretch.layer.document
        self._speakers = Speakers(stretch)
        self._imported = imported_offers(stretch)
        self._curation = Curation(stretch) if stretch.layer.is_curation else None
        project = self._document.project
        hides = project.hidden_share and not self._curation
        self._hidden = {span for span in stretch.rankings if hides and is_hidden(project, self._document, span)}
        # A method here would make a cycle, which keeps every unpacked passage until the collector's next full run.
        self._entity_of = partial(_shown_entity, stretch, self._hidden)

    def views(self) -> list[PassageView]:
        stretch = self._stretch
        warning = "" if all(passage.is_english for passage in stretch.passages) else NOT_ENGLISH
        views = [
            PassageView(number, passage.span, text, passage.paragraphs, passage.sentences, warning=warning)
            for number, (passage, text) in enumerate(zip(stretch.passages, stretch.texts, strict=True), stretch.first)
        ]
        starts = [view.span[0] for view in views]
        for item in self.items():
            views[bisect_right(starts, item.span[0]) - 1].items.append(item)
        for item in self.turns():
            views[bisect_right(starts, item.span[0]) - 1].turns.append(item)
        found = {question.anaphor.span for passage in stretch.passages for question in passage.questions}
        for span in sorted(found.union(stretch.known.load_within(stretch.span))):
            if known := self._known(span):
                views[bisect_right(starts, span[0]) - 1].mentions.append(known)
        return views

    def items(self, start: int = 0) -> list[Item]:
        spans = {span for span, answer in self._answers.items() if answer.outcome not in (Mark.ANCHOR, Outcome.SPEAKER)}
        spans = spans.union(self._anaphors, self._curation.spans if self._curation else ())
        return [self._item(span) for span in sorted(spans, key=lambda span: (span[0], -span[1])) if span[0] >= start]

    def turns(self) -> list[Item]:
        """Those that are disputed are among a curator's items instead."""
        spans = self._speakers.spans.difference(self._curation.spans if self._curation else ())
        return [self._item(span) for span in sorted(spans)]

    @cached_property
    def _anaphors(self) -> Mapping[Span, float]:
        """The whole scope is ranked, but a project may ask only about some types, or not about singletons."""
        project, ranked = self._document.project, self._stretch.rankings.keys()
        is_narrowed = project.entity_types or not project.singletons
        return anaphor_chances(self._document, ranked) if is_narrowed else dict.fromkeys(ranked, 1.0)

    def _known(self, span: Span) -> KnownMention | None:
        mention, entity = self._stretch.mentions.get(span), self._stretch.known.entity_of(span)
        is_pronoun = bool(mention and mention.kind is Kind.PRONOUN)
        if entity:
            return KnownMention(span, entity, True, is_pronoun)
        if mention and span not in self._stretch.confirmed.unlinked:
            return KnownMention(span, self._entity_of(span), False, is_pronoun)
        return None

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._stretch, self._entity_of)

    def _item(self, span: Span) -> Item:
        answer, ranking = self._answers.get(span), self._stretch.rankings.get(span)
        decision = self._decided(answer) if answer and answer.outcome != Mark.ANCHOR else None
        is_open = decision is None or decision.outcome not in DECIDED
        ranked = ranked_offers(self._stretch, ranking) if ranking else []
        if quotations := self._speakers.quotations_at(span):
            item = self._turn(span, decision, quotations)
        elif ranking is None:
            item = Item(span, decision, is_open, self._neighbours.offers(span))
        elif span in self._hidden:
            item = Item(span, decision, is_open, self._neighbours.offers(span, ranked), hidden=True)
        else:
            others = self._imported.get(span, [])
            options = joined([*ranked[: max(1, MOST_OPTIONS - len(others))], *others])[:MOST_OPTIONS]
            chance = ranking.options[0].confidence * self._anaphors.get(span, 1.0)
            sure = chance >= SURE and all(o.meaning == ranked[0].meaning for o in others)
            item = Item(span, decision, is_open, options, proposed_words(self._stretch, ranking), sure)
        item = item if span in self._anaphors else replace(item, counts=False)
        return self._curated(item, self._curation) if self._curation else item

    def _turn(self, span: Span, decision: Decided | None, quotations: tuple[Span, ...]) -> Item:
        """Where any proposal is hidden, so is the speaker, who would give away "I" and the "he" of "he said"."""
        proposed = self._speakers.proposed(span)
        hides = bool(self._document.project.hidden_share and not self._curation)
        nearby = as_speakers(self._neighbours.offers(span, proposed, people=True))
        options = nearby if hides else joined([*proposed, *reversed(nearby)])[:MOST_OPTIONS]
        sure = not hides and any((each.confidence or 0) >= SURE for each in proposed)
        return Item(span, decision, False, options, sure=sure, hidden=hides, counts=False, quotations=quotations)

    def _curated(self, item: Item, curation: Curation) -> Item:
        """Open to a curator are disputes and mentions that they added. People's answers go before the machine's."""
        state = curation.state(item.span)
        agreed = None if state or item.decision else curation.agreed(item.span)
        return replace(
            item,
            decision=self._decided(agreed) if agreed else item.decision,
            open=curation.is_open(item.span) or (item.open and item.decision is not None),
            options=curation.offers(item.span, item.options)[:MOST_OPTIONS],
            sure=False,
            counts=bool(state),
            dispute=state,
        )

    def _decided(self, answer: Answer) -> Decided:
        now = answer.with_entities(self._stretch.known.now)
        return Decided(now.outcome, now.entity, now.anchors, now.note)
