"""Put every name and noun phrase of a document into an entity.

A name goes to the entity of its aliases, however long it was away. Any other mention joins one entity, so no
single link can fuse two named ones.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from resolver.core.entities import Entity
from resolver.core.mentions import Kind, Mention, Role, Scope
from resolver.core.spans import Span
from resolver.ranking.aliases import group_names
from resolver.ranking.passages import Link, Question
from resolver.ranking.weights import Weights
from resolver.resolvers import neural
from resolver.resolvers.proposals import Candidate

_SURE_ENOUGH = 0.7
"""For a description to join an entity. Left alone it is still a right label; wrongly joined it is not."""
_LIKELY = 0.5
"""Enough for one link to join a thing, or a description that repeats its entity's noun."""
_SPEAKER_TRUST = 0.8
"""The model is surer of "I" and "you" than it should be."""
_NAMED_LATER = 2.0
"""The log odds given to the first noun phrase of an entity that a pronoun opened."""


@dataclass(slots=True, eq=False)
class _Group:
    key: Mention
    name: str = ""
    absorbed_by: _Group | None = None
    """The named entity that this turned out to be. Named entities are never absorbed."""
    trust: float = 1.0
    """The probability of the link that absorbed it."""

    @property
    def whole(self) -> _Group:
        return self.absorbed_by or self


def link_phrases(
    questions: Sequence[Question], weights: Weights, members: Mapping[str, str] | None = None
) -> dict[Span, Link]:
    """Return a link for each name and noun phrase, and give pronouns that open an entity a later candidate."""
    grouping = _Grouping(group_names(questions, members or {}))
    for question in questions:
        grouping.add(question)
    pronouns: dict[_Group, Counter[str]] = defaultdict(Counter)
    for question in questions:
        if question.anaphor.scope is Scope.THIRD_PERSON:
            pronouns[grouping.groups[question.anaphor.span].whole].update(question.anaphor.takes)
    usual_sets = {group: _usual_set(counts) for group, counts in pronouns.items()}
    links = {}
    for question in questions:
        mention = question.anaphor
        if mention.kind is not Kind.PRONOUN:
            own = grouping.groups[mention.span]
            group = own.whole
            confidence = weights.phrase_confidence(
                mention, grouping.trust[mention.span] * own.trust, group.key, group.name
            )
            links[mention.span] = Link(
                Entity(group.key.span, group.name or group.key.text), mention, confidence, usual_sets.get(group, "")
            )
    # Hobbs and SAGA3 cut some phrases otherwise, as "the book" from "the book that she read".
    by_head = {link.anchor.head: link for link in links.values()}
    others = (mention for question in questions for found in question.candidates.values() for mention, _ in found)
    return {each.span: by_head[each.head] for each in others if each.head in by_head} | links


def _usual_set(counts: Counter[str]) -> str:
    ((commonest, count),) = counts.most_common(1)
    return commonest if count >= 2 + 2 * (counts.total() - count) else ""


class _Grouping:
    def __init__(self, aliases: dict[str, str]) -> None:
        self.groups: dict[Span, _Group] = {}
        self.trust: dict[Span, float] = {}
        """The probability of all the links that put each mention in its group."""
        self._aliases = aliases
        self._named: dict[str, _Group] = {}
        self._person_ending_at: dict[int, Mention] = {}
        self._subjects: dict[Span, _Group] = {}
        """By clause."""
        self._openers: dict[_Group, Question] = {}

    def add(self, question: Question) -> None:
        mention = question.anaphor
        totals, trusted, none = self._totals(question)
        best = max(totals, key=totals.__getitem__, default=None)
        if mention.name:
            group, trust = self._named_group(mention, best, trusted[best] if best else 0), 1.0
        elif best and _joins(mention, best, totals[best], trusted[best], none):
            group, trust = best, trusted[best] * (1 if mention.person == 3 else _SPEAKER_TRUST)
        else:
            group, trust = _Group(mention), 1.0
            if mention.kind is Kind.PRONOUN:
                self._openers[group] = question
        self.groups[mention.span], self.trust[mention.span] = group, trust
        if mention.role is Role.SUBJECT:
            self._subjects.setdefault(mention.clause, group)
        if mention.kind is Kind.NOUN and mention.type == "person" and not mention.plural:
            self._person_ending_at[mention.span[1]] = mention
        if best in self._openers and best.whole is group and mention.kind is not Kind.PRONOUN:
            best.key = mention
            _offer_later(self._openers.pop(best), mention)

    def _named_group(self, mention: Mention, best: _Group | None, chance: float) -> _Group:
        name = self._aliases[mention.name]
        group = self._named.setdefault(name, _Group(mention, name))
        if best and not best.name and mention is group.key and chance > _SURE_ENOUGH:
            best.absorbed_by, best.trust = group, chance
        elif not _is_bare(group.key) and _is_bare(mention):
            group.key = mention
        self._join_description(mention, group)
        return group

    def _join_description(self, name: Mention, group: _Group) -> None:
        """In "her brother Thomas" the two mentions are one person, though LitBank taught the model otherwise."""
        before = self._person_ending_at.get(name.span[0] - 1)
        if before and name.type == "person" and name.role is not Role.POSSESSOR and before.clause == name.clause:
            self.groups[before.span], self.trust[before.span] = group, _SURE_ENOUGH

    def _totals(self, question: Question) -> tuple[dict[_Group, float], dict[_Group, float], float]:
        """Return each entity's probability, the same allowing for doubt in earlier links, and that of no entity."""
        candidates = question.candidates[neural.NAME]
        chances, none = neural.chances(candidates)
        totals: dict[_Group, float] = defaultdict(float)
        trusted: dict[_Group, float] = defaultdict(float)
        barred = self._acting_on(question.anaphor)
        for (mention, _), chance in zip(candidates, chances, strict=True):
            if (group := self.groups.get(mention.span)) and group.whole is not barred:
                totals[group.whole] += chance
                trusted[group.whole] += chance * self.trust[mention.span] * group.trust
            else:
                none += chance
        return totals, trusted, none

    def _acting_on(self, mention: Mention) -> _Group | None:
        """A verb's object is never its subject again: in "Orbit bought the firm", the firm is not Orbit."""
        is_object = mention.role is Role.OBJECT and mention.kind is not Kind.PRONOUN
        subject = self._subjects.get(mention.clause) if is_object else None
        return subject.whole if subject else None


def _joins(mention: Mention, group: _Group, chance: float, trusted: float, none: float) -> bool:
    if mention.kind is Kind.PRONOUN:
        return chance > none
    is_harmless = mention.type != "person" or _noun(mention) == _noun(group.key)
    return trusted > _SURE_ENOUGH or (is_harmless and chance > _LIKELY)


def _noun(mention: Mention) -> str:
    start, end = (edge - mention.span[0] for edge in mention.head)
    return mention.text[start:end].lower() or mention.text


def _is_bare(mention: Mention) -> bool:
    """An entity's key ends up in gold, so it is best a name with nothing around it that could be cut wrongly."""
    return mention.text.lower().removeprefix("the ") == mention.name.lower()


def _offer_later(pronoun: Question, phrase: Mention) -> None:
    candidates = pronoun.candidates[neural.NAME]
    if all(each.mention is not phrase for each in candidates):
        candidates.append(Candidate(phrase, _NAMED_LATER))
