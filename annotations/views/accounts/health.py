from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse

from annotations.models.accounts import Installation


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the database does, and otherwise 503, like any page."""
    Installation.objects.exists()
    return JsonResponse({"status": "ok"})
