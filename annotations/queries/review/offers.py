"""The options that a reviewer is offered for one anaphor."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from annotations.core.answers import Meaning, meaning
from annotations.db.keystroke import proposals_within
from annotations.models.proposals import IMPORTED
from annotations.queries.review.hiding import is_hidden
from annotations.queries.review.ranking import Stretch
from resolver.core.annotation import Outcome, outcome_with
from resolver.core.entities import Anchor, Entity, entities_in, group_label
from resolver.core.mentions import Kind, may_speak
from resolver.core.spans import Span
from resolver.gold.statements import in_words
from resolver.ranking.options import MOST_OPTIONS, Ranking
from resolver.resolvers.registry import COMBINED

_MOST_LOOKED_AT = 60


@dataclass(frozen=True, slots=True)
class Opinion:
    person: str
    note: str
    answer: Annotated[str, "Their whole answer, where the option does not show all of it."] = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """An answer that one key gives. An entity with no anchor is a new one."""

    outcome: Outcome
    anchors: tuple[Anchor, ...] = ()
    confidence: float | None = None
    resolvers: tuple[str, ...] = ()
    opinions: Annotated[tuple[Opinion, ...], "In curation, the people who answered thus."] = ()
    also: Annotated[str, "In curation, what else taking it would settle."] = ""

    @property
    def meaning(self) -> Meaning:
        return meaning(self.outcome, self.anchors)


def ranked_offers(stretch: Stretch, ranking: Ranking) -> list[Offer]:
    anaphor = ranking.anaphor.span
    return joined(
        [
            Offer(*stretch.answer_for(anaphor, option), round(option.confidence, 3), option.resolvers)
            for option in ranking.options
        ]
    )


def joined(offers: Sequence[Offer]) -> list[Offer]:
    """Make one offer of those that mean the same, in the place of the first."""
    by_meaning: dict[object, Offer] = {}
    for offer in offers:
        if (first := by_meaning.setdefault(offer.meaning, offer)) is not offer:
            by_meaning[offer.meaning] = replace(
                first,
                confidence=offer.confidence if first.confidence is None else first.confidence,
                resolvers=first.resolvers + offer.resolvers,
                opinions=first.opinions + offer.opinions,
            )
    return list(by_meaning.values())


def proposed_words(stretch: Stretch, ranking: Ranking) -> dict[str, list[str]]:
    """Return the words that each resolver proposes as the antecedent: none if it abstains."""
    return {
        resolver: [_who(stretch, span) for span in proposal.antecedents if span in stretch.mentions]
        for resolver, proposal in ranking.proposals.items()
        if resolver != COMBINED
    }


def _who(stretch: Stretch, antecedent: Span) -> str:
    """A pronoun says nothing by itself, so give the entity on its label too."""
    mention = stretch.mentions[antecedent]
    if mention.kind is not Kind.PRONOUN or is_hidden(
        stretch.layer.document.project, stretch.layer.document, antecedent
    ):
        return mention.text
    ranking, entity = stretch.rankings.get(antecedent), stretch.known.entity_of(antecedent)
    if ranking and not entity:
        return in_words(mention.text, group_label(entities_in(stretch.answer_for(antecedent, ranking.options[0])[1])))
    entity = entity or stretch.entities.get(antecedent)
    return in_words(mention.text, entity.label if entity else "")


def imported_offers(stretch: Stretch) -> dict[Span, list[Offer]]:
    """Return what other systems proposed in files that were imported for review."""
    stored = proposals_within(stretch.layer.document_id, IMPORTED, *stretch.span)
    rows = [(row.span, row.resolver, [tuple(span) for span in row.antecedents]) for row in stored]
    offers: dict[Span, list[Offer]] = defaultdict(list)
    wording = stretch.known.wording
    stretch.known.load(span for _, _, antecedents in rows for span in antecedents)
    for anaphor, system, antecedents in rows:
        anchors = tuple(
            Anchor(
                span, wording.of(span), stretch.known.now(stretch.entities.get(span, Entity(span, wording.of(span))))
            )
            for span in antecedents
            if span != anaphor
        )
        offers[anaphor].append(Offer(outcome_with(anchors or antecedents), anchors, resolvers=(system,)))
    return offers


class Neighbours:
    """Offers that give nothing away: the entities around a span, in text order."""

    def __init__(self, stretch: Stretch, entity_of: Callable[[Span], Entity]) -> None:
        self._stretch, self._entity_of = stretch, entity_of
        phrases = {span for span, mention in stretch.mentions.items() if mention.kind in (Kind.NAME, Kind.NOUN)}
        links = (each for passage in stretch.passages for each in passage.links.items())
        other_cuts = {span for span, link in links if link.anchor.span != span}  # Hobbs's and SAGA3's, such as "wife"
        self._phrases = sorted(phrases - other_cuts - stretch.confirmed.unlinked)
        self._people = [span for span in self._phrases if may_speak(stretch.mentions[span])]

    def offers(self, anaphor: Span, ranked: Sequence[Offer] = (), people: bool = False) -> list[Offer]:
        """Return the entities of `ranked` among the nearest others, each by its nearest mention."""
        phrases = self._people if people else self._phrases
        place = bisect_left(phrases, anaphor)
        nearest: dict[str, Anchor] = {}
        for span in reversed(phrases[max(0, place - _MOST_LOOKED_AT) : place]):
            entity = self._entity_of(span)
            nearest.setdefault(entity.id, Anchor(span, self._stretch.mentions[span].text, entity))
        likely = {
            anchor.entity.id: nearest.get(anchor.entity.id) or replace(anchor, entity=self._entity_of(anchor.span))
            for offer in ranked
            for anchor in offer.anchors
            if anchor.entity and anchor.span in self._stretch.mentions
        }
        anchors = list((likely | nearest).values())[:MOST_OPTIONS]
        return joined([Offer(Outcome.ENTITY, (anchor,)) for anchor in sorted(anchors, key=lambda each: each.span)])
