"""Which lines meet a search. The lines of all documents are one array, so that a million words take one pass."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotations.core.concordance.appearances import member_key
from annotations.core.concordance.lines import (
    COLUMNS,
    CONFIDENCE_STEPS,
    NO_CONFIDENCE,
    OUTCOMES,
    RESOLVER_BITS,
    SCOPES,
    STATES,
    Caption,
    Flag,
    Line,
    State,
    set_code,
    unpack_captions,
)
from annotations.core.concordance.words import PLACE, phrase_of, word_numbers
from annotations.core.lots import LOTS
from annotations.queries.corpus.search import Search
from annotations.queries.corpus.viewpoint import Viewpoint
from resolver.core.mentions import Scope
from resolver.core.spans import Span

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_LINE = np.dtype([(name, f"<{code}") for name, code in COLUMNS.items()])
_PROPOSED, _OPEN, _DECIDED = map(STATES.index, (State.PROPOSED, State.OPEN, State.DECIDED))
_NO_LINE = _NO_CAPTION = -1
_STRIDE = 2**32
"""More than any offset, so that a document's number and an offset make one number that sorts."""


@dataclass(frozen=True, slots=True)
class Matches:
    """In the order of the documents, and of the text in each."""

    documents: Numbers
    """Each one's place among the table's documents."""
    lines: Numbers
    """Each one's place among the table's lines, or none for words that are in no mention."""
    spans: Numbers

    def __len__(self) -> int:
        return len(self.lines)

    def among(self, wanted: Any) -> Matches:
        return Matches(self.documents[wanted], self.lines[wanted], self.spans[wanted])


