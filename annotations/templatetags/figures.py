"""Shares and coefficients, written alike on every page. A figure that is not known is a dash."""

from django import template

register = template.Library()
_UNKNOWN = "–"


@register.filter
def percent(share: object, places: int = 1) -> str:
    return f"{share:.{places}%}" if isinstance(share, int | float) else _UNKNOWN


@register.filter
def points(difference: float) -> str:
    """Write a difference between two shares in percentage points, with its sign."""
    return f"{100 * difference:+.1f}".replace("-", "−")


@register.filter
def coefficient(value: object) -> str:
    return f"{value:.3f}".replace("-", "−") if isinstance(value, int | float) else _UNKNOWN
