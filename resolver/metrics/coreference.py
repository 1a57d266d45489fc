"""The field's coreference metrics, as the CoNLL reference scorer computes them (Pradhan and others 2014), and LEA.

Mentions match by their exact spans. Over several documents, numerators and denominators are summed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean

from resolver.core.annotation import chain_numbers
from resolver.core.spans import Span
from resolver.gold.matching import best_matching

Chains = Sequence[Sequence[Span]]
Sums = Sequence[float]
"""The numerator and denominator of recall, then those of precision."""


@dataclass(frozen=True, slots=True)
class Score:
    recall: float
    precision: float
    f1: float


@dataclass(frozen=True, slots=True)
class _Table:
    """The sizes of the key's entities and the response's, and how many mentions each two share."""

    key: list[int]
    response: list[int]
    shared: Counter[tuple[int, int]]

    @classmethod
    def of(cls, key: Chains, response: Chains) -> _Table:
        places = chain_numbers(response)
        shared = Counter((number, places[span]) for number, chain in enumerate(key) for span in chain if span in places)
        return cls([len(chain) for chain in key], [len(chain) for chain in response], shared)

    def swapped(self) -> _Table:
        return _Table(self.response, self.key, Counter({(two, one): size for (one, two), size in self.shared.items()}))


def score_chains(documents: Iterable[tuple[Chains, Chains]]) -> dict[str, Score]:
    """Score each document's response against its key. "conll" is the mean of MUC, B-cubed and CEAF-e.

    >>> a, b, c = (0, 1), (2, 3), (4, 5)
    >>> score_chains([([[a, b, c]], [[a, b], [c]])])["muc"].recall
    0.5
    """
    return scores_from(added_up([sums_of([], []), *(sums_of(key, response) for key, response in documents)]))


def sums_of(key: Chains, response: Chains, metrics: Iterable[str] | None = None) -> dict[str, Sums]:
    """Return one document's part in each metric, or in those named."""
    table = _Table.of(key, response)
    return {name: _METRICS[name](table) for name in metrics or _METRICS}


def added_up(parts: Iterable[Mapping[str, Sums]]) -> dict[str, Sums]:
    rows = defaultdict(list)
    for part in parts:
        for name, sums in part.items():
            rows[name].append(sums)
    return {name: tuple(map(sum, zip(*each, strict=True))) for name, each in rows.items()}


def scores_from(sums: Mapping[str, Sums]) -> dict[str, Score]:
    """Return the scores that `sums` allow. They must hold the three parts of "conll"."""
    scores = {name: _score(each) for name, each in sums.items() if name not in _BLANC}
    if sums.keys() >= set(_BLANC):
        scores["blanc"] = _mean([_score(sums[name]) for name in _BLANC if sums[name][1]] or [Score(0, 0, 0)])
        scores["lea"] = scores.pop("lea")
    return scores | {"conll": _mean([scores["muc"], scores["bcub"], scores["ceafe"]])}


def _score(sums: Sums) -> Score:
    found, wanted, right, given = sums
    recall, precision = found / wanted if wanted else 0.0, right / given if given else 0.0
    return Score(recall, precision, 2 * recall * precision / (recall + precision) if recall + precision else 0.0)


def _mean(scores: Sequence[Score]) -> Score:
    return Score(fmean(s.recall for s in scores), fmean(s.precision for s in scores), fmean(s.f1 for s in scores))


def _both_ways(recall: Callable[[_Table], tuple[float, float]]) -> Callable[[_Table], Sums]:
    """Precision is recall with the key and the response changing places."""
    return lambda table: (*recall(table), *recall(table.swapped()))


def _muc(table: _Table) -> tuple[float, float]:
    """Vilain and others 1995: of the fewest links that make each entity, those that the response has."""
    return sum(size - 1 for size in table.shared.values()), sum(size - 1 for size in table.key)


def _b_cubed(table: _Table) -> tuple[float, float]:
    """Bagga and Baldwin 1998: for each mention, the share of its entity that the response puts with it."""
    return sum(size**2 / table.key[entity] for (entity, _), size in table.shared.items()), sum(table.key)


def _lea(table: _Table) -> tuple[float, float]:
    """Moosavi and Strube 2016: the share of each entity's links found, by its size. A singleton links to itself."""
    found = sum(
        table.response[other] == 1 if (whole := table.key[entity]) == 1 else whole * comb(size, 2) / comb(whole, 2)
        for (entity, other), size in table.shared.items()
    )
    return found, sum(table.key)


def _ceaf_m(table: _Table) -> Sums:
    """Luo 2005: the mentions that entities share when they are paired one to one."""
    best = sum(table.shared[pair] for pair in best_matching(table.shared))
    return best, sum(table.key), best, sum(table.response)


def _ceaf_e(table: _Table) -> Sums:
    """Luo 2005: the same, but each pair of entities counts for one at most."""
    likeness = {(k, r): 2 * size / (table.key[k] + table.response[r]) for (k, r), size in table.shared.items()}
    best = sum(likeness[pair] for pair in best_matching(likeness))
    return best, len(table.key), best, len(table.response)


def _coreference_links(table: _Table) -> Sums:
    """Luo and others 2014: BLANC is the mean over these and the other links, of the kinds that the key has."""
    both = _pairs_within(table.shared.values())
    return both, _pairs_within(table.key), both, _pairs_within(table.response)


def _other_links(table: _Table) -> Sums:
    in_key: Counter[int] = Counter()
    in_response: Counter[int] = Counter()
    for (entity, other), size in table.shared.items():
        in_key[entity] += size
        in_response[other] += size
    both = _pairs_across(in_key.values()) - _pairs_within(in_response.values()) + _pairs_within(table.shared.values())
    return both, _pairs_across(table.key), both, _pairs_across(table.response)


def _pairs_within(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _pairs_across(sizes: Iterable[int]) -> int:
    sizes = list(sizes)
    return comb(sum(sizes), 2) - _pairs_within(sizes)


_METRICS: dict[str, Callable[[_Table], Sums]] = {
    "muc": _both_ways(_muc),
    "bcub": _both_ways(_b_cubed),
    "ceafm": _ceaf_m,
    "ceafe": _ceaf_e,
    "coreference links": _coreference_links,
    "other links": _other_links,
    "lea": _both_ways(_lea),
}
_BLANC = ("coreference links", "other links")
