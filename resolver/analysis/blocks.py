"""Regroup the encoder's windows into blocks of whole sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from resolver.analysis.inputs import LONGEST_SPAN, Floats, Ints
from resolver.analysis.words import Gap, Words

LONGEST_SENTENCE = 300
"""Words. A longer run with no sentence end in it is cut into several."""

_PAUSES = ({";", ":", ".", "!", "?"}, {"--", "—", "–"}, {","})


@dataclass(frozen=True, slots=True)
class Block:
    offset: int
    """The document's words before it."""
    vectors: Floats
    tags: Ints
    sentences: list[list[tuple[int, int]]]
    """Each as the stretches of the block's words that are parsed on their own: one, unless it is very long."""


def blocks_of(encoded: Iterable[Sequence[np.ndarray]], text: Words) -> Iterator[Block]:
    """Yield the sentences that each window completes, so that only a window's vectors are held at a time."""
    offset, forms = 0, text.forms
    opens_paragraph = np.array(
        [gap is Gap.PARAGRAPH and not form.islower() for form, gap in zip(forms, text.gaps, strict=True)]
    )
    held: Sequence[np.ndarray] = ()
    for window in encoded:
        held = [np.concatenate(pair) for pair in zip(held, window, strict=True)] if held else window
        vectors, tags, odds = held
        words = forms[offset : offset + len(tags)]
        opens = (odds > 0) | opens_paragraph[offset : offset + len(words)]
        starts = [0, *(np.flatnonzero(opens[1:]) + 1).tolist(), len(words)]
        sentences = [part for start, end in pairwise(starts) for part in _cut(words, start, end, LONGEST_SENTENCE)]
        if offset + len(words) < len(forms):
            sentences.pop()
        if sentences:
            done = sentences[-1][1]
            yield Block(offset, vectors[:done], tags[:done], [_cut(words, *each, LONGEST_SPAN) for each in sentences])
            held, offset = [values[done:] for values in held], offset + done


def _cut(words: Sequence[str], start: int, end: int, longest: int) -> list[tuple[int, int]]:
    """Cut words `start` to `end` into parts of at most `longest`, after the strongest punctuation in reach."""
    parts = []
    while end - start > longest:
        places = range(min(start + longest, end - 5), start + longest // 4, -1)
        cut = next((place for marks in _PAUSES for place in places if words[place - 1] in marks), places[0])
        parts.append((start, cut))
        start = cut
    return [*parts, (start, end)]
