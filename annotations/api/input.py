from typing import Any

from rest_framework.serializers import BaseSerializer


def valid(serializer: BaseSerializer[Any]) -> Any:
    """Return the serializer's validated data, or answer 400 with what is wrong."""
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
