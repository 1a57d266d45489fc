"""The one way for an action to say no, and plain words for a failure of storage."""

import errno

from django.db import InterfaceError, OperationalError

from resolver.formats.errors import FormatError


class Refusal(Exception):
    """A plain message for the user: status 400 in the API, and a line on standard error from a command."""


class Conflict(Refusal):
    """The data changed since the user saw it: status 409 in the API."""


REFUSALS = (Refusal, FormatError)


def status_of(refusal: Exception) -> int:
    return 409 if isinstance(refusal, Conflict) else 400


def storage_failure(error: BaseException) -> str | None:
    """Return what to tell the user if `error` means that the disk or the database is out of order."""
    if isinstance(error, OperationalError | InterfaceError):
        cause = " ".join(str(error).partition("\n")[0].split())
    elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full"
    else:
        return None
    return f"Nothing was saved, because storage failed: {cause}."
