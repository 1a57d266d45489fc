from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(data: bytes | memoryview, filename: str, content_type: str = "application/octet-stream") -> HttpResponse:
    """Answer with a file that the browser saves and never shows."""
    headers = {"Content-Type": content_type, "Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(bytes(data), headers=headers)
