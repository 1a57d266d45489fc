"""Dataclasses straight to JSON. A serializer would take longer than ranking does, on every keystroke."""

from collections.abc import Mapping
from typing import Any

import orjson
from rest_framework.renderers import JSONRenderer


class DataclassRenderer(JSONRenderer):
    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> bytes:
        if renderer_context and renderer_context["response"].exception:
            return bytes(super().render(data, accepted_media_type, renderer_context))
        return orjson.dumps(data)
