"""One page of a long list, with the words around each row's span."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from annotations.models.documents import Document
from annotations.queries.projects.excerpts import Piece, excerpts_of
from resolver.core.spans import Span

ROWS_PER_PAGE = 25


def page_of(request: HttpRequest, rows: Any, size: int = ROWS_PER_PAGE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def with_excerpts[Row](
    rows: Iterable[Row], place: Callable[[Row], tuple[Document, Span]]
) -> list[tuple[Row, list[Piece]]]:
    excerpted: list[tuple[Row, list[Piece]]] = []
    for document, group in groupby(rows, key=lambda row: place(row)[0]):
        run = list(group)
        excerpted += zip(run, excerpts_of(document, [[place(row)[1]] for row in run]), strict=True)
    return excerpted
