"""The ranker's fitted numbers, which ship beside the model as `ranker.json`."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from resolver.analysis.model_folder import SHIPPED_ADAPTER, SHIPPED_MODEL, Size, ranker_folder
from resolver.core.mentions import Mention, Scope

Features = dict[str, float]

_FORMAT = 3
"""A model that a team trained with an earlier release has weights for other features, and borrows ours."""

PRIORS = {
    "log_chance": 1.0,
    "neural": 0.8,
    "cannot_agree": -2.0,
    "other_gender": -3.0,
    "evidence_for": 1.5,
    "evidence_against": -12.0,
    "barred": -5.0,
    "barred_from_above": -2.0,
    "binds": 3.0,
    "split": 4.0,
    "pair": 4.0,
    "known_group": 3.0,
    "nothing_by_model": 2.0,
    "nothing": -0.4,
    "corrected_to": 2.0,
    "corrected_from": -2.0,
}
"""What grammar and a person's word should count for. Fitting starts here and leaves only as far as the data insists."""
RULES = ("cannot_agree", "barred", "barred_from_above", "binds", "split", "pair")
"""The features that come from rules of grammar, which are only as right as the tree and the word lists are."""
CONFIDENCE_PRIORS = {"bias": 0.0, "odds": 0.3, "path_odds": 0.3}


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance))


def weigh(features: Features, weights: Mapping[str, float]) -> float:
    return sum([value * weights[name] for name, value in features.items() if name in weights])


def ranking_case(anaphor: Mention) -> str:
    """Give "it" and "they" weights of their own, since agreement and the rules tell far less of them."""
    is_apart = anaphor.scope is Scope.THIRD_PERSON and anaphor.takes in (("it",), ("they",))
    return anaphor.takes[0] if is_apart else anaphor.scope


@dataclass(frozen=True)
class Weights:
    """By the kind of anaphor: weights that rank its options, and weights that say how sure the first is."""

    ranking: dict[str, Features] = field(default_factory=dict)
    confidence: dict[str, Features] = field(default_factory=dict)
    rule_strength: float = 1.0
    """From 0 to 1, how far the rules of grammar and of speech may move this model's odds."""
    inherited: float = 1.0
    """What an anchor counts for that only comes down a chain of undecided pronouns, where one slip mislabels all."""

    def ranking_for(self, anaphor: Mention) -> Features:
        return self.ranking.get(ranking_case(anaphor)) or self.ranking.get(anaphor.scope, PRIORS)

    def calibrate(self, case: str, anaphor: Mention, signs: Features) -> float:
        """Return a probability for `anaphor`, by the weights for `case`: a scope, or deciding in turn."""
        return round(1 / (1 + math.exp(-weigh(signs, self.confidence.get(case, CONFIDENCE_PRIORS)))), 3)

    def phrase_confidence(self, mention: Mention, share: float, key: Mention, name: str) -> float:
        if mention.head == key.head:
            return 1.0
        signs = {
            "bias": 1.0,
            "odds": 0 if mention.name else logit(share),
            "is_name": bool(mention.name),
            "same_name": bool(mention.name) and mention.name == key.name,
            "same_words": mention.text.lower() == key.text.lower(),
            "to_name": bool(name),
            "person": mention.type == "person" and not mention.plural,
        }
        return self.calibrate(mention.scope, mention, signs)


def load_weights(size: Size = Size.SMALL) -> Weights:
    return _load(ranker_folder(size), size)


def save_weights(weights: Weights, folder: Path) -> None:
    content = {"format": _FORMAT, **asdict(weights)}
    (folder / "ranker.json").write_text(json.dumps(content, indent=1, sort_keys=True) + "\n", encoding="utf-8")


@cache
def _load(folder: Path, size: Size) -> Weights:
    content = json.loads((folder / "ranker.json").read_text(encoding="utf-8"))
    if content.pop("format", None) != _FORMAT:
        return _load(SHIPPED_ADAPTER if size is Size.LARGE else SHIPPED_MODEL, size)
    return Weights(**content)
