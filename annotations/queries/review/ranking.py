"""Rank some stored passages for one reviewer, with their own decisions and what other documents taught."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from annotations.core.answers import Answer, Meaning, meaning
from annotations.db.keystroke import passages_from, passages_holding
from annotations.models.decisions import Layer
from annotations.models.documents import Document
from annotations.queries.lexicon.names import lexicon_for
from annotations.queries.review.confirmed import Confirmations, confirmed_names
from annotations.queries.review.layers import answers_at, answers_in
from resolver.core.annotation import Outcome, outcome_with
from resolver.core.entities import Anchor, Entity
from resolver.core.mentions import Kind, Mention, Scope
from resolver.core.spans import Span
from resolver.names import NameLexicon
from resolver.ranking.options import Confirmed, Option, Ranking
from resolver.ranking.packing import PackedPassage
from resolver.ranking.passages import Passage, SpokenTurn
from resolver.ranking.rank import entities_of, mentions_in, rank_with, ranker_for, witnesses_in
from resolver.ranking.ranker import Ranker

_LEAD_IN = 250
"""Characters that are ranked before those asked for, because each ranking builds on the ones before it."""


@dataclass(frozen=True)
class Stretch:
    """Consecutive passages, and all that is known to one layer about them."""

    layer: Layer
    span: Span
    first: int
    texts: list[str]
    passages: list[Passage]
    mentions: dict[Span, Mention]
    names: NameLexicon
    answers: dict[Span, Answer]
    confirmed: Confirmed
    known: Confirmations
    asked_from: int = 0
    """What is decided before this offset has no ranking."""

    @cached_property
    def _ranked(self) -> tuple[Ranker, dict[Span, Ranking]]:
        ranker, scope = ranker_for(self.passages, self.names, self.confirmed), Scope(self.layer.document.project.scope)
        return ranker, {each.anaphor.span: each for each in rank_with(ranker, self.passages, scope, self.asked_from)}

    @property
    def rankings(self) -> dict[Span, Ranking]:
        return self._ranked[1]

    def speaker_options(self, turn: SpokenTurn) -> list[Option]:
        return self._ranked[0].speaker_options(turn)

    @cached_property
    def entities(self) -> dict[Span, Entity]:
        return entities_of(self.passages, self.mentions, self.confirmed)

    def as_it_stands(self, anchor: Anchor) -> Anchor:
        """Return an anchor with its entity as this layer has it. One that was removed gives way to the entity's key."""
        if anchor.entity is None:
            return anchor
        entity = self.known.now(anchor.entity)
        if anchor.span in self.confirmed.unlinked:
            return Anchor(entity.key, entity.label, entity)
        return Anchor(anchor.span, anchor.text, entity)

    def answer_for(self, anaphor: Span, option: Option) -> tuple[Outcome, tuple[Anchor, ...]]:
        """Return the answer that taking `option` gives. An entity with no anchor starts at the anaphor."""
        if option.anchors and option.anchors[0].entity is None:
            return Outcome.CLAUSE, option.anchors
        anchors = [
            Anchor(each.entity.key, each.entity.label, each.entity) if each.entity and each.span == anaphor else each
            for each in option.anchors
        ]
        earlier = (self.as_it_stands(anchor) for anchor in anchors if anchor.span != anaphor)
        return outcome_with(anchors), tuple(anchor for anchor in earlier if anchor.span != anaphor)


def read_passages(layer: Layer, first: int, count: int) -> Stretch:
    return read_stretch(layer, first, *load_passages(layer.document, first, count), (0, layer.document.length))


def read_from(layer: Layer, offset: int, anaphors: int) -> Stretch:
    """Read only as far as some anaphors from `offset` on. Ranking is most of the work of a keystroke."""
    document = layer.document
    first, scope = passage_at(document, offset), Scope(document.project.scope)
    texts, stored, starts = list[str](), list[PackedPassage](), list[int]()
    for text, data in passages_from(document.pk, first, 2):
        if len(starts) <= anaphors:
            texts.append(text)
            stored.append(PackedPassage(data))
            starts += (each.span[0] for each in islice(stored[-1].anaphors(offset, scope), anaphors + 1))
    bounds = offset - _LEAD_IN, max(offset + 1, starts[anaphors] if len(starts) > anaphors else document.length)
    return replace(read_stretch(layer, first, texts, stored, bounds), asked_from=offset)


