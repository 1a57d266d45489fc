"""The word lists that ship with the package."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class GivenName:
    feminine: float
    """The share of its bearers who were recorded as female."""
    count: int
    """How many bearers that share rests on."""


@cache
def given_names() -> dict[str, GivenName]:
    """Return the table of given names, keyed in lower case."""
    rows = (line.split("\t") for line in (files(__name__) / "given_names.tsv").read_text("utf-8").splitlines())
    return {name: GivenName(float(feminine), int(count)) for name, feminine, count in rows}
