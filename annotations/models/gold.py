"""Frozen gold, and the tallies that keep a project's pages quick. Every tally can be derived again from decisions."""

from django.db import models

from annotations.models.decisions import Layer
from annotations.models.documents import Document
from annotations.models.projects import Project
from annotations.models.proposals import Spanned
from resolver.gold.consensus import OPEN_STATES, State

NEEDS_RULING = models.Q(state__in=[state.value for state in OPEN_STATES], follows__isnull=True)
"""Selects the disputes that wait for a curator."""


class GoldTally(models.Model):
    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="tally")
    gold = models.PositiveIntegerField(default=0, help_text="Anaphors in the project's scope that are gold.")
    waiting = models.PositiveIntegerField(default=0, help_text="Items that too few people have decided.")
    open = models.PositiveIntegerField(default=0, help_text="Items that wait for a curator.")
    is_complete = models.BooleanField(default=False)
    disagreements = models.PositiveIntegerField(null=True, help_text="Null if nothing is shared.")
    agreement = models.JSONField(null=True, help_text="An Agreement, if anything is shared.")
    scores_revision = models.PositiveIntegerField(null=True, help_text="The document's, when it was last scored.")
    writer = models.CharField(max_length=32, blank=True, help_text="Tells a refresh that another has taken over.")


class PairTally(models.Model):
    """The agreement of two people on one document. `first` is the name that sorts first."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="pair_tallies")
    first = models.CharField(max_length=150)
    second = models.CharField(max_length=150)
    agreement = models.JSONField()


class Dispute(Spanned):
    """A mention on which people differ or somebody is unsure, one that hangs on such a mention, or a ruling."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="disputes")
    state = models.CharField(
        max_length=20, choices=[(each.value, each.value) for each in (*OPEN_STATES, State.SETTLED)]
    )
    follows = models.JSONField(null=True, help_text="The span and words of the mention whose ruling settles it too.")
    followers = models.PositiveIntegerField(default=0, help_text="How many mentions follow it.")
    differing = models.TextField(blank=True, help_text="Each two people who differ on it, as /ann bob/.")
    answers = models.JSONField(help_text="What each person said.")
    ruling = models.JSONField(null=True, help_text="What the curator said, and the id of that decision.")

    class Meta(Spanned.Meta):
        indexes = (models.Index(fields=("document", "start"), name="disputes_in_order"),)

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def is_disagreement(self) -> bool:
        return bool(self.differing)


class DetailDispute(Spanned):
    """An entity's type or attribute on which people differ. The span is one of the entity's mentions."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="detail_disputes")
    attribute = models.JSONField(null=True, help_text="Its name, or null for the type.")
    answers = models.JSONField(help_text="Each person who gave it, and their value.")


class WorkTally(models.Model):
    """How one person went about one document."""

    layer = models.OneToOneField(Layer, models.CASCADE, primary_key=True, related_name="tally")
    seconds = models.FloatField(help_text="Time spent, without breaks.")
    timed = models.PositiveIntegerField(help_text="Decisions made in that time.")
    conditions = models.JSONField(help_text="By Condition, the fields of its Counts.")


class ScoreTally(models.Model):
    """One resolver's stored proposals for a document, against its gold."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="score_tallies")
    resolver = models.CharField(max_length=60)
    counts = models.JSONField(help_text='By group, such as "gender:feminine", the fields of its Accuracy.')
    wrong = models.JSONField(default=list, help_text="Where each pronoun starts that it got wrong.")
    errors = models.JSONField(help_text="The pronouns that it got wrong or left unanswered.")


class Release(models.Model):
    """Gold as it was exported once. The bytes are kept, so no later change or version can alter them."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=100)
    format = models.CharField(max_length=20)
    author_name = models.CharField(max_length=150)
    created = models.DateTimeField(auto_now_add=True)
    where = models.JSONField(default=list, blank=True, help_text="The conditions that chose its documents.")
    progress = models.FloatField(default=1, help_text="From 0 to 1, while a worker writes it.")
    error = models.TextField(blank=True, help_text="Why it could not be frozen.")
    filename = models.CharField(max_length=300)
    data = models.BinaryField()
    size = models.PositiveBigIntegerField(default=0, help_text="In bytes.")
    sha256 = models.CharField(max_length=64, help_text="Empty until it is frozen.")
    warnings = models.JSONField(default=list, blank=True, help_text="What was unfinished or could not be written.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_release_per_name"),)

    @property
    def status(self) -> str:
        return "frozen" if self.sha256 else "failed" if self.error else "freezing"
