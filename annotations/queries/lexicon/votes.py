"""The evidence about names and groups that a document's gold gives. Nothing is saved here."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotations.models.documents import Document
from annotations.models.lexicon import Evidence, GroupMember
from annotations.queries.review.ranking import load_passages, passage_at
from resolver.core.annotation import Annotation
from resolver.core.mentions import Mention, Scope
from resolver.core.spans import Span
from resolver.names.memberships import belongings_of
from resolver.names.votes import MentionFinder, votes_of


@dataclass(frozen=True, slots=True)
class Taught:
    votes: Sequence[Evidence] = ()
    members: Sequence[GroupMember] = ()


def evidence_from(document: Document, gold: Annotation) -> Taught:
    if not gold.chains:
        return Taught()
    text, source = document.read_text(), Evidence.Provenance.GOLD
    votes = votes_of(text, gold, document.project.added_pronouns, _mention_finder(document))
    place = {"project_id": document.project_id, "document": document, "source": source}
    return Taught(
        [Evidence.of(vote.lesson, document, source).located_at([vote.anchor, vote.pronoun]) for vote in votes],
        [GroupMember.of(each.group, each.member, offset=each.span[0], **place) for each in belongings_of(text, gold)],
    )


def _mention_finder(document: Document) -> MentionFinder:
    """Look mentions up in the stored passages, reading each passage once at most."""
    read: list[Span] = []
    mentions: dict[Span, Mention] = {}

    def mention_at(span: Span) -> Mention | None:
        if not any(start <= span[0] < end for start, end in read):
            for passage in load_passages(document, passage_at(document, span[0]), 1)[1]:
                read.append(passage.span)
                mentions.update((each.span, each) for each in passage.anaphors(0, Scope.MENTIONS))
        return mentions.get(span)

    return mention_at
