"""The text with its pronouns replaced as one reviewer has them now, and the summary made from it."""

from dataclasses import dataclass, replace

from annotations.answers import Anchor
from annotations.models.decisions import Layer
from annotations.queries.passages import Item, PassageView, Replacement, passage_views
from resolver.annotation import Outcome
from resolver.quoting import one_line
from resolver.ranking.options import Option, Referent
from resolver.rewriting import replacements, rewrite
from resolver.spans import Span
from resolver.summary import summarise

SUMMARY_PASSAGES = 12


@dataclass(frozen=True, slots=True)
class Summary:
    whole: bool
    """False in a long document, where it covers only the passages around the place asked for."""
    sentences: list[Replacement]


def with_replacements(view: PassageView) -> PassageView:
    edits = replacements(view.text, view.span[0], _referents(view))
    return replace(view, replacements=[Replacement(span, words) for span, words in edits])


def summary_around(layer: Layer, passage: int) -> Summary:
    total = layer.document.passages.count()
    first = max(0, min(passage - SUMMARY_PASSAGES // 2, total - SUMMARY_PASSAGES))
    sentences = []
    for view in passage_views(layer, first, SUMMARY_PASSAGES):
        referents, offset = _referents(view), view.span[0]
        for start, end in view.sentences:
            own = {(a - start, b - start): words for (a, b), words in referents.items() if start <= a < end}
            text = rewrite(view.text[start - offset : end - offset], own)
            sentences.append(Replacement((start, end), one_line(text)))
    chosen = summarise([sentence.text for sentence in sentences])
    return Summary(total <= SUMMARY_PASSAGES, [sentences[index] for index in chosen])


def _referents(view: PassageView) -> dict[Span, list[str]]:
    return {
        item.span: Option(tuple(Referent(a.span, a.text, a.entity) for a in _anchors(item) if a.entity), 1.0).words
        for item in view.items
    }


def _anchors(item: Item) -> tuple[Anchor, ...]:
    if item.decision:
        return item.decision.anchors if item.decision.outcome in (Outcome.ENTITY, Outcome.SPLIT) else ()
    is_proposed = item.options and item.options[0].confidence is not None
    return item.options[0].anchors if is_proposed else ()
