"""What people decided. Steps and decisions are only ever added; the other tables say what stands now."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models

from annotations.core.answers import OPEN, OUTCOMES, Answer, Facts, Mark
from annotations.core.identities import LONGEST_ID
from annotations.core.storing import anchor_as_json, anchor_from_json, entity_as_json, entity_from_json
from annotations.models.documents import Document
from annotations.models.proposals import Spanned
from resolver.core.entities import Details, Entity
from resolver.core.spans import Span

LONGEST_LABEL = 200


class Layer(models.Model):
    """One person's decisions on a document, or those that its curators make together."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="layers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="layers")
    name = models.CharField(max_length=150, help_text="The user's name, which outlives their account.")
    is_curation = models.BooleanField(default=False)
    decided = models.PositiveIntegerField(default=0, help_text="Anaphors in the project's scope that are decided.")
    added = models.PositiveIntegerField(default=0, help_text="Mentions that were added, and are not decided yet.")
    revision = models.PositiveIntegerField(default=0, help_text="The number of its last step.")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("document", "user"), name="one_layer_per_user"),
            models.UniqueConstraint(
                fields=("document",), condition=models.Q(is_curation=True), name="one_curation_layer"
            ),
        )

    def __str__(self) -> str:
        return f"{self.name} on {self.document}"


class Step(models.Model):
    """One action of one person: it is saved, and undone, as a whole."""

    class Kind(models.TextChoices):
        DECIDE = "decide"
        MERGE = "merge"
        SPLIT = "split"
        MOVE = "move"
        BOUNDS = "bounds"
        RENAME = "rename"
        DESCRIBE = "describe"
        CAST = "cast"
        UNDO = "undo"
        REDO = "redo"
        IMPORT = "import"

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts from 1 in its layer.")
    client_id = models.CharField(max_length=64, help_text="Made by the client, so that a retry is harmless.")
    tab = models.CharField(max_length=64, blank=True, help_text="The browser tab or the import that it came from.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="steps")
    author_name = models.CharField(max_length=150)
    created = models.DateTimeField(auto_now_add=True)
    kind = models.CharField(max_length=10, choices=Kind)
    edits = models.JSONField(default=list, blank=True, help_text="Each is an entity, with its facts before and after.")
    target = models.PositiveIntegerField(null=True, help_text="The number of the step that it undoes or redoes.")
    undone = models.BooleanField(default=False, help_text="Derived: a later step undid it, and none redid it.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("layer", "number"), name="one_step_per_number"),
            models.UniqueConstraint(fields=("layer", "client_id"), name="one_step_per_client_id"),
        )

    def __str__(self) -> str:
        return f"{self.kind} by {self.author_name}"


class Decision(Spanned):
    """An `Answer` for one span. The last one for a span in a layer is the one that stands."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="decisions", db_index=False)
    step = models.ForeignKey(Step, models.CASCADE, related_name="decisions")
    replaces = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    outcome = models.CharField(max_length=20, choices=[(outcome, outcome) for outcome in OUTCOMES])
    entity = models.JSONField(null=True, help_text="Its entity's id, with the key and the label that were shown.")
    anchors = models.JSONField(default=list, blank=True)
    pronouns = models.CharField(max_length=30, blank=True, help_text="For a third-person pronoun, its set.")
    note = models.TextField(blank=True)
    offered = models.JSONField(default=list, blank=True, help_text="The options on the screen, in order.")
    shown = models.BooleanField(default=False, help_text="Whether a proposal was shown.")
    in_run = models.BooleanField(default=False)
    took_first = models.BooleanField(null=True, help_text="Whether it is what was ranked first, shown or hidden.")

    class Meta(Spanned.Meta):
        indexes = (models.Index(fields=("layer", "start")),)

    @classmethod
    def of(cls, step: Step, span: Span, answer: Answer, replaces: Decision | None) -> Decision:
        return cls(
            layer_id=step.layer_id,
            step_id=step.pk,
            replaces_id=replaces.pk if replaces else None,
            start=span[0],
            end=span[1],
            outcome=answer.outcome.value,
            entity=answer.entity and entity_as_json(answer.entity),
            anchors=[anchor_as_json(anchor) for anchor in answer.anchors],
            pronouns=answer.pronouns,
            note=answer.note,
            offered=answer.offered,
            shown=answer.shown,
            in_run=answer.in_run,
            took_first=answer.took_first,
        )

    @property
    def answer(self) -> Answer:
        if self.outcome == Mark.OPEN:
            return OPEN
        return Answer(
            OUTCOMES[self.outcome],
            self.entity and entity_from_json(self.entity),
            tuple(anchor_from_json(anchor) for anchor in self.anchors),
            self.pronouns,
            self.note,
            self.shown,
            self.in_run,
            self.took_first,
            self.offered,
        )


class Standing(Spanned):
    """The decision that stands for a span: one row for the span itself, and one for each member or reading."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="standing", db_index=False)
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="standing")
    member = models.PositiveSmallIntegerField(default=0, help_text="0 in the span's own row.")
    outcome = models.CharField(max_length=20)
    entity = models.CharField(max_length=LONGEST_ID, blank=True, help_text="The id of the entity that it chose.")

    class Meta(Spanned.Meta):
        constraints = (
            *Spanned.Meta.constraints,
            models.UniqueConstraint(fields=("layer", "start", "end", "member"), name="one_standing_decision"),
        )
        indexes = (models.Index(fields=("layer", "entity"), name="standing_by_entity"),)


