"""Put every name and noun phrase of a document into an entity.

A name goes to the entity of its aliases, however long it was away. Any other mention joins one entity, so no
single link can fuse two named ones.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from resolver import neural
from resolver.mentions import Kind, Mention
from resolver.passages import Entity, Link, Question
from resolver.proposals import Candidate
from resolver.ranking.aliases import group_names
from resolver.ranking.weights import Weights
from resolver.spans import Span

_NAMED_LATER = 2.0
"""The log odds given to the first noun phrase of an entity that a pronoun opened."""


@dataclass(slots=True, eq=False)
class _Group:
    key: Mention
    name: str = ""
    absorbed_by: "_Group | None" = None
    """The named entity that this turned out to be. Named entities are never absorbed."""

    @property
    def whole(self) -> "_Group":
        return self.absorbed_by or self


def link_phrases(questions: Sequence[Question], weights: Weights) -> dict[Span, Link]:
    """Return a link for each name and noun phrase, and give pronouns that open an entity a later candidate."""
    grouping = _Grouping(group_names(questions))
    shares = [grouping.add(question) for question in questions]
    links = {}
    for question, share in zip(questions, shares, strict=True):
        mention = question.anaphor
        if mention.kind is not Kind.PRONOUN:
            group = grouping.groups[mention.span].whole
            confidence = weights.phrase_confidence(mention, share, group.key, group.name)
            links[mention.span] = Link(Entity(group.key.span, group.name or group.key.text), mention, confidence)
    return links


class _Grouping:
    def __init__(self, aliases: dict[str, str]) -> None:
        self.groups: dict[Span, _Group] = {}
        self._aliases = aliases
        self._named: dict[str, _Group] = {}
        self._by_head: dict[Span, _Group] = {}
        self._openers: dict[_Group, Question] = {}

    def add(self, question: Question) -> float:
        """Put the mention into an entity, and return the model's probability for that."""
        mention = question.anaphor
        totals, none = _totals(question, self.groups)
        best = max(totals, key=totals.__getitem__, default=None)
        if mention.name:
            name = self._aliases[mention.name]
            group = self._named.setdefault(name, _Group(mention, name))
            if best and not best.name and totals[best] > (0.5 if mention is group.key else 0.9):
                best.absorbed_by = group
                totals[group] += totals[best]
            totals[group] += none
        elif mention.head in self._by_head:
            group = self._by_head[mention.head].whole
        elif best and totals[best] > none:
            group = best
        else:
            group = _Group(mention)
            totals[group] = none
            if mention.kind is Kind.PRONOUN:
                self._openers[group] = question
        self.groups[mention.span] = self._by_head[mention.head] = group
        if best in self._openers and best.whole is group and mention.kind is not Kind.PRONOUN:
            best.key = mention
            _offer_later(self._openers.pop(best), mention)
        return totals[group]


def _offer_later(pronoun: Question, phrase: Mention) -> None:
    candidates = pronoun.candidates["neural"]
    if all(each.mention is not phrase for each in candidates):
        candidates.append(Candidate(phrase, _NAMED_LATER))


def _totals(question: Question, groups: dict[Span, _Group]) -> tuple[dict[_Group, float], float]:
    """Return the model's probability for each entity so far, and for none."""
    candidates = question.candidates["neural"]
    chances, none = neural.chances(candidates)
    totals: dict[_Group, float] = defaultdict(float)
    for (mention, _), chance in zip(candidates, chances, strict=True):
        if mention.span in groups:
            totals[groups[mention.span].whole] += chance
        else:
            none += chance
    return totals, none
