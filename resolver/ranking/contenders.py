"""Gather the entities that an anaphor could refer to, and describe each by the features that the ranker weighs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from resolver.core.entities import Entity
from resolver.core.mentions import Kind, Mention, Role
from resolver.core.spans import Span, contains
from resolver.names import Basis, NameLexicon
from resolver.ranking.beliefs import Belief, Beliefs
from resolver.ranking.passages import Question
from resolver.ranking.splits import split_antecedent
from resolver.ranking.weights import Features
from resolver.resolvers import neural
from resolver.resolvers.agreement import Fit, agrees
from resolver.resolvers.saga3.association import association_for

_FLOOR = 0.002
"""Added to the model's probability, so that other knowledge can rescue an entity that the model ruled out."""
_UNSCORED, _LIKE_PRONOUN = neural.LogOdds(-10.0), 3.0
_NAMESAKE_GAP = 2.0
"""In log odds. A short name that the model links this much less may be a namesake: "Bell" beside "Mrs. Bell"."""
_GENDERED = (("he",), ("she",))
_WEAKEST_LINK, _STRONGEST_LINK = -5.0, 8.0


@dataclass(slots=True)
class Contender:
    """An entity, with the candidates that speak for it. With no entity, the anaphor refers to nothing."""

    entity: Entity | None
    anchor: Mention
    antecedents: tuple[Span, ...] = ()
    chance: float = 0.0
    """The model's probability for it."""
    trust: float = 1.0
    """The chance that the mentions which speak for it do belong to it."""
    usual_set: str = ""
    settled_chance: float = 0.0
    settled_trust: float = 1.0
    """The same two, if the pronouns that were just ranked do take their first options."""
    score: float = 0.0
    share: float = 0.0
    """The ranker's probability for it."""
    confidence: float = 0.0
    resolvers: list[str] = field(default_factory=list)
    features: Features = field(default_factory=dict)
    members: list[Mention] = field(default_factory=list)
    """For a new entity that is a group of earlier ones, a mention of each."""
    known: list[str] = field(default_factory=list)
    """What the lexicon's people and groups say for it, as sentences."""


@dataclass(slots=True)
class _Support:
    mention: Mention
    belief: Belief
    chance: float
    odds: float
    is_first: bool
    """Whether this is the likeliest entity for the mention."""


@dataclass(frozen=True, slots=True)
class Situation:
    """What is known when one anaphor is ranked."""

    beliefs: Beliefs
    names: NameLexicon
    takes: Mapping[Span, frozenset[str]]
    previous: Mention | None
    """The last pronoun of the same set."""
    answers: Mapping[str, list[Mention]]
    """The antecedents that each resolver proposes."""
    inherited: float
    """`Weights.inherited`."""


def contenders(question: Question, situation: Situation) -> list[Contender]:
    anaphor = question.anaphor
    candidates = question.candidates[neural.NAME]
    chances, none = neural.chances(candidates)
    offered = {
        each.mention.span: (each.mention, chance, each.mark) for each, chance in zip(candidates, chances, strict=True)
    }
    for others in (*situation.answers.values(), [situation.previous] if situation.previous else []):
        for mention in others:
            offered.setdefault(mention.span, (mention, 0.0, _UNSCORED))

    by_entity: dict[Span, list[_Support]] = {}
    for mention, chance, odds in offered.values():
        if anaphor.role is Role.POSSESSOR and mention.span[0] == anaphor.span[0]:
            continue  # "Their" is never "their hair".
        for place, belief in enumerate(situation.beliefs.of(mention)):
            if belief.entity.key != anaphor.span:
                by_entity.setdefault(belief.entity.key, []).append(
                    _Support(mention, belief, chance * belief.chance, odds, is_first=not place)
                )
    found = [_contender(question, supports, situation) for supports in by_entity.values()]
    if previous := situation.previous:
        _note_correction(found, situation.beliefs.first_linked(previous), situation.beliefs.of(previous))
    found += _unlinked(question, none, situation)
    _note_known_group(found, question, situation)
    return found


