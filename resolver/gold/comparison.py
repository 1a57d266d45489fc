"""Several people's layers side by side: what each says of each mention, where they differ, and why."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from resolver.core.annotation import Annotation, Outcome
from resolver.core.spans import Span
from resolver.gold.alignment import align
from resolver.gold.answers import LINKING, Answer, EntityId, answer_from, differ, is_entity
from resolver.gold.chains import Chains
from resolver.gold.document_text import DocumentText
from resolver.gold.same_heads import common_spans, with_spans


class Comparison:
    """A mention has the same span in all of `layers` and in `curation`. Layers are known by their place.

    Where spans with one head differ, the curator's is kept, else that of the first layer.
    """

    def __init__(self, source: DocumentText, layers: Sequence[Annotation], curation: Annotation | None = None) -> None:
        given = [curation or Annotation(), *layers]
        renamings = common_spans(source, given)
        self.source = source
        self.renamings = renamings[1:]
        """For each layer, its own spans that stand for another span here."""
        self.curation, *self.layers = map(with_spans, given, renamings, strict=True)
        self.items: dict[Span, list[int]] = {}
        """For each anaphor, quotation or unsure mention that somebody decided, all who did."""
        for number, layer in enumerate(self.layers):
            for span, verdict in layer.verdicts.items():
                if verdict.outcome in (Outcome.UNSURE, Outcome.SPEAKER) or source.in_scope(span):
                    self.items.setdefault(span, []).append(number)

    @cached_property
    def chains(self) -> list[Chains]:
        return [Chains(self.source, layer) for layer in self.layers]

    @cached_property
    def entities(self) -> list[dict[Span, EntityId]]:
        """For each layer, the entity of each mention that is in a chain."""
        return [
            {span: ids[row] for span, row in chains.places.items()}
            for chains, ids in zip(self.chains, align(self.chains), strict=True)
        ]

    @cached_property
    def answers(self) -> dict[Span, dict[int, Answer]]:
        """For every mention that somebody has, anchors too, the answer of each who has it."""
        answers: dict[Span, dict[int, Answer]] = {}
        for number, (layer, entities) in enumerate(zip(self.layers, self.entities, strict=True)):
            for span, entity in entities.items():
                answers.setdefault(span, {})[number] = entity
            for span, verdict in layer.verdicts.items():
                if verdict.outcome not in LINKING or span not in entities:
                    answer = None if verdict.outcome in LINKING else answer_from(verdict, entities.get)
                    answers.setdefault(span, {})[number] = verdict.outcome if answer is None else answer
        return answers

    def sure_answers(self, span: Span) -> dict[int, Answer]:
        return {layer: answer for layer, answer in self.answers.get(span, {}).items() if answer is not Outcome.UNSURE}

    def entities_of(self, span: Span) -> set[EntityId]:
        return {entities[span] for entities in self.entities if span in entities}

    @cached_property
    def contested(self) -> set[Span]:
        """The mentions on which people differ, whether they decided them or only used them as anchors."""
        return {
            span
            for span, answers in self.answers.items()
            if len(answers) > 1 and (differ(self.sure_answers(span).values()) or len(self.entities_of(span)) > 1)
        }

    def agreed_entity(self, span: Span) -> EntityId | None:
        """Return the entity of a mention that nobody contests, and that hangs on none that is contested."""
        return None if span in self.contested or span in self.leaders else next(iter(self.entities_of(span)), None)

    @cached_property
    def leaders(self) -> dict[Span, Span]:
        """For each mention that hangs on a contested one, that one. Everybody who has the mention has them together."""
        leaders: dict[Span, Span] = {}
        for span in sorted(self.answers if self.contested else ()):
            answers = self.answers[span]
            for leader in self._possible_leaders(span, leaders):
                if (
                    (leader in self.contested or leader in leaders)
                    and all(is_entity(each) and self.answers[leader].get(who) == each for who, each in answers.items())
                    and cause_of(leader, leaders) != span
                ):
                    leaders[span] = leader
                    break
        return leaders

    def _possible_leaders(self, span: Span, leaders: Mapping[Span, Span]) -> Iterator[Span]:
        """Yield the anchor that everybody gave it, then the title of an entity that not everybody believes in."""
        layers = [self.chains[number] for number in self.answers[span]]
        given = {layer.anchor_of(span) for layer in layers}
        if None not in given and (span in self.contested or self.source.pronoun(span)):
            anchors = {each for each in given if each}
            for alike in (anchors, {cause_of(each, leaders) for each in anchors}):
                yield from alike if len(alike) == 1 else ()
        for number, layer in zip(self.answers[span], layers, strict=True):
            title = layer.title_for(span)
            if title in self.contested and self.answers[title].keys() - self._believers[self.entities[number][span]]:
                yield title

    @cached_property
    def _believers(self) -> dict[EntityId, set[int]]:
        believers = defaultdict(set)
        for number, entities in enumerate(self.entities):
            for entity in entities.values():
                believers[entity].add(number)
        return believers

    @cached_property
    def measured(self) -> dict[Span, dict[int, Answer]]:
        """The sure answers that agreement counts: those for anaphors, and for any other mention that is contested.

        A contested phrase is left out if anaphors hang on it, since they count the same difference.
        """
        measured = {}
        for span, deciders in self.items.items():
            answers = self.sure_answers(span)
            if any(self.layers[number].verdicts[span].outcome is Outcome.SPEAKER for number in deciders):
                continue
            measured[span] = answers if span in self.contested else {n: answers[n] for n in deciders if n in answers}
        counted = {cause_of(span, self.leaders) for span in self.contested.intersection(self.items)}
        others = self.contested.difference(self.items, self.leaders, counted)
        return measured | {span: self.sure_answers(span) for span in others}


def cause_of(span: Span, leaders: Mapping[Span, Span]) -> Span:
    """Return the mention at the end of the way from `span` to its leader, and on to that one's."""
    while span in leaders:
        span = leaders[span]
    return span
