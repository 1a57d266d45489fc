from typing import Any

from rest_framework import serializers


class Shape(serializers.Serializer[Any]):
    """The fields of a request or an answer that is not a model."""