def _contender(question: Question, supports: list[_Support], situation: Situation) -> Contender:
    anaphor = question.anaphor
    chance = sum([each.chance for each in supports])
    best = max(supports, key=lambda each: _worth_as_antecedent(each, anaphor))
    chosen = _best_anchored(anaphor, supports, situation.inherited)
    # Following the links must end on what the option shows, which is what its confidence is about.
    leads_there = best.belief.anchor.head == chosen.anchor.head or chosen.anchor.kind is Kind.PRONOUN
    antecedent = best.mention if leads_there else chosen.anchor
    settled = [each for each in supports if each.is_first]
    contender = Contender(chosen.entity, chosen.anchor, (antecedent.span,), chance, usual_set=chosen.usual_set)
    contender.trust = _mean([(each.chance, each.belief.trust) for each in supports])
    links = [
        (each.chance / each.belief.chance, 1 if each.belief.just_ranked else each.belief.trust) for each in settled
    ]
    contender.settled_chance, contender.settled_trust = sum([link for link, _ in links]), _mean(links)
    features = contender.features
    features["log_chance"] = log_chance(chance)
    features["best_link"] = max([each.belief.chance / (1 + math.exp(-each.odds)) for each in supports])
    for resolver, answer in situation.answers.items():
        for each in supports if len(answer) == 1 else ():
            if each.mention.span == answer[0].span:
                features[resolver] = each.belief.chance
                contender.resolvers += [resolver] * each.is_first
    features["named"] = bool(chosen.anchor.name)
    if anaphor.kind is Kind.PRONOUN:
        _note_anchor(features, anaphor, chosen.anchor, supports)
        _note_position(features, question, supports)
        _note_agreement(contender, anaphor, chosen, supports, situation)
    return contender


def log_chance(chance: float) -> float:
    return math.log(chance + _FLOOR)


def _mean(weighted: list[tuple[float, float]]) -> float:
    return (1e-6 + sum([weight * value for weight, value in weighted])) / (
        1e-6 + sum([weight for weight, _ in weighted])
    )


def _best_anchored(anaphor: Mention, supports: list[_Support], inherited: float) -> Belief:
    """Return the belief with the best-supported anchor or, for a name, with its latest plain mention."""
    worth: dict[Span, float] = {}
    for each in supports:
        anchor = each.belief.anchor
        is_inherited = each.mention.kind is Kind.PRONOUN and not each.belief.confirmed
        weight = (each.chance + 1e-6) * each.belief.trust * _worth_as_anchor(anchor)
        worth[anchor.span] = worth.get(anchor.span, 0) + weight * (inherited if is_inherited else 1)
    best = max((each.belief for each in supports), key=lambda belief: worth[belief.anchor.span])
    phrases = [each for each in supports if each.mention.kind is not Kind.PRONOUN]
    least = max([0.0, *(each.odds - _NAMESAKE_GAP for each in phrases)])
    linked = (each.belief for each in phrases if each.odds > least and each.mention.span < anaphor.span)
    repeats = (each for each in linked if _repeats(each.anchor, best.anchor.name))
    return max([best, *repeats], key=lambda belief: belief.anchor.head)


def _repeats(mention: Mention, name: str) -> bool:
    """Tell whether it is just that name, or some of its words: "Jane" for "Jane Eyre"."""
    return mention.text == mention.name and f" {mention.text} " in f" {name} "


def _worth_as_anchor(anchor: Mention) -> float:
    if anchor.kind is Kind.PRONOUN:
        return 0.01
    return 3 if anchor.name else 0.1 if anchor.role is Role.PREDICATE else 1


def _worth_as_antecedent(support: _Support, anaphor: Mention) -> tuple[bool, float]:
    """It must lead to this entity. A link to a like pronoun stays true even if that entity is a mistake."""
    is_alike = support.mention.kind is Kind.PRONOUN and support.mention.takes == anaphor.takes
    return support.is_first, support.odds + _LIKE_PRONOUN * is_alike


def _note_anchor(features: Features, pronoun: Mention, anchor: Mention, supports: list[_Support]) -> None:
    """A chain of pronouns can carry a wrong entity far, so what ties this one to a noun phrase counts by itself."""
    direct = [each.odds for each in supports if each.mention.kind is not Kind.PRONOUN]
    features["phrase_link"] = min(max([_WEAKEST_LINK, *direct]), _STRONGEST_LINK) / 4
    features["anchor_is_subject"] = anchor.role is Role.SUBJECT
    features["anchor_distance"] = math.log1p(abs(pronoun.sentence - anchor.sentence))


