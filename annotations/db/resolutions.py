"""A `Resolution` as rows of passages, mentions, entities and proposals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import cast

import orjson
from django.db.models import Model, QuerySet

from annotations.db.indexes import INDEX_COLUMNS, index_row
from annotations.db.rows import Row, insert_rows
from annotations.models.corpus import DocumentIndex, LayerIndex
from annotations.models.decisions import LONGEST_LABEL
from annotations.models.documents import Document
from annotations.models.proposals import IMPORTED, FoundEntity, FoundMention, StoredPassage, StoredProposal
from resolver.core.mentions import Kind
from resolver.core.spans import Span
from resolver.pipeline import Resolution
from resolver.ranking.entity_types import entity_types
from resolver.ranking.packing import pack_passage, pack_sentences
from resolver.resolvers.proposals import Proposal

Resolved = tuple[Document, Resolution]


_PASSAGES_AT_ONCE = 25
_COLUMNS: dict[type[Model], tuple[str, ...]] = {
    StoredPassage: ("number", "text", "data", "trees"),
    FoundMention: (
        "scope",
        "pronouns",
        "head_start",
        "head_end",
        "entity_start",
        "entity_end",
        "type",
        "alone",
        "as_litbank",
    ),
    FoundEntity: ("label", "name", "size", "sure_pronouns", "type"),
    StoredProposal: ("resolver", "version", "antecedents", "confidence", "reasons"),
}
"""Each table's columns after the document and the span."""


@dataclass(frozen=True, slots=True)
class Slice:
    """Rows that take a few milliseconds to write, in the place of the documents' old rows that start in `stretch`."""

    model: type[Model]
    documents: list[Document]
    stretch: Span
    rows: list[Row]

    def write(self) -> None:
        start, end = self.stretch
        old: QuerySet[Model] = QuerySet(self.model).filter(document__in=self.documents, start__gte=start, start__lt=end)
        # Another system's imported proposals stay.
        (old.exclude(version=IMPORTED) if self.model is StoredProposal else old).delete()
        insert_rows(self.model, ("document_id", "start", "end", *_COLUMNS[self.model]), self.rows)


class Indexes:
    """The documents' rows for the concordance, in the place of the old ones and of what layers derived from those."""

    def __init__(self, resolved: list[Resolved]) -> None:
        self._documents = [document for document, _ in resolved]
        self._rows = [index_row(document, each.text, each.passages, _stored(each)) for document, each in resolved]

    def write(self) -> None:
        for model in (DocumentIndex, LayerIndex):
            model.objects.filter(document__in=self._documents).delete()
        insert_rows(DocumentIndex, INDEX_COLUMNS, self._rows)


def slices_of(resolved: list[Resolved]) -> Iterator[Slice | Indexes]:
    """Yield a slice for each table, which together replace all that was found in some short documents."""
    documents = [document for document, _ in resolved]
    everywhere = 0, max(document.length for document in documents)
    for model, build in _builders().items():
        rows: list[Row] = [(document.pk, *row) for document, resolution in resolved for row in build(resolution)]
        yield Slice(model, documents, everywhere, rows)
    yield Indexes(resolved)


def slices_by_stretch(document: Document, resolution: Resolution) -> Iterator[Slice | Indexes]:
    """Yield slices of a long document, each built when it is asked for. It can be read between any two of them.

    So that passages never leave a gap, theirs are cut only where the old and the new agree.
    """
    starts = list(enumerate(passage.span[0] for passage in resolution.passages))
    old = set(document.passages.values_list("number", "start"))
    shared = [each for each in starts if each in old or not old]
    for model, build in _builders().items():
        bounds = shared if model is StoredPassage else [] if model is FoundEntity else starts
        cuts = [0, *(start for _, start in bounds[_PASSAGES_AT_ONCE::_PASSAGES_AT_ONCE]), document.length]
        rows = build(resolution)
        row = next(rows, None)
        for stretch in pairwise(cuts):
            own: list[Row] = []
            while row and cast(int, row[0]) < stretch[1]:
                own.append((document.pk, *row))
                row = next(rows, None)
            yield Slice(model, [document], stretch, own)
    yield Indexes([(document, resolution)])


def _builders() -> dict[type[Model], Callable[[Resolution], Iterator[Row]]]:
    """Each yields its rows in text order, but for entities."""
    return {StoredPassage: _passages, FoundMention: _mentions, FoundEntity: _entities, StoredProposal: _proposals}


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _passages(resolution: Resolution) -> Iterator[Row]:
    sentences = iter(resolution.sentences)
    for number, passage in enumerate(resolution.passages):
        start, end = passage.span
        trees = pack_sentences(list(islice(sentences, len(passage.sentences))))
        yield start, end, number, resolution.text[start:end], pack_passage(passage), trees


def _types(resolution: Resolution) -> dict[Span, str]:
    asked = ((question.anaphor, passage.links) for passage in resolution.passages for question in passage.questions)
    return entity_types((each, links[each.span].entity.key) for each, links in asked if each.span in links)


def _mentions(resolution: Resolution) -> Iterator[Row]:
    types, as_litbank = _types(resolution), {each.span: each.as_litbank for each in resolution.mentions}
    linked = {each.entity.key for each in resolution.entities if each.size > 1}
    for passage in resolution.passages:
        for question in passage.questions:
            mention = question.anaphor
            link = passage.links.get(mention.span)
            pronouns = mention.takes[0] if mention.kind is Kind.PRONOUN and mention.takes else ""
            entity = link.entity.key if link else (None, None)
            yield (
                *mention.span,
                mention.scope.value,
                pronouns,
                *mention.head,
                *entity,
                types.get(link.entity.key, "") if link else "",
                mention.kind is not Kind.PRONOUN and entity not in linked,
                as_litbank.get(mention.span, 1.0),
            )


def _entities(resolution: Resolution) -> Iterator[Row]:
    types = _types(resolution)
    for each in resolution.entities:
        label, name = each.entity.label[:LONGEST_LABEL], each.name[:LONGEST_LABEL]
        yield *each.entity.key, label, name, each.size, _json(each.sure_pronouns), types.get(each.entity.key, "")


def _stored(resolution: Resolution) -> Iterator[Proposal]:
    return (each for each in resolution.proposals if each.anaphor in resolution.options)


def _proposals(resolution: Resolution) -> Iterator[Row]:
    versions = resolution.versions
    for each in _stored(resolution):
        antecedents, reasons = _json(each.antecedents), _json(each.reasons)
        yield *each.anaphor, each.resolver, versions[each.resolver], antecedents, each.confidence, reasons
