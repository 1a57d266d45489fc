"""The schema of what the review endpoints answer. The answers themselves are the dataclasses of `queries`."""

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from annotations.api.fields import ExcerptPiece, SpanField
from annotations.api.review.requests import OUTCOME_CHOICES
from annotations.api.shape import Shape


class EntityName(Shape):
    key = SpanField(help_text="An entity is known by the span of one of its mentions.")
    label = CharField()  # type: ignore[assignment]


class Anchor(Shape):
    span = SpanField()
    text = CharField()
    entity = EntityName(allow_null=True)


class Decided(Shape):
    outcome = serializers.ChoiceField(OUTCOME_CHOICES)
    entity = EntityName(allow_null=True)
    anchors = Anchor(many=True)
    note = CharField()


class Opinion(Shape):
    person = CharField()
    note = CharField()


class Offer(Shape):
    outcome = serializers.ChoiceField(OUTCOME_CHOICES)
    anchors = Anchor(many=True)
    confidence = serializers.FloatField(allow_null=True)
    resolvers = ListField(child=CharField())
    opinions = Opinion(many=True)


class Item(Shape):
    span = SpanField()
    decision = Decided(allow_null=True)
    open = BooleanField()
    options = Offer(many=True, help_text="Best first, or in text order where proposals are hidden.")
    proposals = serializers.DictField(child=ListField(child=CharField()), help_text="Each resolver's antecedents.")
    sure = BooleanField(help_text="Whether a run may confirm its first option.")
    hidden = BooleanField()
    counts = BooleanField(help_text="Whether it counts towards the document's progress.")
    dispute = CharField(help_text="In curation: disputed, unsure, reopened or settled.")


class KnownMention(Shape):
    span = SpanField()
    entity = EntityName()
    confirmed = BooleanField()
    pronoun = BooleanField()


class Replacement(Shape):
    span = SpanField()
    text = CharField()


class ReviewPassage(Shape):
    number = IntegerField()
    span = SpanField()
    text = CharField()
    paragraphs = ListField(child=IntegerField())
    sentences = ListField(child=SpanField())
    items = Item(many=True)
    mentions = KnownMention(many=True)
    replacements = Replacement(many=True)


class ReviewProgress(Shape):
    revision = IntegerField()
    decided = IntegerField()
    total = IntegerField()


class Passages(Shape):
    progress = ReviewProgress()
    passage_count = IntegerField(allow_null=True, help_text="In the whole document; null if no passage was asked for.")
    passages = ReviewPassage(many=True)


class SavedStep(Passages):
    id = CharField()
    items = Item(many=True)
    first_span = SpanField(allow_null=True, help_text="For an undo or redo, the first span that it changed.")


class Position(Shape):
    span = SpanField(allow_null=True, help_text="The open anaphor, if one was asked for and any is left.")
    passage = IntegerField()


class EntityRow(EntityName):
    mentions = IntegerField()
    confirmed = IntegerField()


class MentionRow(Shape):
    span = SpanField()
    confirmed = BooleanField()
    excerpt = ExcerptPiece(many=True)


class Reasoning(Shape):
    resolver = CharField()
    antecedents = ListField(child=CharField())
    reasons = ListField(child=CharField())


class WalkStop(Shape):
    span = SpanField()
    head = SpanField()
    text = CharField()
    step = IntegerField()
    refusal = CharField()


class Explanation(Shape):
    resolvers = Reasoning(many=True)
    walk = WalkStop(many=True)
    trees = ListField(child=serializers.DictField(), help_text="Nested nodes, each with label, span, word, children.")


class Summary(Shape):
    whole = BooleanField()
    sentences = Replacement(many=True)