def _note_position(features: Features, question: Question, supports: list[_Support]) -> None:
    anaphor = question.anaphor
    likely = [each for each in supports if each.belief.chance > 0.5] or supports
    earlier = [each.mention for each in likely if each.mention.span < anaphor.span]
    if not earlier:
        features["later"] = 1
        return
    nearest = max(earlier, key=lambda mention: mention.span)
    features["distance"] = math.log1p(max(0, anaphor.sentence - nearest.sentence))
    features["across_quotes"] = nearest.quoted != anaphor.quoted
    for each in supports:
        if question.binding and each.mention.head == question.subject and not contains(each.mention.span, anaphor.span):
            is_understood = question.binding == "barred" and each.mention.clause != anaphor.clause
            features["barred_from_above" if is_understood else question.binding] = each.belief.chance


def _note_agreement(
    contender: Contender, anaphor: Mention, belief: Belief, supports: list[_Support], situation: Situation
) -> None:
    features = contender.features
    pronouns = [each for each in supports if each.mention.kind is Kind.PRONOUN]
    if pronouns:
        features["other_pronouns"] = _share_of_other_sets(anaphor, pronouns)
    if anaphor.person != 3:
        return
    if anaphor.takes in _GENDERED and (gendered := [each for each in pronouns if each.mention.takes in _GENDERED]):
        features["other_gender"] = _share_of_other_sets(anaphor, gendered)
    if usual := belief.usual_set:
        features["usual_pronouns" if usual in anaphor.takes else "unusual_pronouns"] = 1
    agreement = agrees(anaphor, belief.anchor, situation.names)
    contender.known += [agreement.known] if agreement.known and agreement.fit >= Fit.OPEN else []
    confirmed = situation.takes.get(belief.entity.key)
    if confirmed or agreement.basis >= Basis.EVIDENCE:
        fits = anaphor.takes[0] in confirmed if confirmed else agreement.fit >= Fit.OPEN
        # "They" is never ruled out for a person, whatever else they take.
        features["evidence_for" if fits else "strained" if anaphor.takes == ("they",) else "evidence_against"] = 1
    elif agreement.fit is not Fit.OPEN and not (agreement.fit is Fit.STRAINED and usual in anaphor.takes):
        features[{Fit.NONE: "cannot_agree", Fit.STRAINED: "strained", Fit.KNOWN: "agrees"}[agreement.fit]] = 1


def _share_of_other_sets(anaphor: Mention, pronouns: list[_Support]) -> float:
    others = sum([each.belief.chance for each in pronouns if each.mention.takes != anaphor.takes])
    return others / max(1.0, sum([each.belief.chance for each in pronouns]))


def _note_known_group(found: list[Contender], question: Question, situation: Situation) -> None:
    association = association_for(question.anaphor, question.candidates.get("saga3", ()), situation.names)
    for contender in found:
        anchors = contender.members or [contender.anchor]
        if association and contender.entity and association.is_meant_by(anchors, contender.entity.label):
            contender.features["known_group"] = 1
            contender.known.append(association.reason)


def _note_correction(found: list[Contender], proposed: Belief, now: list[Belief]) -> None:
    """If the last pronoun of this set was corrected, the same mistake is likely to be made again here."""
    if not now or not now[0].confirmed or now[0].entity.key == proposed.entity.key:
        return
    by_key = {contender.entity.key: contender for contender in found if contender.entity}
    wrong, right = by_key.get(proposed.entity.key), by_key.get(now[0].entity.key)
    if wrong and right:
        wrong.features["corrected_from"] = right.features["corrected_to"] = right.features["best_link"]


def _unlinked(question: Question, none: float, situation: Situation) -> list[Contender]:
    """Return the anaphor as a new entity and, for "it", as referring to nothing."""
    anaphor = question.anaphor
    abstained = [resolver for resolver, answer in situation.answers.items() if not answer]
    shared = {"log_chance": log_chance(none)}
    new = Contender(Entity(anaphor.span, anaphor.name or anaphor.text), anaphor, (), none, settled_chance=none)
    new.features = shared | {"new": 1}
    new.members, signs = split_antecedent(question, situation.answers.get("saga3", []), situation.beliefs)
    new.features |= signs
    if anaphor.text.lower() != "it":
        return [new]
    nothing = Contender(None, anaphor, (), none, settled_chance=none, resolvers=abstained)
    nothing.features = shared | {"nothing": 1, "nothing_by_model": none}
    return [nothing, new]
