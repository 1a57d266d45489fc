"""Score the links between a text's mentions as they are found, with one model or with both."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from resolver.analysis.inputs import Floats, Ints, describe_mentions, in_reach, pair_features
from resolver.analysis.model import LinkModel
from resolver.analysis.parsed import LinkScores
from resolver.analysis.words import Words

_SHARES = {1: (1.0,), 2: (0.15, 0.85)}
"""By how many models there are, what each gives to a score: the small one, then the large."""
_ANAPHORS_AT_ONCE = 48
_EARLIER_MENTIONS, _LATER_MENTIONS = 120, 16
"""How many mentions on either side of those they are scored against."""
_KEPT_CANDIDATES = 24
_OUT_OF_REACH = -1e4


def mixed(scores: Sequence[Floats]) -> Floats:
    """Return one set of scores, from those of the small model and, if it is in use, the large one."""
    total: Floats = np.sum([share * own for share, own in zip(_SHARES[len(scores)], scores, strict=True)], 0)
    return total


class Linking:
    """The link scores of a text so far. Its caller fills in `sentence_of`, the sentence of each word, as it goes."""

    def __init__(
        self, models: Sequence[LinkModel], words: Words, is_pronoun: NDArray[np.bool_], sentence_of: Ints
    ) -> None:
        self._models, self._words, self._is_pronoun, self._sentence_of = models, words, is_pronoun, sentence_of
        self._candidates: list[Ints] = [np.zeros((0, _KEPT_CANDIDATES), np.int64)]
        self._scores: list[Floats] = [np.zeros((0, _KEPT_CANDIDATES), np.float32)]
        self._count = 0
        self._recent: list[np.ndarray] = []
        """The first words and last words of the latest mentions, then each model's vectors of them as antecedents."""

    def scores(self) -> LinkScores:
        return LinkScores(np.concatenate(self._candidates), np.concatenate(self._scores))

    def add(self, first: Ints, last: Ints, read: Sequence[Sequence[Floats]]) -> None:
        """Score the next mentions, given what each model's `read_mentions` made of them."""
        known: list[np.ndarray] = [first, last, *(antecedents for _, antecedents, *_ in read)]
        if self._recent:
            pairs = zip(self._recent, known, strict=True)
            known = [np.concatenate([before[-_EARLIER_MENTIONS:], now]) for before, now in pairs]
        self._recent, self._count = known, self._count + len(first)
        for done in range(0, len(first), _ANAPHORS_AT_ONCE):
            own = slice(done, done + _ANAPHORS_AT_ONCE)
            place = len(known[0]) - len(first) + done
            near = slice(max(0, place - _EARLIER_MENTIONS), place + _ANAPHORS_AT_ONCE + _LATER_MENTIONS)
            anaphors = [(vectors[own], unlinked[own]) for vectors, _, unlinked, _ in read]
            scores = self._odds(anaphors, place - near.start, *(each[near] for each in known))
            scores = np.pad(scores, ((0, 0), (0, _KEPT_CANDIDATES)), constant_values=_OUT_OF_REACH)
            best = np.argsort(-scores, axis=1)[:, :_KEPT_CANDIDATES]
            scores = np.take_along_axis(scores, best, 1)
            self._candidates.append(
                np.where(scores > _OUT_OF_REACH, best + self._count - len(known[0]) + near.start, -1)
            )
            self._scores.append(scores)

    def _odds(
        self, anaphors: Sequence[tuple[Floats, Floats]], place: int, first: Ints, last: Ints, *antecedents: Floats
    ) -> Floats:
        """Return the log odds of each candidate, for the anaphors that stand at `place` among them."""
        start, end = int(first[0]), int(last.max()) + 1
        forms, gaps = self._words.forms[start:end], self._words.gaps[start:end]
        described = describe_mentions(forms, gaps, self._sentence_of[start:end], first - start, last - start)
        asked = np.arange(place, place + len(anaphors[0][0]))
        features = pair_features(described[asked], described)
        odds = mixed(
            [
                model.score_links(vectors, candidates, *features) - unlinked[:, None]
                for model, (vectors, unlinked), candidates in zip(self._models, anaphors, antecedents, strict=True)
            ]
        )
        reachable = in_reach(asked, (first == last) & self._is_pronoun[first], self._sentence_of[first])
        return np.where(reachable, odds, np.float32(_OUT_OF_REACH))
