"""The people that a "they" may stand for together."""

from collections.abc import Sequence

from resolver.core.mentions import Mention, Role
from resolver.core.spans import contains
from resolver.ranking.beliefs import Beliefs
from resolver.ranking.passages import Question
from resolver.ranking.weights import Features
from resolver.resolvers import neural


def split_antecedent(
    question: Question, by_saga3: Sequence[Mention], beliefs: Beliefs
) -> tuple[list[Mention], Features]:
    """Return SAGA3's listed names, or else the only two people at hand, with the feature that says which."""
    anaphor = question.anaphor
    candidates = [mention for mention, _ in question.candidates[neural.NAME]]
    members = list(by_saga3)
    if len(members) < 2 and anaphor.takes == ("they",) and anaphor.plural:
        nearby = sorted((each for each in candidates if _is_at_hand(each, anaphor)), key=lambda each: each.span)
        people = {belief.entity.key: each for each in nearby for belief in beliefs.of(each)[:1]}
        members = sorted(people.values(), key=lambda each: each.span) if len(people) == 2 else []
    if len(members) < 2:
        return [], {}
    whole = members[0].head[0], members[-1].head[1]
    if any((each.plural or each.name) and contains(each.span, whole) for each in candidates):
        return members, {}  # "Bill and Nik" is already on offer as one phrase, and "Marks and Spencer" is one name.
    if len({each.type for each in members} - {""}) > 1 or _may_be_singular(question, beliefs):
        return members, {}
    if len(by_saga3) > 1:
        return members, {"split": 1}
    has_plural = any(each.plural and 0 <= anaphor.sentence - each.sentence <= 2 for each in candidates)
    return members, {"pair_beside_plural" if has_plural else "pair": 1}


def _may_be_singular(question: Question, beliefs: Beliefs) -> bool:
    """Tell whether the model's best candidate is one named person whom the text usually calls "they"."""
    best = (belief for mention, _ in question.candidates[neural.NAME][:1] for belief in beliefs.of(mention)[:1])
    return any(each.usual_set == "they" and each.anchor.name and not each.anchor.plural for each in best)


def _is_at_hand(mention: Mention, pronoun: Mention) -> bool:
    is_one_person = mention.type == "person" and mention.person == 3 and not mention.plural
    is_near = mention.span[1] <= pronoun.span[0] and pronoun.sentence - mention.sentence <= 1
    return is_one_person and is_near and mention.role is not Role.PREDICATE
