"""A curator decides only a few items, so their chains are fragments. This finds the entity that each belongs to."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field

from resolver.annotation import Outcome
from resolver.metrics.alignment import Answer, is_entity
from resolver.metrics.comparison import Comparison
from resolver.spans import Span


@dataclass(frozen=True, slots=True)
class Rulings:
    """The entity of each mention in the curator's chains, and the annotators' entities that those chains join."""

    answers: dict[Span, Answer] = field(default_factory=dict)
    joins: dict[Answer, Answer] = field(default_factory=dict)

    def entity(self, answer: Answer) -> Answer:
        while answer in self.joins:
            answer = self.joins[answer]
        return answer

    def join(self, one: Answer, other: Answer) -> None:
        if self.entity(one) != self.entity(other):
            self.joins[self.entity(other)] = self.entity(one)


def place_rulings(comparison: Comparison, settled: Set[Span]) -> Rulings:
    """Place the curator's chains, leaving out the decisions that are not in `settled`.

    A chain belongs to every entity in which nobody contests one of its anchors, and so joins them. If all its
    anchors are contested, it belongs to the entity that it is most like.
    """
    curation, uncontested, rulings = comparison.curation, comparison.uncontested, Rulings()
    mentions: dict[Answer, set[Span]] = defaultdict(set)
    for answers in comparison.answers if curation.chains else ():
        for span, answer in answers.items():
            if is_entity(answer):
                mentions[answer].add(span)
    firsts = {min(spans) for spans in mentions.values()}
    for number, whole in enumerate(curation.chains):
        if settled.isdisjoint(whole) and any(span in curation.verdicts for span in whole):
            continue
        chain = [span for span in whole if span in settled or span not in curation.verdicts]
        anchors = [span for span in chain if span not in settled or _introduces(comparison, span, firsts)]
        entities = [uncontested[span] for span in anchors if uncontested.get(span) in mentions]
        if not entities:
            rivals = [each[span] for span in anchors for each in comparison.answers if each.get(span) in mentions]
            entities = [max(rivals, key=lambda rival: _likeness(chain, mentions[rival]), default=~number)]
        for entity in entities:
            rulings.join(entities[0], entity)
        rulings.answers.update(dict.fromkeys(chain, entities[0]))
    for span in sorted(settled & rulings.answers.keys()):
        if curation.verdicts[span].outcome is Outcome.SPLIT:
            members = (rulings.answers.get(each) for each in curation.verdicts[span].antecedents)
            rulings.join(frozenset(each for each in members if isinstance(each, int)), rulings.answers[span])
    return rulings


def _introduces(comparison: Comparison, span: Span, firsts: Set[Span]) -> bool:
    """Tell whether a decided mention stands for its whole entity, as the first name in a chain does."""
    verdict = comparison.curation.verdicts[span]
    return span in firsts and not (verdict.antecedents and comparison.source.pronoun(span))


def _likeness(chain: list[Span], mentions: Set[Span]) -> tuple[int, int]:
    return sum(span in mentions for span in chain), -len(mentions)
