"""Dataclasses straight to JSON. A serializer would take longer than ranking does, on every keystroke."""

from dataclasses import is_dataclass
from typing import Any

from rest_framework.renderers import JSONRenderer
from rest_framework.utils.encoders import JSONEncoder


class DataclassEncoder(JSONEncoder):
    def default(self, obj: Any) -> Any:
        if is_dataclass(obj):
            return {name: getattr(obj, name) for name in obj.__dataclass_fields__}
        return super().default(obj)


class DataclassRenderer(JSONRenderer):
    encoder_class = DataclassEncoder