def read_stretch(layer: Layer, first: int, texts: list[str], stored: list[PackedPassage], bounds: Span) -> Stretch:
    project = layer.document.project
    # Hidden anaphors are offered the noun phrases before them.
    phrases = 0 if project.hidden_share else bounds[0]
    passages = [each.part(bounds, Scope(project.scope), phrases) for each in stored]
    mentions = mentions_in(passages)
    span = (passages[0].span[0], passages[-1].span[1]) if passages else (0, 0)
    answers = answers_in(layer, span)
    known = Confirmations(layer)
    confirmed = _confirmed(known, passages, mentions, answers)
    written = {name for mention in mentions.values() if mention.name for name in (mention.name, *mention.full_names)}
    by_words = {mention.text: mention for mention in mentions.values() if mention.name}
    names = lexicon_for(project, layer.document, written).with_confirmed(
        (by_words.get(words, words), takes) for words, takes in confirmed_names(layer, written)
    )
    return Stretch(layer, span, first, texts, passages, mentions, names, answers, confirmed, known)


def _confirmed(
    known: Confirmations, passages: list[Passage], mentions: dict[Span, Mention], answers: dict[Span, Answer]
) -> Confirmed:
    """Gather what ranking must know of the layer."""
    found = {link.entity.key: link.entity for passage in passages for link in passage.links.values()}
    witnesses = witnesses_in(passages)
    spans = {*mentions, *found, *answers, *witnesses}
    alone = (Entity(span, "") for span in spans)
    known.load(_anchored(answers), [*alone, *_chosen(answers)])
    placed = {span: known.entity_of(span) for span in spans if known.mention(span)}
    pronouns = {span for span in placed if span in mentions and mentions[span].kind is Kind.PRONOUN}
    pronouns |= witnesses & placed.keys()
    elsewhere = {span for span in pronouns if placed[span]} | (witnesses - mentions.keys())
    earlier = answers_at(known.layer, elsewhere - answers.keys())
    known.load(_anchored(earlier), _chosen(earlier))
    answers = earlier | answers

    def anchor(span: Span, entity: Entity) -> Anchor:
        """A pronoun is there through its anchor or, if that has left, through the entity's key."""
        if span not in pronouns:
            return Anchor(span, entity.label, entity)
        for each in answers[span].anchors if span in answers else ():
            if known.entity_of(each.span) == entity:
                return Anchor(each.span, each.text, entity)
        return Anchor(entity.key, entity.label, entity)

    entities = {span: entity for span, entity in placed.items() if entity}
    successors = entities | {key: known.now(entity) for key, entity in found.items()}
    rows = (known.row(entity.id) for entity in (*entities.values(), *successors.values()))
    return Confirmed(
        anchors={span: anchor(span, entity) for span, entity in entities.items()},
        unlinked=placed.keys() - entities.keys(),
        takes={row.span: frozenset(row.takes) for row in rows if row and row.takes},
        groups={span: each.with_entities(known.now).anchors for span, each in answers.items() if each.members},
        successors=successors,
        speakers={
            span: each.with_entities(known.now).anchors[0]
            for span, each in answers.items()
            if each.outcome is Outcome.SPEAKER and each.anchors
        },
    )


def _anchored(answers: dict[Span, Answer]) -> list[Span]:
    return [anchor.span for answer in answers.values() for anchor in answer.anchors]


def _chosen(answers: dict[Span, Answer]) -> set[Entity]:
    return {entity for answer in answers.values() for entity in answer.entities}


def load_passages(document: Document, first: int, count: int) -> tuple[list[str], list[PackedPassage]]:
    rows = passages_from(document.pk, first, count)
    return [text for text, _ in rows], [PackedPassage(data) for _, data in rows]


def passage_at(document: Document, offset: int) -> int:
    return next((each.number for each in passages_holding(document.pk, offset)), 0)


def first_choice(layer: Layer, anaphor: Span) -> Meaning | None:
    """Return the meaning of the option that ranks first for `anaphor` now."""
    stretch = read_from(layer, anaphor[0], 1)
    if anaphor not in stretch.rankings:
        return None
    return meaning(*stretch.answer_for(anaphor, stretch.rankings[anaphor].options[0]))
