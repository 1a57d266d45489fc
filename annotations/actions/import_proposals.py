"""Offer another system's annotation for review, beside the resolvers' proposals."""

from django.db import transaction

from annotations.actions.refresh_gold import gold_changed
from annotations.errors import Refusal
from annotations.models.documents import Document
from annotations.models.jobs import IMPORTED
from annotations.models.proposals import StoredProposal
from resolver.annotation import Annotation, Outcome
from resolver.registry import RESOLVER_NAMES

LONGEST_NAME = 60
_BATCH = 900


def check_system_name(name: str) -> None:
    if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
        raise Refusal(f"Give the other system a name of 1 to {LONGEST_NAME} characters.")
    if name.lower() in (*RESOLVER_NAMES, "gold"):
        raise Refusal(f"The name {name!r} is taken. Give the other system one of its own.")


@transaction.atomic
def import_proposals(system: str, document: Document, annotation: Annotation) -> int:
    """Replace what `system` proposed for `document`, and return for how many anaphors it proposes something."""
    proposals = [
        StoredProposal(
            document=document,
            start=start,
            end=end,
            resolver=system,
            version=IMPORTED,
            antecedents=verdict.antecedents,
        )
        for (start, end), verdict in annotation.verdicts.items()
        if verdict.outcome is Outcome.NOTHING
        or (verdict.outcome in (Outcome.ENTITY, Outcome.SPLIT) and verdict.antecedents)
    ]
    document.proposals.filter(resolver=system, version=IMPORTED).delete()
    StoredProposal.objects.bulk_create(proposals, _BATCH)
    if document.layers.exists():
        gold_changed(document)
    return len(proposals)
