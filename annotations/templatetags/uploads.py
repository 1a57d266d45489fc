"""The server's limits on one upload, so that a page can refuse a larger one before it is sent."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def upload_limits() -> dict[str, int | None]:
    return {"files": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "bytes": settings.ANAPHORA_MAX_UPLOAD}