class Table:
    """The lines of some documents, with all that the viewpoint may not see taken out."""

    def __init__(self, viewpoint: Viewpoint, packed: Sequence[tuple[bytes, bytes]]) -> None:
        """`packed` has each document's captions, with its mentions or with its quotations."""
        self._packed, self._captions = packed, dict[int, list[Caption]]()
        rows = np.frombuffer(b"".join(lines for _, lines in packed), _LINE)
        self._columns = _Columns(rows)
        self._documents = np.repeat(np.arange(len(packed)), [len(lines) // _LINE.itemsize for _, lines in packed])
        columns, project = self._columns, viewpoint.project
        is_quotation = columns["flags"] & Flag.QUOTATION > 0
        in_scope = ~is_quotation & (columns["scope"] <= SCOPES.index(Scope(project.scope)))
        columns["state"][in_scope & (columns["state"] == _PROPOSED)] = _OPEN
        if not viewpoint.sees_all:
            columns["state"] = np.minimum(columns["state"], _DECIDED)
            if project.hidden_share:
                # A proposed speaker would give away the "I" in the quotation, and the "he" of "he said".
                self._hide(is_quotation | (in_scope & (columns["lot"] < project.hidden_share * LOTS)))

    def _hide(self, hidden: Mask) -> None:
        columns = self._columns
        unconfirmed = hidden & (columns["flags"] & Flag.CONFIRMED == 0)
        columns["confidence"][hidden], columns["against"][hidden] = NO_CONFIDENCE, 0
        columns["flags"][hidden] &= 0xFF ^ Flag.DISAGREE
        columns["flags"][unconfirmed] &= 0xFF ^ Flag.SINGULAR
        columns["caption"] = np.where(unconfirmed, _NO_CAPTION, columns["caption"].astype(np.int64))

    def matches(self, search: Search, texts: Mapping[int, tuple[str, bytes]] | None, cast_keys: Set[str]) -> Matches:
        """`texts` has the words and places of each document by its number, for a search that has words."""
        tests = list(self._tests(search))
        if search.cast:
            tests.append(self._captioned(lambda each: member_key(each.member) in cast_keys))
        if not search.looks_past_scope:
            states = self._columns["state"]
            tests.append((states == _OPEN) | (states >= _DECIDED))
        if texts is None:
            places = np.flatnonzero(np.logical_and.reduce(tests))
            return Matches(self._documents[places], places, self._spans[places])
        found = self._with_words(phrase_of(search.words), texts)
        return found.among(np.append(np.logical_and.reduce(tests), False)[found.lines]) if tests else found

    def read(self, matches: Matches) -> Iterator[tuple[int, Span, Line | None]]:
        """Yield the number of each match's document, its span, and its line."""
        places = matches.lines[matches.lines != _NO_LINE]
        rows = zip(*(self._columns.at(name, places) for name in COLUMNS), strict=True)
        for document, place, (start, end) in zip(
            matches.documents.tolist(), matches.lines.tolist(), matches.spans.tolist(), strict=True
        ):
            line = None
            if place != _NO_LINE:
                *numbers, caption, _ = next(rows)
                line = Line(*numbers)
                line.caption = Caption() if caption == _NO_CAPTION else self._captions_of(document)[caption]
            yield document, (start, end), line

    def _captions_of(self, document: int) -> list[Caption]:
        if document not in self._captions:
            self._captions[document] = unpack_captions(self._packed[document][0])
        return self._captions[document]

    def _tests(self, search: Search) -> Iterator[Mask]:
        columns = self._columns
        if search.pronoun:
            yield columns["pronouns"] == set_code(search.pronoun)
        if search.outcome:
            yield columns["outcome"] == OUTCOMES.index(search.outcome)
        if state := search.state or (State.DECIDED if search.person else ""):
            wanted = STATES.index(State(state))
            yield columns["state"] >= wanted if wanted == _DECIDED else columns["state"] == wanted
        if (search.min_confidence, search.max_confidence) != (None, None):
            most = 1 if search.max_confidence is None else search.max_confidence
            yield columns["confidence"] >= round((search.min_confidence or 0) * CONFIDENCE_STEPS)
            yield columns["confidence"] <= round(most * CONFIDENCE_STEPS)
        if search.against:
            yield columns["against"] & RESOLVER_BITS[search.against] > 0
        flags = {Flag.DISAGREE: search.disagree, Flag.IN_RUN: search.in_run, Flag.SINGULAR: search.singular}
        flags[Flag.QUOTATION] = search.speech
        yield from (columns["flags"] & flag > 0 for flag, is_wanted in flags.items() if is_wanted)
        if search.entity or search.type:
            name, kind = phrase_of(search.entity), search.type.casefold()
            yield self._captioned(lambda each: name in each.names and (not kind or each.type.casefold() == kind))

    def _captioned(self, test: Callable[[Caption], bool]) -> Mask:
        # The captions are not kept, as so many live objects would set off the garbage collector.
        passed = [list(map(test, unpack_captions(captions))) for captions, _ in self._packed]
        firsts = np.cumsum([0, *map(len, passed)])
        everywhere = np.array([*(each for own in passed for each in own), False])
        captions = self._columns["caption"]
        mask: Mask = everywhere[np.where(captions == _NO_CAPTION, _NO_CAPTION, firsts[self._documents] + captions)]
        return mask

    @cached_property
    def _spans(self) -> Numbers:
        return np.column_stack([self._columns["start"], self._columns["end"]]).astype(np.int64)

    def _with_words(self, phrase: str, texts: Mapping[int, tuple[str, bytes]]) -> Matches:
        documents, spans = _occurrences(phrase, texts)
        lines = _lines_at(_placed(documents, spans), _placed(self._documents, self._spans), self._columns["outer"])
        spans[lines != _NO_LINE] = self._spans[lines[lines != _NO_LINE]]
        is_first = lines == _NO_LINE
        is_first[np.unique(lines, return_index=True)[1]] = True
        found = Matches(documents, lines, spans).among(is_first)
        return found.among(np.lexsort((-found.spans[:, 1], found.spans[:, 0], found.documents)))


class _Columns(dict[str, NDArray[Any]]):
    """Each column is copied out when it is first needed, and may then be changed."""

    def __init__(self, rows: NDArray[Any]) -> None:
        self._rows = rows

    def __missing__(self, name: str) -> NDArray[Any]:
        return self.setdefault(name, self._rows[name].copy())

    def at(self, name: str, places: Numbers) -> list[Any]:
        return list(self.get(name, self._rows[name])[places].tolist())


def _occurrences(phrase: str, texts: Mapping[int, tuple[str, bytes]]) -> tuple[Numbers, Numbers]:
    """Return the document and the span of each place where `phrase` stands."""
    places = np.frombuffer(b"".join(each for _, each in texts.values()), "<u4").reshape(-1, 2)
    numbers = [word_numbers(phrase, words) for words, _ in texts.values()]
    counts = list(map(len, numbers))
    firsts = np.cumsum([0, *(len(each) // PLACE.size for _, each in texts.values())])[:-1]
    found = np.repeat(firsts, counts) + np.array([number for own in numbers for number in own], np.int64)
    spans = np.column_stack([places[found, 0], places[found + len(phrase.split()) - 1, 1]])
    return np.repeat(np.array(list(texts), np.int64), counts), spans.astype(np.int64)


def _placed(documents: Numbers, spans: Numbers) -> Numbers:
    return documents[:, None] * _STRIDE + spans


def _lines_at(wanted: Numbers, spans: Numbers, outer: NDArray[Any]) -> Numbers:
    """Return, for each wanted span, the first line within it, else the smallest one around it, else none."""
    start, end = wanted.T
    starts, ends = (np.append(column, np.iinfo(np.int64).max) for column in spans.T)
    after = np.searchsorted(starts, start)
    while (is_longer := (starts[after] == start) & (ends[after] > end)).any():
        after += is_longer
    is_within = ends[after] <= end
    lines: Numbers = np.where(is_within, after, after - 1)
    while len(short := np.flatnonzero(~is_within & (ends[lines] < end))):
        steps = outer[lines[short]]
        lines[short] = np.where(steps > 0, lines[short] - steps, _NO_LINE)
    return lines
