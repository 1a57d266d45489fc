"""Telling the user how a long piece of work goes."""

import time
from collections.abc import Callable, Sequence

_NAMES_LISTED = 5


def throttled[**Report](report: Callable[Report, object], seconds: float = 2) -> Callable[Report, None]:
    """Return a function that passes on progress at most once in `seconds`."""
    last = time.monotonic()

    def progress(*args: Report.args, **kwargs: Report.kwargs) -> None:
        nonlocal last
        if time.monotonic() - last >= seconds:
            last = time.monotonic()
            report(*args, **kwargs)

    return progress


def listed(names: Sequence[str]) -> str:
    """Return the first few names.

    >>> listed("abcdefg")
    'a, b, c, d, e and 2 more'
    """
    more = len(names) - _NAMES_LISTED
    return ", ".join(names[:_NAMES_LISTED]) + (f" and {more:,} more" if more > 0 else "")
