"""What the resolvers found. All of it can be replaced by running them again; no decision points at it."""

from typing import ClassVar

from django.db import models

from annotations.models.documents import Document
from resolver.core.spans import Span

IMPORTED = "imported"
"""The version of another system's proposals, which running the resolvers leaves alone."""


class Spanned(models.Model):
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        abstract = True
        constraints: ClassVar[tuple[models.BaseConstraint, ...]] = (
            models.CheckConstraint(condition=models.Q(start__lt=models.F("end")), name="%(class)s_start_before_end"),
        )

    @property
    def span(self) -> Span:
        return self.start, self.end


class StoredPassage(Spanned):
    """A `resolver.ranking.passages.Passage`, with its own slice of the text."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    number = models.PositiveIntegerField()
    text = models.TextField()
    data = models.BinaryField(help_text="Read with PackedPassage.")
    trees = models.BinaryField(help_text="Read with unpack_sentences.")

    class Meta(Spanned.Meta):
        constraints = (
            *Spanned.Meta.constraints,
            models.UniqueConstraint(fields=("document", "number"), name="one_passage_per_number"),
        )
        indexes = (models.Index(fields=("document", "start")),)


class FoundMention(Spanned):
    """A mention, with the key of the entity that `combined` first put it in."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="mentions", db_index=False)
    scope = models.CharField(max_length=20, help_text="The narrowest scope in which it is an anaphor.")
    pronouns = models.CharField(max_length=30, blank=True, help_text="For a pronoun, its set.")
    type = models.CharField(max_length=30, blank=True, help_text="The type of its entity.")
    alone = models.BooleanField(default=False, help_text="Whether it is a phrase, and its entity's only mention.")
    as_litbank = models.FloatField(db_default=1, help_text="The chance that LitBank would mark just these words.")
    head_start = models.PositiveIntegerField()
    head_end = models.PositiveIntegerField()
    entity_start = models.PositiveIntegerField(null=True)
    entity_end = models.PositiveIntegerField(null=True)

    class Meta(Spanned.Meta):
        indexes = (
            models.Index(fields=("document", "scope", "start")),
            models.Index(fields=("document", "entity_start", "start")),
        )


class FoundEntity(Spanned):
    """An entity that `combined` found, when it has a name or more than one mention. Its span is its key."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="entities")
    label = models.CharField(max_length=200)
    name = models.CharField(max_length=200, blank=True)
    type = models.CharField(max_length=30, blank=True)
    size = models.PositiveIntegerField()
    sure_pronouns = models.JSONField(default=dict, help_text="By pronoun set, how many were linked to it surely.")


class StoredProposal(Spanned):
    """A resolver's proposal for a third-person pronoun, made without the document's own evidence."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="proposals", db_index=False)
    resolver = models.CharField(max_length=60)
    version = models.CharField(max_length=60)
    antecedents = models.JSONField(default=list)
    confidence = models.FloatField(null=True)
    reasons = models.JSONField(default=list)

    class Meta(Spanned.Meta):
        indexes = (models.Index(fields=("document", "start")),)
