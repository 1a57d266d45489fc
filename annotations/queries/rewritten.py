"""The text with its pronouns replaced as one reviewer has them now."""

from dataclasses import replace

from annotations.answers import Anchor
from annotations.queries.passages import Item, PassageView, Replacement
from resolver.annotation import Outcome
from resolver.ranking.options import Option, Referent
from resolver.rewriting import replacements
from resolver.spans import Span


def with_replacements(view: PassageView) -> PassageView:
    edits = replacements(view.text, view.span[0], referents_of(view.items))
    return replace(view, replacements=[Replacement(span, words) for span, words in edits])


def referents_of(items: list[Item]) -> dict[Span, list[str]]:
    return {
        item.span: Option(tuple(Referent(a.span, a.text, a.entity) for a in _anchors(item) if a.entity), 1.0).words
        for item in items
    }


def _anchors(item: Item) -> tuple[Anchor, ...]:
    if item.decision:
        return item.decision.anchors if item.decision.outcome in (Outcome.ENTITY, Outcome.SPLIT) else ()
    is_proposed = item.options and item.options[0].confidence is not None
    return item.options[0].anchors if is_proposed else ()
