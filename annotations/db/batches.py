"""Keeping each statement within the number of variables that a database binds."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from django.db import connection, transaction

from resolver.core.spans import Span

BATCH_SIZE = 900
_SECONDS_BETWEEN_TURNS = 0.11
"""A writer that waits for SQLite tries again every tenth of a second at most, and must find the lock free."""


def in_batches[Item](items: Iterable[Item], size: int = BATCH_SIZE) -> Iterator[list[Item]]:
    """Take each batch from `items` only when it is asked for.

    >>> list(in_batches("abc", 2))
    [['a', 'b'], ['c']]
    """
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def starting_at[Item](spans: Iterable[Span], query: Callable[[list[int]], Iterable[Item]]) -> list[Item]:
    """Return the rows of `query(starts)` for the starts of `spans`, however many they are.

    Rows that share only their start with a span are among them.
    """
    return [row for starts in in_batches(sorted({start for start, _ in spans})) for row in query(starts)]


def in_turns(writes: Iterable[Callable[[], bool]]) -> bool:
    """Run each write in a transaction of its own, letting other writers in between, until one returns False."""
    for number, write in enumerate(writes):
        if number and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_SECONDS_BETWEEN_TURNS)
        with transaction.atomic():
            if not write():
                return False
    return True
