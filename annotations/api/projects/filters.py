"""Search, filters and order of lists, for the API and the pages alike."""

import re

from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters

from annotations.models.documents import Document
from annotations.queries.progress import Stage


class DocumentFilter(filters.FilterSet):  # type: ignore[misc]
    search = filters.CharFilter(method="holding", max_length=200, help_text="Words in the title or the text.")
    stage = filters.ChoiceFilter(choices=Stage.choices, help_text="How far you have come in it.")
    status = filters.ChoiceFilter(choices=Document.Status.choices, help_text="The state of its analysis.")
    ordering = filters.OrderingFilter(fields=("created", "title", "length", "anaphor_count"), method="ordered")

    def holding(self, documents: QuerySet[Document], name: str, words: str) -> QuerySet[Document]:
        if words.isascii():
            return documents.filter(Q(title__icontains=words) | Q(content__text__icontains=words))
        # SQLite's LIKE knows the case of ASCII letters only.
        return documents.filter(Q(title__iregex=re.escape(words)) | Q(content__text__iregex=re.escape(words)))

    def ordered(self, documents: QuerySet[Document], name: str, fields: list[str]) -> QuerySet[Document]:
        return documents.order_by(*filter(None, fields), "pk")


class ProjectFilter(filters.FilterSet):  # type: ignore[misc]
    search = filters.CharFilter("name", "icontains", max_length=200, help_text="Words in the name.")
