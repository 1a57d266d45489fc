"""Finding words in the document that is open."""

import re
from dataclasses import dataclass
from itertools import islice

from annotations.models.documents import Document
from annotations.queries.projects.excerpts import Piece, excerpts_of
from annotations.queries.projects.searching import loose_pattern
from resolver.core.spans import Span

MOST_PLACES = 5000


@dataclass(frozen=True, slots=True)
class TextHit:
    span: Span
    excerpt: list[Piece]


def places_of(document: Document, words: str) -> list[Span]:
    found = re.finditer(loose_pattern(words), document.read_text(), re.IGNORECASE)
    return [match.span() for match in islice(found, MOST_PLACES) if match[0]]


def in_context(document: Document, spans: list[Span]) -> list[TextHit]:
    return list(map(TextHit, spans, excerpts_of(document, ([span] for span in spans)), strict=True))
