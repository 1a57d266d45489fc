"""Say which member of the cast an entity is."""

from dataclasses import replace

from annotations.actions.corpus.edit_cast import checked_id
from annotations.actions.review.merge_entities import join
from annotations.actions.review.take_step import Origin, Taken, take_step
from annotations.ledger.bystanders import confirm_key
from annotations.ledger.draft import Draft
from annotations.models.decisions import Step
from annotations.queries.corpus.cast import current_key, entries_of
from resolver.core.cast_entries import LINK
from resolver.core.entities import Entity


def link_entity(origin: Origin, wanted: Entity, member_id: str) -> Taken:
    """A new id adds a member, and an empty one takes the link away.

    A member is one entity in a document, so a second entity that is linked to it is merged into the first.
    """
    member_id = member_id and checked_id(member_id)

    def plan(draft: Draft) -> None:
        entity = draft.entity(wanted)
        if member_id and (first := _linked_to(draft, member_id, entity)):
            join(draft, entity, first)
            return
        facts = draft.facts(entity.id)
        attributes = {name: value for name, value in facts.details.attributes.items() if name != LINK}
        if member_id:
            attributes[LINK] = member_id
            confirm_key(draft, entity)
        draft.edit(entity, replace(facts, details=replace(facts.details, attributes=attributes)))

    return take_step(origin, Step.Kind.CAST, plan)


def _linked_to(draft: Draft, member_id: str, other_than: Entity) -> Entity | None:
    entries = entries_of(draft.layer.document.project)
    linked = draft.layer.entities.filter(attributes__has_key=LINK, size__gt=0).exclude(identity=other_than.id)
    for row in linked.order_by("start", "end"):
        if current_key(entries, row.attributes[LINK]) == current_key(entries, member_id):
            return draft.entity(draft.known.shown(row))
    return None
