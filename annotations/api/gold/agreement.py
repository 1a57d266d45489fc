"""Endpoints for agreement, and the disputes behind it."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotations.actions.gold.refresh_gold import catch_up
from annotations.actions.gold.rule_on_detail import rule_on_detail
from annotations.api.fields import OffsetField, SpanField
from annotations.api.input import valid_as
from annotations.api.lists import Tallied, TalliedList
from annotations.api.shape import Shape
from annotations.core.storing import Json
from annotations.models.decisions import LONGEST_LABEL
from annotations.models.gold import DetailDispute, Dispute, GoldTally
from annotations.models.projects import Role
from annotations.queries.accounts.access import project_for
from annotations.queries.gold.agreement import project_agreement, shared_documents, with_pairs
from annotations.queries.gold.disputes import DisputeFilter, detail_disputes_in, disputes_in
from annotations.views.signed_in import user_of


class Figures(Shape):
    alpha = serializers.FloatField(source="figures.alpha", allow_null=True, help_text="Krippendorff's, with MASI.")
    agreement = serializers.FloatField(
        source="figures.plain", allow_null=True, help_text="The share that all agree on."
    )
    conll = serializers.FloatField(source="figures.conll", allow_null=True, help_text="The CoNLL F1 between people.")
    lea = serializers.FloatField(source="figures.lea", allow_null=True, help_text="The LEA F1 between people.")
    types = serializers.FloatField(
        source="figures.types", allow_null=True, help_text="The share of entities that people gave the same type."
    )
    compared = serializers.IntegerField(source="figures.compared", help_text="Items that two or more have decided.")
    disagreements = serializers.IntegerField(source="figures.disagreements")


class PairAgreementSerializer(Figures):
    first = serializers.CharField()
    second = serializers.CharField()


class ProjectAgreementSerializer(Figures, Tallied):
    pairs = PairAgreementSerializer(many=True)


class DocumentAgreementSerializer(Figures):
    document = serializers.IntegerField()
    title = serializers.CharField()
    pairs = PairAgreementSerializer(many=True)


class ReferentSerializer(Shape):
    anchor = SpanField(source="span")
    anchor_text = serializers.CharField(source="text")
    entity = SpanField(source="entity.key", help_text="Send it with the anchor to side with this answer.")
    label = serializers.CharField(source="entity.label")  # type: ignore[assignment]


class StatementSerializer(Shape):
    person = serializers.CharField()
    outcome = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField()
    referents = ReferentSerializer(many=True)
    clause = SpanField(allow_null=True)

    def to_representation(self, instance: Json) -> Json:
        referents = [each for each in instance["anchors"] if each["entity"]]
        clause = next((each["span"] for each in instance["anchors"] if not each["entity"]), None)
        return super().to_representation({**instance, "referents": referents, "clause": clause})


class DisputeSerializer(Shape):
    document = serializers.IntegerField(source="document_id")
    span = SpanField()
    state = serializers.CharField(help_text="disputed, unsure, reopened or settled.")
    follows = SpanField(source="follows.span", allow_null=True, help_text="The mention whose ruling settles it too.")
    followers = serializers.IntegerField(help_text="How many mentions a ruling on it settles too.")
    is_disagreement = serializers.BooleanField()
    answers = StatementSerializer(many=True)
    ruling = StatementSerializer(allow_null=True)


class GivenValueSerializer(Shape):
    person = serializers.CharField()
    value = serializers.CharField()


class DetailSerializer(Shape):
    document = serializers.IntegerField(source="document_id", min_value=1, max_value=2**31)
    start = OffsetField(help_text="With `end`, one of the entity's mentions.")
    end = OffsetField()
    attribute = serializers.CharField(
        allow_null=True, allow_blank=True, default=None, trim_whitespace=False, help_text="Null for the entity's type."
    )


class DetailDisputeSerializer(DetailSerializer):
    answers = GivenValueSerializer(many=True)


class DetailRulingSerializer(DetailSerializer):
    value = serializers.CharField(max_length=LONGEST_LABEL)


class ProjectAgreementView(APIView):
    serializer_class = ProjectAgreementSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Agreement in the whole project and between each two people, over what both have decided."""
        project = project_for(user_of(request), slug, Role.CURATOR)
        stale = catch_up(project)
        overall = project_agreement(project)
        return Response(ProjectAgreementSerializer(overall, context={"stale": stale}).data)


class AgreementByDocument(TalliedList):
    """Agreement in each document that people share, those with most disagreements first."""

    queryset = GoldTally.objects.none()
    serializer_class = DocumentAgreementSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[GoldTally]:
        return shared_documents(self.project)

    def paginate_queryset(self, queryset: Any) -> Any:
        return with_pairs(super().paginate_queryset(queryset) or [])


class Disputes(TalliedList):
    """Disputed and unsure items with each person's answer. Settle one by a decision in the curation layer."""

    queryset = Dispute.objects.none()
    serializer_class = DisputeSerializer
    filterset_class = DisputeFilter

    def get_queryset(self) -> QuerySet[Dispute]:
        return disputes_in(self.project)


class DetailDisputes(TalliedList):
    """The entities' types and attributes on which people differ, such as their links to the cast."""

    queryset = DetailDispute.objects.none()
    serializer_class = DetailDisputeSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[DetailDispute]:
        return detail_disputes_in(self.project)

    @extend_schema(
        request=DetailRulingSerializer,
        responses={204: None, 409: OpenApiResponse(description="It is not disputed, or not any more.")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Settle one, with somebody's value or another."""
        ruling = valid_as(DetailRulingSerializer, request.data)
        span = ruling["start"], ruling["end"]
        rule_on_detail(
            user_of(request), self.project, ruling["document_id"], span, ruling["attribute"], ruling["value"]
        )
        return Response(status=204)
