"""Documents and their text."""

import hashlib
from typing import Any

from django.db import models

from annotations.core.ordering import natural_order
from annotations.models.projects import Project
from resolver.analysis.model_folder import Size

LONGEST_TITLE = 300


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class DocumentQuerySet(models.QuerySet["Document"]):
    def unanalysed(self) -> DocumentQuerySet:
        """Those that wait for analysis or are in it, for the first time or again."""
        return self.filter(wants_analysis=True, deleted=None, project__deleted=None)

    def unrefined(self) -> DocumentQuerySet:
        """Those that wait for the large model or are with it. The small model comes first."""
        return self.filter(wants_refining=True, wants_analysis=False, deleted=None, project__deleted=None)

    def waiting_for(self, model: Size) -> DocumentQuerySet:
        return self.unrefined() if model is Size.LARGE else self.unanalysed()


class Document(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        ANALYSING = "analysing"
        READY = "ready"
        FAILED = "failed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    title = models.CharField(max_length=LONGEST_TITLE, help_text="Its id in files.")
    title_order = models.TextField(default="", editable=False, help_text="Its title as it sorts: ch2 before ch10.")
    digest = models.CharField(max_length=64, help_text="SHA-256 of the text, so that the same text joins it.")
    copy = models.PositiveIntegerField(default=0, help_text="Tells apart records of one import with the same text.")
    length = models.PositiveIntegerField(help_text="In code points.")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    wants_analysis = models.BooleanField(default=True, help_text="A ready document stays ready while it is redone.")
    wants_refining = models.BooleanField(default=False, help_text="Whether the large model has yet to read it.")
    model = models.CharField(
        max_length=10,
        choices=[(size.value, size.value) for size in Size],
        default=Size.SMALL.value,
        help_text="The model that its proposals are from.",
    )
    claim = models.CharField(max_length=100, blank=True, help_text="The name of the heartbeat that analyses it.")
    interruptions = models.PositiveSmallIntegerField(default=0, help_text="How often its analysis was cut short.")
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    anaphor_count = models.PositiveIntegerField(default=0, help_text="Anaphors in the project's scope.")
    revision = models.PositiveIntegerField(default=0, help_text="Goes up with every change that bears on its gold.")
    gold_revision = models.PositiveIntegerField(default=0, help_text="The revision that its gold was derived from.")
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True, blank=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=("claim",), condition=models.Q(wants_analysis=True), name="analysis_queue"),
            models.Index(fields=("claim",), condition=models.Q(wants_refining=True), name="refining_queue"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=("project", "digest", "copy"), condition=models.Q(deleted=None), name="one_document_per_text"
            ),
        )

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        self.title_order = natural_order(self.title)
        if "title" in (fields := options.get("update_fields") or ()):
            options["update_fields"] = [*fields, "title_order"]
        super().save(**options)

    def read_text(self) -> str:
        """Load the whole text, without the rest of its `Content`."""
        return Content.objects.values_list("text", flat=True).get(document=self)


class Content(models.Model):
    """The bulky part of a document, kept apart so that lists and keystrokes never load it."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="content")
    text = models.TextField()
    metadata = models.JSONField(default=dict, blank=True)
    layout = models.JSONField(default=dict, blank=True, help_text="The imported files' lines, tokens and sentences.")

    def __str__(self) -> str:
        return str(self.document)


def unless_ready(status: Document.Status) -> models.Case:
    """A ready document keeps its old proposals, and stays open for review, until new ones are stored."""
    return models.Case(models.When(status=Document.Status.READY, then=models.F("status")), default=models.Value(status))
