"""Make an imported annotation one person's decisions."""

from collections import Counter
from collections.abc import Mapping
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction

from annotations.actions.record_step import Change, lock_layer, record_step
from annotations.answers import Anchor, Answer, Mark
from annotations.models.decisions import LONGEST_LABEL, Step
from annotations.models.documents import Document
from annotations.queries.layers import annotation_from, answers_in, memberships
from annotations.queries.wording import Wording
from resolver.annotation import Annotation, Verdict
from resolver.passages import Entity
from resolver.spans import Span


@transaction.atomic
def import_annotation(user: User, document: Document, annotation: Annotation) -> int:
    """Record what `annotation` adds to or changes in `user`'s layer as one step, and return for how many spans.

    The caller has checked that the importer may write as `user`. The document need not be analysed.
    """
    if not annotation.chains and not annotation.verdicts:
        return 0
    antecedents = (span for verdict in annotation.verdicts.values() for span in verdict.antecedents)
    spans = sorted({span for chain in annotation.chains for span in chain} | annotation.verdicts.keys())
    wording = Wording(document, [*spans, *antecedents])
    layer = lock_layer(user, document)
    standing = answers_in(layer)
    key_now, verdicts_now = memberships(standing), annotation_from(standing, {}).verdicts
    entity_of = _entities(annotation, key_now, wording)
    answers = {
        span: _answer(span, annotation.verdicts.get(span), entity_of, wording)
        for span in spans
        if key_now.get(span) != (entity_of[span].key if span in entity_of else None)
        or annotation.verdicts.get(span) not in (None, verdicts_now.get(span))
    }
    named = {(start, end): name for start, end, name in layer.entities.values_list("start", "end", "name")}
    names = {
        entity_of[span].key: label[:LONGEST_LABEL]
        for span, label in annotation.labels.items()
        if span in entity_of and named.get(entity_of[span].key) != label[:LONGEST_LABEL]
    }
    if answers or names:
        record_step(layer, user, Step(client_id=uuid4().hex, kind=Step.Kind.IMPORT), Change(answers, names))
    return len(answers)


def _entities(annotation: Annotation, key_now: Mapping[Span, Span], wording: Wording) -> dict[Span, Entity]:
    """Give each chain an entity: the one that most of it is in already, if no other chain has a better claim."""
    chain_of = {span: number for number, chain in enumerate(annotation.chains) for span in chain}
    entity_of: dict[Span, Entity] = {}
    taken: set[Span] = set()
    for number, chain in enumerate(annotation.chains):
        keys = Counter(key_now[span] for span in chain if span in key_now)
        free = (key for key, _ in keys.most_common() if key not in taken and chain_of.get(key, number) == number)
        key = next(free, None) or wording.key_among(chain)
        taken.add(key)
        entity_of |= dict.fromkeys(chain, Entity(key, wording.of(wording.key_among(chain))))
    return entity_of


def _answer(span: Span, verdict: Verdict | None, entity_of: Mapping[Span, Entity], wording: Wording) -> Answer:
    if verdict is None:
        return Answer(Mark.ANCHOR, entity_of[span])
    anchors = tuple(Anchor(each, wording.of(each), entity_of.get(each)) for each in verdict.antecedents)
    pronouns = wording.pronoun_set(span)
    return Answer(verdict.outcome, entity_of.get(span), anchors, pronouns, verdict.note, verdict.shown, verdict.in_run)
