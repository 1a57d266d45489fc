"""What holds for every request."""

import logging

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from annotations.core.errors import REFUSALS, status_of, storage_failure
from annotations.views.failures import failure

logger = logging.getLogger(__name__)


class PlainFailures(MiddlewareMixin):
    """Turns a refusal or a failure of storage into a message, as a page or as JSON."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL cannot so much as compare a string that holds NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return failure(request, 400, "An address cannot hold a NUL character.")
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, REFUSALS):
            return failure(request, status_of(exception), str(exception))
        if message := storage_failure(exception):
            logger.error("%s %s: %s", request.method, request.path, exception)
            return failure(request, 503, message)
        return None
