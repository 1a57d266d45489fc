"""Which of the scored spans are mentions."""

import numpy as np
from numpy.typing import NDArray

from resolver.analysis.inputs import Floats, Ints

_MENTION_CHANCE = 0.4


def choose_mentions(
    first: Ints, last: Ints, chances: Floats, is_pronoun: NDArray[np.bool_], tags: NDArray[np.str_]
) -> tuple[Ints, Floats]:
    """Return the rows of the pronouns and the likely spans, in text order, outer before inner, with their chances.

    `chances` has a column for each corpus's rules. `is_pronoun` and `tags` are by word.
    """
    chances = chances.max(1)
    # GUM counts a possessive ending as part of the mention and LitBank does not. We leave it off.
    with_ending = np.flatnonzero((tags == "POS")[last] & (last > first))
    chances[with_ending - 1] = np.maximum(chances[with_ending - 1], chances[with_ending])
    chances[with_ending] = 0
    rows = _without_crossing(first, last, np.where((first == last) & is_pronoun[first], 2, chances))
    rows = rows[np.lexsort((-last[rows], first[rows]))]
    return rows, chances[rows]


def _without_crossing(first: Ints, last: Ints, chances: Floats) -> Ints:
    """Of two likely spans that cross, the likelier stays."""
    rows = np.flatnonzero(chances > _MENTION_CHANCE)
    rows = rows[np.argsort(-chances[rows], kind="stable")][: int(last[-1]) + 1]
    a, b = first[rows], last[rows]
    crosses = (a[:, None] < a) & (a <= b[:, None]) & (b[:, None] < b)
    kept: Ints = rows[~np.tril(crosses | crosses.T).any(1)]
    return kept