class ConfirmedMention(Spanned):
    """A span that standing decisions claim, and the entity that `core.membership` therefore puts it in."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="mentions", db_index=False)
    entity = models.CharField(max_length=LONGEST_ID, blank=True, help_text="Its id, or empty for no entity.")
    claims = models.JSONField(default=list)
    words = models.CharField(max_length=LONGEST_LABEL)
    rank = models.PositiveSmallIntegerField(default=0, help_text="How well it would stand for its entity; 0 is best.")

    class Meta(Spanned.Meta):
        constraints = (
            *Spanned.Meta.constraints,
            models.UniqueConstraint(fields=("layer", "start", "end"), name="one_mention_per_span"),
        )
        indexes = (models.Index(fields=("layer", "entity", "rank", "start", "end"), name="mentions_by_entity"),)


class ConfirmedEntity(Spanned):
    """An entity that has confirmed mentions, or `Facts`. Its span is its key, which changes with its mentions."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="entities", db_index=False)
    identity = models.CharField(max_length=LONGEST_ID, help_text="Its id in the layer, which never changes.")
    name = models.CharField(max_length=LONGEST_LABEL, blank=True, help_text="What a person called it.")
    type = models.CharField(max_length=LONGEST_LABEL, blank=True)
    attributes = models.JSONField(default=dict, blank=True)
    merged_into = models.CharField(max_length=LONGEST_ID, blank=True)
    keeps_proposals = models.BooleanField(default=False)
    label = models.CharField(max_length=LONGEST_LABEL, blank=True, help_text="What its key calls it.")
    rank = models.PositiveSmallIntegerField(default=0, help_text="That of its key.")
    size = models.PositiveIntegerField(default=0, help_text="How many mentions are confirmed in it.")
    takes = models.JSONField(default=dict, help_text="By pronoun set, how many pronouns were confirmed for it.")
    named_as = models.JSONField(default=dict, help_text="How many of its mentions have each wording that holds a name.")
    groups = models.JSONField(default=dict, help_text="By the ids of their members, how many split anaphors it has.")

    class Meta(Spanned.Meta):
        constraints = (
            *Spanned.Meta.constraints,
            models.UniqueConstraint(fields=("layer", "identity"), name="one_entity_per_identity"),
        )

    @property
    def facts(self) -> Facts:
        return Facts(Details(self.name, self.type, self.attributes), self.merged_into, self.keeps_proposals)

    @facts.setter
    def facts(self, facts: Facts) -> None:
        self.name, self.type, self.attributes = facts.details.name, facts.details.type, dict(facts.details.attributes)
        self.merged_into, self.keeps_proposals = facts.merged_into, facts.keeps_proposals

    @property
    def member_ids(self) -> list[str]:
        """For a group, the entities that most of its split anaphors stand for."""
        return max(sorted(self.groups), key=self.groups.get, default="").split()


def group_code(members: Iterable[Entity]) -> str:
    """Return the key in `ConfirmedEntity.groups` for a split anaphor with these members."""
    return " ".join(sorted({member.id for member in members}))


class ConfirmedName(models.Model):
    """Finds a layer's entities by the names that their mentions teach."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="names", db_index=False)
    entity = models.ForeignKey(ConfirmedEntity, models.CASCADE, related_name="names")
    name = models.CharField(max_length=LONGEST_LABEL)

    class Meta:
        indexes = (models.Index(fields=("layer", "name")),)

    def __str__(self) -> str:
        return self.name
