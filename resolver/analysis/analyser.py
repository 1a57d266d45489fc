"""From raw texts to their analyses, with the encoder running on every core."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from resolver.analysis.blocks import blocks_of
from resolver.analysis.inputs import EncoderWindow, Floats
from resolver.analysis.large.model import LargeModelFailure
from resolver.analysis.large.windows import TextWindow
from resolver.analysis.model_folder import Size
from resolver.analysis.models import Models, load_models
from resolver.analysis.parsed import Analysis
from resolver.analysis.reading import GrowingAnalysis
from resolver.analysis.words import Words, split_words
from resolver.core.pronouns import Pronoun, PronounSet, pronoun_table

logger = logging.getLogger(__name__)

Progress = Callable[[int, float], None]
"""Told the index of the text at hand, and the share of it that is read."""

# The heads and the resolvers run in the calling thread, which cannot keep more encoders than this busy.
_MOST_THREADS = 4


def analyse(text: str, added_pronouns: Iterable[PronounSet] = ()) -> Analysis:
    """Return the sentences, trees, typed mentions and link scores of `text`."""
    (analysis,) = analyse_texts([text], added_pronouns)
    return analysis


def analyse_texts(
    texts: Iterable[str],
    added_pronouns: Iterable[PronounSet] = (),
    progress: Progress | None = None,
    models: Models | None = None,
) -> Iterator[Analysis]:
    """Analyse each text in turn, with `models` or else with the best in use that can run.

    The encoders work ahead, into the next texts, while the caller uses a result.
    """
    numbered, pronouns = enumerate(texts), pronoun_table(added_pronouns)
    begun: deque[tuple[int, str]] = deque()

    def begin(text: tuple[int, str]) -> tuple[int, str]:
        begun.append(text)
        return text

    try:
        for analysis in _analyse(map(begin, numbered), pronouns, progress, models or load_models()):
            begun.popleft()
            yield analysis
    except LargeModelFailure as failure:
        if models:
            raise
        logger.warning("%s The small model carries on.", failure)
        yield from _analyse(chain(begun, numbered), pronouns, progress, load_models(Size.SMALL))


class _Prepared(NamedTuple):
    number: int
    text: str
    words: Words
    windows: list[EncoderWindow]
    large_windows: list[TextWindow]


def _analyse(
    texts: Iterable[tuple[int, str]], pronouns: Mapping[str, Pronoun], progress: Progress | None, models: Models
) -> Iterator[Analysis]:
    small, large = models.small, models.large

    def prepare(number: int, text: str) -> _Prepared:
        words = split_words(text)
        large_windows = list(large.pieces.windows(words.forms, words.gaps)) if large else []
        return _Prepared(number, text, words, list(small.pieces.windows(words.forms, words.gaps)), large_windows)

    prepared, ahead, *large_ahead = _shared((prepare(*each) for each in texts), 1 + len(models.linking))
    pool = ThreadPoolExecutor(_threads())
    try:
        encoded = _in_parallel(pool, small.encode, (window for each in ahead for window in each.windows))
        large_windows = (window for each in chain(*large_ahead) for window in each.large_windows)
        large_vectors = _Rows(_in_parallel(pool, large.encode, large_windows)) if large else None
        for number, text, words, windows, _ in prepared:
            reading = GrowingAnalysis(models, text, words, pronouns)
            for block in blocks_of(islice(encoded, len(windows)), words):
                reading.add(block, large_vectors.take(len(block.tags)) if large_vectors else None)
                if progress:
                    progress(number, (block.offset + len(block.tags)) / len(words.forms))
            yield reading.analysis()
    finally:
        pool.shutdown(cancel_futures=True)


class _Rows:
    """Hands out the rows of a series of arrays, in other numbers than they came in."""

    def __init__(self, arrays: Iterator[Floats]) -> None:
        self._arrays = arrays
        self._held: list[Floats] = []

    def take(self, count: int) -> Floats:
        while sum(map(len, self._held)) < count:
            self._held.append(next(self._arrays))
        rows = np.concatenate(self._held)
        self._held = [rows[count:]]
        return rows[:count]


def _shared[Job](items: Iterable[Job], readers: int) -> list[Iterator[Job]]:
    """Like `itertools.tee`, which would hold on to dozens of novels that every reader has passed."""
    source, queues = iter(items), [deque[Job]() for _ in range(readers)]

    def reader(own: deque[Job]) -> Iterator[Job]:
        while True:
            for item in islice(source, 0 if own else 1):
                for queue in queues:
                    queue.append(item)
            if not own:
                return
            yield own.popleft()

    return [reader(queue) for queue in queues]


def _threads() -> int:
    return min(_MOST_THREADS, os.process_cpu_count() or 1)


def _in_parallel[Job, Result](pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Yield the results in order, keeping only a few jobs ahead of the reader."""
    running: deque[Future[Result]] = deque()
    ahead = 4 * _threads()
    for job in jobs:
        running.append(pool.submit(work, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
