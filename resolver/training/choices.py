"""Fit linear weights to choices among alternatives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resolver.ranking.weights import Features

_Numbers = NDArray[np.float64]
_MOST_ITERATIONS, _SETTLED = 30, 2e-3


class Choice(NamedTuple):
    alternatives: list[Features]
    right: list[bool]
    """Which of them are right. One at least is."""


class _Table:
    """One corpus's choices, with a row for each alternative."""

    def __init__(self, choices: Sequence[Choice], names: Sequence[str], weight: float) -> None:
        rows = [[features.get(name, 0) for name in names] for each in choices for features in each.alternatives]
        self._values = np.array(rows, np.float64)
        self._right = np.array([mark for each in choices for mark in each.right])
        self._sizes = np.array([len(each.right) for each in choices])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._weight = weight

    def error(self, weights: _Numbers) -> float:
        chances = self._normalised(self._odds(weights))
        return -self._weight * float(np.log(np.add.reduceat(chances * self._right, self._starts)).sum())

    def slopes(self, weights: _Numbers) -> tuple[_Numbers, _Numbers]:
        """Return the error's gradient, and an upper bound on its curvature."""
        values, odds = self._values, self._odds(weights)
        expected = values * self._normalised(odds)[:, None]
        means = np.add.reduceat(expected, self._starts)
        gradient = means.sum(0) - self._normalised(odds * self._right) @ values
        return self._weight * gradient, self._weight * (expected.T @ values - means.T @ means)

    def _odds(self, weights: _Numbers) -> _Numbers:
        odds: _Numbers = np.exp((self._values @ weights).clip(-100, 100))
        return odds

    def _normalised(self, odds: _Numbers) -> _Numbers:
        return odds / np.repeat(np.add.reduceat(odds, self._starts), self._sizes)


def fit_choices(by_corpus: Mapping[str, Sequence[Choice]], priors: Features, pull: float) -> Features:
    """Return the weights under which a right alternative is likeliest, by a softmax over each choice.

    `pull` holds each weight near its prior, or else near zero. On a corpus that is left out, that does better than
    choosing among the features. Every corpus counts the same, whatever its size.
    """
    corpora = [choices for choices in by_corpus.values() if choices]
    seen = {name for choices in corpora for each in choices for features in each.alternatives for name in features}
    names = [*priors, *sorted(seen - priors.keys())]
    usual_size = sum(map(len, corpora)) / len(corpora)
    tables = [_Table(choices, names, usual_size / len(choices)) for choices in corpora]
    weights = _fit(tables, np.array([priors.get(name, 0.0) for name in names]), pull).tolist()
    return {name: round(weight, 3) for name, weight in zip(names, weights, strict=True)}


def _fit(tables: Sequence[_Table], priors: _Numbers, pull: float) -> _Numbers:
    """Newton's method, halving any step that goes too far."""

    def error(weights: _Numbers) -> float:
        return sum(table.error(weights) for table in tables) + pull * float(np.square(weights - priors).sum())

    weights, least = priors, error(priors)
    for _ in range(_MOST_ITERATIONS):
        slopes = [(2 * pull * (weights - priors), 2 * pull * np.eye(len(priors)))]
        slopes += [table.slopes(weights) for table in tables]
        step = np.linalg.solve(sum(each[1] for each in slopes), sum(each[0] for each in slopes))
        while np.abs(step).max() > _SETTLED and (tried := error(weights - step)) > least:
            step /= 2
        if np.abs(step).max() <= _SETTLED:
            break
        weights, least = weights - step, tried
    return weights
