"""The words at given offsets of a document, read without loading all of its text."""

from bisect import bisect_right, insort
from collections.abc import Iterable

from annotations.core.errors import Refusal
from annotations.core.membership import rank_as_key
from annotations.db.keystroke import found_labels, passages_holding
from annotations.models.documents import Document
from resolver.core.pronouns import pronoun_table
from resolver.core.quoting import words_at
from resolver.core.spans import Span

_LONGEST = 120
_MOST_PASSAGES, _MOST_LABELS = 40, 10
"""Past this many, one query for them all is quicker than one for each."""


def check_spans(document: Document, spans: Iterable[Span]) -> None:
    for start, end in spans:
        if not 0 <= start < end <= document.length:
            raise Refusal(f"[{start}, {end}] is not a span of {document.title} ({document.length} characters).")


class Wording:
    """Loads the passages in which the spans that it is asked about lie, or the whole text if they are many."""

    def __init__(self, document: Document, spans: Iterable[Span] = ()) -> None:
        self._document = document
        self._pronouns = pronoun_table(document.project.added_pronouns)
        self._texts: dict[int, str] = {}
        self._starts: list[int] = []
        self._words: dict[Span, str] = {}
        self._labels: dict[Span, str] = {}
        self._has_all_labels = False
        check_spans(document, spans)

    def exact(self, span: Span) -> str:
        start, end = span
        words = ""
        while start < min(end, self._document.length):
            offset = self._start_of_passage(start)
            words += self._texts[offset][start - offset : end - offset]
            start = offset + len(self._texts[offset])
        return words

    def of(self, span: Span) -> str:
        """Return the words on one line, shortened if they are many."""
        if span not in self._words:
            opening = self.exact((span[0], min(span[1], span[0] + 2 * _LONGEST)))
            self._words[span] = words_at(opening, (0, len(opening)), _LONGEST)
        return self._words[span]

    def label(self, key: Span) -> str:
        """Return what a mention calls its entity. The machine's label has "Jane Eyre" for "Jane Eyre, a governess"."""
        if key not in self._labels and not self._has_all_labels:
            self._labels[key] = "".join(found_labels(self._document.pk, key))
            if len(self._labels) > _MOST_LABELS:
                rows = self._document.entities.values_list("start", "end", "label")
                self._labels, self._has_all_labels = {(start, end): label for start, end, label in rows}, True
        return (not self.is_pronoun(key) and self._labels.get(key)) or self.of(key)

    def is_pronoun(self, span: Span) -> bool:
        return self.of(span).lower() in self._pronouns

    def pronoun_set(self, span: Span) -> str:
        """Return the set of a third-person pronoun, and nothing for other words."""
        pronoun = self._pronouns.get(self.of(span).lower())
        return pronoun.set if pronoun and pronoun.person == 3 else ""

    def key_among(self, spans: Iterable[Span]) -> Span:
        """Choose the mention that best stands for an entity: its first name, else its first noun phrase."""
        return min(spans, key=lambda span: (rank_as_key(self.of(span), self.is_pronoun(span)), span))

    def _start_of_passage(self, offset: int) -> int:
        for start in self._starts[: bisect_right(self._starts, offset)][-1:]:
            if offset < start + len(self._texts[start]):
                return start
        # Until a document is ready, only some of its passages may be stored.
        if self._document.status == Document.Status.READY and len(self._texts) < _MOST_PASSAGES:
            for _, start, text in passages_holding(self._document.pk, offset):
                self._texts[start] = text
                insort(self._starts, start)
                return start
        self._texts, self._starts = {0: self._document.read_text()}, [0]
        return 0
