"""How sure `combined` is of a pronoun's first option.

A proposal's confidence allows for doubt in every link that leads to its entity. A reviewer goes through the text in
order and settles those links first, so an option's confidence is *in turn*: given that the pronouns before it are
right.
"""

import math
from collections.abc import Sequence

from resolver.core.mentions import Mention, Scope
from resolver.ranking.contenders import Contender, log_chance
from resolver.ranking.weights import Features, Weights, logit

IN_TURN, OPENING = "in turn", "opening"
_TELLING = ("named", "unusual_pronouns", "evidence_for", "phrase_link", "distance")
"""The ranker's features that also say how far its first option can be trusted."""
_LEAST_DOUBT = 1e-4


def shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def outright(anaphor: Mention, found: Sequence[Contender], weights: Weights) -> float:
    first = found[0]
    return weights.calibrate(anaphor.scope, anaphor, _signs(found, first.share, first.chance, first.trust))


def in_turn(anaphor: Mention, found: Sequence[Contender], weights: Weights) -> float:
    first = found[0]
    if anaphor.scope is not Scope.THIRD_PERSON:
        return first.confidence
    weight = weights.ranking_for(anaphor).get("log_chance", 0.0)
    scores = [each.score + weight * (log_chance(each.settled_chance) - log_chance(each.chance)) for each in found]
    return weights.calibrate(
        IN_TURN, anaphor, _signs(found, shares(scores)[0], first.settled_chance, first.settled_trust)
    )


def as_opening(phrase: Mention, found: Sequence[Contender], weights: Weights) -> float:
    """Return the chance that a name or noun phrase which was linked to nothing does start an entity."""
    linked = sum([each.chance for each in found if each.entity and each.entity.key != phrase.span])
    signs = {
        "bias": 1.0,
        "odds": logit(1 - linked),
        "no_candidate": not linked,
        "is_name": bool(phrase.name),
        "indefinite": phrase.text.lower().startswith(("a ", "an ")),
        "person": phrase.type == "person",
    }
    return weights.calibrate(OPENING, phrase, signs)


def _signs(found: Sequence[Contender], share: float, chance: float, trust: float) -> Features:
    first, *others = found
    features = first.features
    rivals = sum(bool(each.features.get("usual_pronouns") or each.features.get("agrees")) for each in others)
    rivals_chance = sum([each.chance for each in others])
    return {
        "bias": 1.0,
        "odds": logit(share),
        "model_odds": logit(chance),
        "path_odds": logit(share * trust),
        "doubt": math.log(_LEAST_DOUBT + rivals_chance),
        "rivals": min(2, rivals),
        **{name: features.get(name, 0) for name in _TELLING},
    }
