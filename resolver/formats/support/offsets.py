"""Offsets that other programs counted in their own way, and offsets into the same words spaced differently."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from resolver.core.quoting import one_line
from resolver.core.spans import Span
from resolver.formats.support.errors import FormatError

_Miscount = tuple[str, int]
"""A pattern for one character, and how much more than one it was counted as."""

_UTF16: _Miscount = (r"[\U00010000-\U0010ffff]", 1)
_CRLF_AS_ONE: _Miscount = (r"\r(?=\n)", -1)
_LF_AS_TWO: _Miscount = (r"(?<!\r)\n", 1)
_COMPOSED: _Miscount = (r"[\u0300-\u036f]", -1)


class Quote(NamedTuple):
    """A span as a file gives it, with the words that the file says are there, if it says."""

    span: Span
    words: str | None
    line: int


class Counting:
    """One way of counting offsets into a text."""

    def __init__(self, text: str, miscounts: Sequence[_Miscount] = (), counts_mark: bool = False) -> None:
        self.counts_mark = counts_mark
        """Whether a byte-order mark is counted before the text."""
        found = sorted((each.end(), extra) for pattern, extra in miscounts for each in re.finditer(pattern, text))
        self._ends = [end for end, _ in found]
        self._excess = list(accumulate((extra for _, extra in found), initial=int(counts_mark)))
        self._counted = [end + excess for end, excess in zip(self._ends, self._excess[1:], strict=True)]

    def read(self, offset: int) -> int:
        """Return an offset of the file in code points."""
        return offset - self._excess[bisect_right(self._counted, offset)]

    def write(self, offset: int) -> int:
        return offset + self._excess[bisect_right(self._ends, offset)]


def in_utf16(text: str) -> Counting:
    return Counting(text, [_UTF16])


def locate(text: str, quotes: Sequence[Quote], name: str, utf16: bool = False) -> list[Span]:
    """Return the spans in code points, without the white space at their ends.

    >>> locate("😀 Ann\\r\\nsang", [Quote((3, 6), "Ann", 1), Quote((7, 11), "sang", 2)], "song.ann")
    [(2, 5), (7, 11)]
    """
    return [trimmed(text, span) or span for span in counted(text, quotes, name, utf16)[1]]


def counted(text: str, quotes: Sequence[Quote], name: str, utf16: bool = False) -> tuple[Counting, list[Span]]:
    """Return the one way of counting under which all the spans hold their words, and the spans in code points.

    `utf16` says which unit the format is meant to count. Files also count a byte-order mark, or were made before
    their text's line ends or accents were converted.
    """
    units = [(_UTF16,), ()] if utf16 else [(), (_UTF16,)]
    most = 0
    for accents, mark, breaks, unit in product([(), (_COMPOSED,)], (0, 1), [(), (_CRLF_AS_ONE,), (_LF_AS_TWO,)], units):
        counting = Counting(text, [*accents, *breaks, *unit], bool(mark))
        spans = []
        for (start, end), words, _ in quotes:
            span = counting.read(start), counting.read(end)
            if not 0 <= span[0] < span[1] <= len(text) or (words is not None and not _holds(text, span, words)):
                break
            spans.append(span)
        else:
            return counting, spans
        most = max(most, len(spans))
    (start, end), words, line = quotes[most]
    if words is None or not 0 <= start < end <= len(text):
        raise FormatError(name, f"the offsets {start}-{end} are empty or outside the text.", line)
    found = one_line(text[start:end])[:60]
    raise FormatError(name, f"the offsets {start}-{end} should hold {words[:60]!r}, but the text has {found!r}.", line)


def whole_number(value: object) -> int | None:
    """Read an offset, also as spreadsheets and data frames write one.

    >>> [whole_number(value) for value in (12, 12.0, " 12", "1.2E+01", 1.5, True, "n/a")]
    [12, 12, 12, 12, None, None, None]
    """
    if type(value) is int:
        return value
    try:
        number = float(value) if isinstance(value, str | float) else None
    except ValueError:
        return None
    return int(number) if number is not None and number.is_integer() else None


def trimmed(text: str, span: Span) -> Span | None:
    """Return `span` without the white space at its ends, or None if that is all there is."""
    start, end = span
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return (start, end) if start < end else None


def realigner(source: str, target: str) -> Callable[[Span], Span] | None:
    """Return a function from spans of `source` to spans of `target`, if the two differ in white space alone."""
    if source == target:
        return lambda span: span
    old, new = _ink(source), _ink(target)
    if not old or len(old) != len(new) or any(source[one] != target[two] for one, two in zip(old, new, strict=True)):
        return None

    def realign(span: Span) -> Span:
        first = min(bisect_left(old, span[0]), len(old) - 1)
        return new[first], new[max(first, bisect_left(old, span[1]) - 1)] + 1

    return realign


def without_spacing(text: str) -> str:
    """Return what two texts share if `realigner` can move spans between them."""
    return "".join(text.replace("\u200b", "").replace("\ufeff", "").split())


def _ink(text: str) -> array[int]:
    return array("l", (match.start() for match in re.finditer(r"[^\s\u200b\ufeff]", text)))


def _holds(text: str, span: Span, words: str) -> bool:
    found = text[span[0] : span[1]]
    return found == words or _squeezed(found) == _squeezed(words)


def _squeezed(words: str) -> str:
    # Label Studio quotes a line break as a backslash and an n.
    return unicodedata.normalize("NFC", re.sub(r"\s+|\\[nr]", "", words))
