"""Bring a document's evidence about names in line with its gold."""

from django.db import transaction

from annotations.models.documents import Content, Document
from annotations.models.lexicon import Evidence
from resolver.annotation import Annotation
from resolver.mentions import Mention
from resolver.names.votes import MentionFinder, Vote, votes_of
from resolver.packing import unpack_passage
from resolver.spans import Span

_BATCH = 500


def record_evidence(document: Document, gold: Annotation) -> None:
    """Replace the votes from this document's gold. One that still stands keeps its date."""
    votes: list[Vote] = []
    if gold.chains:
        text = Content.objects.values_list("text", flat=True).get(document=document)
        votes = votes_of(text, gold, document.project.added_pronouns, _mention_finder(document))
    wanted = {(vote.lesson.key, vote.lesson.pronouns, vote.anchor): _as_row(document, vote) for vote in votes}
    with transaction.atomic():
        withdrawn, moved = [], []
        for row in document.evidence.filter(source=Evidence.Source.GOLD):
            standing = wanted.pop((row.key, row.pronouns, row.spans[0]), None)
            if standing is None:
                withdrawn.append(row.pk)
            elif standing.spans != row.spans:
                standing.pk = row.pk
                moved.append(standing)
        for start in range(0, len(withdrawn), _BATCH):
            Evidence.objects.filter(pk__in=withdrawn[start : start + _BATCH]).delete()
        Evidence.objects.bulk_update(moved, ("pronoun_start", "pronoun_end"), batch_size=_BATCH)
        Evidence.objects.bulk_create(wanted.values(), batch_size=_BATCH)


def _as_row(document: Document, vote: Vote) -> Evidence:
    return Evidence(
        project_id=document.project_id,
        document=document,
        source=Evidence.Source.GOLD,
        key=vote.lesson.key,
        name=vote.lesson.name,
        pronouns=vote.lesson.pronouns,
    ).located_at([vote.anchor, vote.pronoun])


def _mention_finder(document: Document) -> MentionFinder:
    """Look mentions up in the stored passages, reading each passage once at most."""
    read: list[Span] = []
    mentions: dict[Span, Mention] = {}

    def mention_at(span: Span) -> Mention | None:
        if not any(start <= span[0] < end for start, end in read):
            stored = document.passages.filter(start__lte=span[0]).order_by("-start").values_list("data", flat=True)
            for data in stored[:1]:
                passage = unpack_passage(bytes(data))
                read.append(passage.span)
                mentions.update((question.anaphor.span, question.anaphor) for question in passage.questions)
        return mentions.get(span)

    return mention_at
