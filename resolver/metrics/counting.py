"""Adding up counts, and saying how sure a share of them is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, sqrt

_Z = 1.959964
"""For 95% intervals."""


def column_sums(rows: Iterable[Iterable[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


def share(hits: int, total: int) -> Estimate | None:
    """Return a share with Wilson's score interval, which stays sound for small counts and near 0 or 1.

    >>> estimate = share(81, 263)
    >>> round(estimate.low, 4), round(estimate.high, 4)
    (0.2553, 0.3662)
    """
    if not total:
        return None
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(hits / total, max(0, centre - margin), min(1, centre + margin))


def difference(one: Estimate | None, other: Estimate | None) -> Estimate | None:
    """Return one share less another, with Newcombe's interval from their own two."""
    if one is None or other is None:
        return None
    value = one.value - other.value
    below = hypot(one.value - one.low, other.high - other.value)
    above = hypot(one.high - one.value, other.value - other.low)
    return Estimate(value, value - below, value + above)
