"""Give an entity a name of one's own, a type or attributes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from annotations.actions.review.take_step import Origin, Taken, take_step
from annotations.ledger.bystanders import confirm_key
from annotations.ledger.draft import Draft
from annotations.models.decisions import Step
from resolver.core.entities import Entity
from resolver.core.quoting import one_line
from resolver.core.spans import Span


def rename_entity(origin: Origin, entity: Entity, name: str) -> Taken:
    """With an empty `name`, the entity goes by its mentions again."""
    return take_step(origin, Step.Kind.RENAME, lambda draft: _change(draft, draft.entity(entity), name=one_line(name)))


def describe_entity(origin: Origin, entity: Entity, type: str | None, attributes: Mapping[str, str] | None) -> Taken:
    """Change what is not None."""
    given = {"type": type and one_line(type), "attributes": attributes}
    changes = {field: value for field, value in given.items() if value is not None}
    return take_step(origin, Step.Kind.DESCRIBE, lambda draft: _change(draft, draft.entity(entity), **changes))


def settle_detail(origin: Origin, mention: Span, attribute: str | None, value: str) -> Taken:
    """Set one attribute, or with None the type, of the gold entity that has `mention`. The machine's has no say."""

    def plan(draft: Draft) -> None:
        draft.load([mention])
        entity = draft.known.entity_of(mention) or draft.new_entity(mention)
        if attribute is None:
            _change(draft, entity, type=one_line(value))
        else:
            _change(draft, entity, attributes={**draft.facts(entity.id).details.attributes, attribute: value})

    return take_step(origin, Step.Kind.DESCRIBE, plan)


def _change(draft: Draft, entity: Entity, **changes: Any) -> None:
    facts = draft.facts(entity.id)
    details = replace(facts.details, **changes)
    is_proposed = draft.known.entity_of(entity.key) is None
    if draft.layer.is_curation and details:
        confirm_key(draft, entity)
    draft.edit(entity, replace(facts, details=details, keeps_proposals=facts.keeps_proposals or is_proposed))
