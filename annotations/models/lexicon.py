"""What a project knows about names. Its lexicon is the sum of these rows, and is stored nowhere."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db import models

from annotations.models.documents import Document
from annotations.models.projects import Project
from resolver.core.spans import Span
from resolver.names.groups import group_key, member_keys
from resolver.names.lessons import Lesson, Reach
from resolver.names.order import Part
from resolver.names.parsing import LONGEST_NAME


class AboutName(models.Model):
    key = models.CharField(max_length=LONGEST_NAME, help_text="The name folded: Name.key.")
    name = models.CharField(max_length=LONGEST_NAME)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Evidence(AboutName):
    """Votes that a name takes a pronoun set."""

    class Provenance(models.TextChoices):
        GOLD = "gold"
        SUGGESTION = "suggestion"
        FILE = "file"
        TYPED = "typed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="evidence", db_index=False)
    pronouns = models.CharField(max_length=30)
    reach = models.CharField(
        max_length=20,
        choices=[(each.value, each.value) for each in Reach],
        default=Reach.WHOLE.value,
        help_text="What its key is to the name that was confirmed. Not every reach counts.",
    )
    bearer = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="For a part of a name, the whole's key.")
    count = models.PositiveIntegerField(default=1)
    source = models.CharField(max_length=20, choices=Provenance)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    document = models.ForeignKey(
        Document, models.CASCADE, null=True, blank=True, related_name="evidence", db_index=False
    )
    anchor_start = models.PositiveIntegerField(null=True, blank=True)
    anchor_end = models.PositiveIntegerField(null=True, blank=True)
    pronoun_start = models.PositiveIntegerField(null=True, blank=True)
    pronoun_end = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=("project", "key")), models.Index(fields=("document", "key")))
        constraints = (
            models.CheckConstraint(condition=models.Q(count__gt=0), name="evidence_has_a_vote"),
            models.UniqueConstraint(
                fields=("project", "key", "pronouns", "source"),
                condition=models.Q(document=None),
                name="one_count_per_name_and_source",
            ),
            models.UniqueConstraint(
                fields=("document", "key", "anchor_start"),
                condition=models.Q(source="suggestion"),
                name="one_answer_per_suggestion",
            ),
        )

    @classmethod
    def of(cls, lesson: Lesson, document: Document, source: Provenance, **fields: Any) -> Evidence:
        return cls(**asdict(lesson), project_id=document.project_id, document=document, source=source, **fields)

    @property
    def spans(self) -> list[Span]:
        """The name and then the pronoun in its document, as far as it has them."""
        pairs = ((self.anchor_start, self.anchor_end), (self.pronoun_start, self.pronoun_end))
        return [(start, end) for start, end in pairs if start is not None and end is not None]

    def located_at(self, spans: list[Span]) -> Evidence:
        self.anchor_start, self.anchor_end = spans[0]
        self.pronoun_start, self.pronoun_end = spans[1] if len(spans) > 1 else (None, None)
        return self


class Pin(AboutName):
    """The sets that a name takes, whatever the votes and the shipped table say."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pins", db_index=False)
    pronouns = models.JSONField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "key"), name="one_pin_per_name"),)


class PartMark(AboutName):
    """A curator's word on whether one word is a given or a family name, wherever it stands."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="part_marks", db_index=False)
    part = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Part])
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "key"), name="one_mark_per_word"),)


class GroupMember(AboutName):
    """Evidence that somebody belongs to an organisation or a group."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="group_members", db_index=False)
    short_key = models.CharField(max_length=LONGEST_NAME, help_text="The key of the member's family name.")
    group_key = models.CharField(max_length=LONGEST_NAME)
    group_name = models.CharField(max_length=LONGEST_NAME)
    source = models.CharField(max_length=20, choices=Evidence.Provenance)
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="group_members")
    offset = models.PositiveIntegerField(null=True, blank=True, help_text="Where the members are spoken of together.")

    class Meta:
        indexes = tuple(models.Index(fields=("project", each)) for each in ("key", "short_key", "group_key"))
        constraints = (
            models.UniqueConstraint(
                fields=("project", "group_key", "key"), condition=models.Q(document=None), name="one_entry_per_member"
            ),
        )

    @classmethod
    def of(cls, group: str, member: str, **fields: Any) -> GroupMember:
        key, short_key = member_keys(member)
        return cls(key=key, name=member, short_key=short_key, group_key=group_key(group), group_name=group, **fields)


class Dismissal(AboutName):
    """A name that is not to be suggested again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="dismissals", db_index=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "key"), name="one_dismissal_per_name"),)


class Share(models.Model):
    """The borrower counts the lender's own evidence and pins. It goes one way, and no further."""

    lender = models.ForeignKey(Project, models.CASCADE, related_name="lexicon_lent")
    borrower = models.ForeignKey(Project, models.CASCADE, related_name="lexicon_borrowed")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("lender", "borrower"), name="one_share_per_pair"),
            models.CheckConstraint(condition=~models.Q(lender=models.F("borrower")), name="no_share_with_itself"),
        )

    def __str__(self) -> str:
        return f"{self.lender} to {self.borrower}"
