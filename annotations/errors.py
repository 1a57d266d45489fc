"""The one way for an action to say no."""


class Refusal(Exception):
    """A plain message for the user: status 400 in the API, and a line on standard error from a command."""


class Conflict(Refusal):
    """The data changed since the user saw it: status 409 in the API."""
