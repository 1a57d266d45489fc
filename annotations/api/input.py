from collections.abc import Callable
from functools import cache
from typing import Any

from rest_framework.serializers import BaseSerializer


def valid(serializer: BaseSerializer[Any]) -> Any:
    """Return the serializer's validated data, or answer 400 with what is wrong."""
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def valid_as(shape: Callable[[], BaseSerializer[Any]], data: object) -> Any:
    """Do as `valid` for a shape that needs no context. It is made once, as that takes longer than validating does."""
    return _one_of(shape).run_validation({} if data is None else data)


@cache
def _one_of(shape: Callable[[], BaseSerializer[Any]]) -> BaseSerializer[Any]:
    return shape()
