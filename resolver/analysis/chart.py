"""From span scores to trees, by CKY over all the sentences of a block at once."""

from collections.abc import Sequence

import numpy as np
from nltk import Tree

from resolver.analysis.inputs import Floats, Ints
from resolver.analysis.labels import CHAIN_MARK
from resolver.analysis.parsed import LeanTree

_WORTH_A_BRACKET = 0.4


class Chart:
    """The best set of phrases that do not cross, for every scored span."""

    def __init__(self, first: Ints, last: Ints, chances: Floats, labels: Ints, names: Sequence[str]) -> None:
        size, widths = int(last[-1]) + 1, last - first
        shape = int(widths.max()) + 1, size
        self._chains = [name.split(CHAIN_MARK)[::-1] for name in names]
        self._labels = np.zeros(shape, np.int64)
        self._labels[widths, first] = labels
        self._gains = np.zeros(shape, np.float32)
        self._gains[widths, first] = (chances - _WORTH_A_BRACKET).clip(0)
        self._splits = np.zeros(shape, np.int64)
        # The same totals twice, by first word and by last, so that both halves of every split are plain slices.
        by_first, by_last = self._gains.copy(), self._gains.copy()
        for width in range(1, shape[0]):
            totals = by_first[:width, : size - width] + by_last[width - 1 :: -1, width:]
            self._splits[width, : size - width] = totals.argmax(0)
            by_first[width, : size - width] += totals.max(0)
            by_last[width, width:] = by_first[width, : size - width]

    def tree(self, leaves: Sequence[Tree], start: int, end: int) -> Tree:
        """Return the best tree over words `start` to `end`, where `leaves` has each word of the block under its tag."""
        return self._nodes(leaves, start, end - start - 1, is_top=True)[0]

    def _nodes(self, leaves: Sequence[Tree], first: int, width: int, is_top: bool = False) -> list[Tree]:
        if width:
            split = self._splits.item(width, first)
            nodes = self._nodes(leaves, first, split) + self._nodes(leaves, first + split + 1, width - split - 1)
        else:
            nodes = [leaves[first]]
        if is_top or self._gains.item(width, first):
            for label in self._chains[self._labels.item(width, first)]:
                nodes = [LeanTree(label, nodes)]
        return nodes
