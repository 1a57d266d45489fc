"""Taking mentions out of an entity changes nothing about its other mentions, confirmed or proposed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from annotations.core.answers import Answer, Facts, Mark
from annotations.core.errors import Refusal
from annotations.core.identities import id_from_key
from annotations.db.batches import starting_at
from annotations.ledger.draft import Draft
from resolver.core.entities import Entity
from resolver.core.spans import Span


def keep_bystanders(
    draft: Draft, leaving: Collection[Span], now: Callable[[Entity], Entity] = lambda same: same
) -> None:
    """Confirm, each by itself, the mentions that only the changed answers held in their entities.

    `now` says what the step makes of an entity. An anchor that would be left alone in an entity with no details
    says nothing, so it becomes a proposal again.
    """
    dropped: dict[Entity, list[Span]] = defaultdict(list)
    gains: Counter[str] = Counter()
    for span, holder in draft.holders().items():
        was = draft.known.entity_of(span)
        if was and span not in leaving and holder != now(was).id:
            dropped[now(was)].append(span)
        gains[holder] += 1
        gains[was.id if was else ""] -= 1
    for entity, spans in dropped.items():
        row = draft.known.row(entity.id)
        if len(spans) + gains[entity.id] + (row.size if row else 0) > 1 or draft.facts(entity.id).details:
            for span in spans:
                confirm_in(draft, span, entity)


def confirm_in(draft: Draft, span: Span, entity: Entity) -> None:
    """Put a mention in an entity as an anchor is, without deciding it."""
    answer = draft.answer_at(span)
    draft.answers[span] = Answer(Mark.ANCHOR, entity) if answer.outcome is Mark.OPEN else replace(answer, entity=entity)


def confirm_key(draft: Draft, entity: Entity) -> None:
    """Give an entity a confirmed mention if it has none, as gold and files hold no entity without one."""
    if (row := draft.known.row(entity.id)) and row.size:
        return
    layer, (start, end) = draft.layer, entity.key
    if layer.is_curation and layer.document.disputes.filter(start=start, end=end).exists():
        raise Refusal(f"People differ on which entity “{draft.wording.of(entity.key)}” is. Decide that first.")
    confirm_in(draft, entity.key, entity)


def keep_proposals(draft: Draft, leaving: Collection[Span]) -> None:
    """The machine's proposals follow their entity's key. Where a key is leaving, tie them to where they are."""
    found = draft.layer.document.entities.values_list("start", "end", "label")
    for start, end, label in starting_at(leaving, lambda starts: found.filter(start__in=starts)):
        entity = Entity((start, end), label, id_from_key((start, end)))
        if entity.key not in leaving or draft.facts(entity.id).merged_into:
            continue
        if (place := draft.known.now(entity)).id == entity.id:
            draft.edit(entity, replace(draft.facts(entity.id), keeps_proposals=True))
        elif not draft.facts(entity.id):
            draft.edit(entity, Facts(merged_into=place.id))
