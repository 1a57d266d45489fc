"""Find the names that "they" may stand for together, as in "Bill and Nik went fishing"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from resolver.core.mentions import Mention

if TYPE_CHECKING:
    from resolver.syntax import Syntax

_JOINS = frozenset({"and", "&", ", and", "with", "along with", "together with", ", along with", ", together with"})
_WIDEST_JOIN = 30
_EXAMPLES = (["such", "as"], ["including"], ["e.g."])


def listed_names(syntax: Syntax, window: Sequence[Mention]) -> list[Mention]:
    """Return the nearest names that only a conjunction or "with" holds together. Both lists are closest first."""
    listed: list[Mention] = []
    for later, earlier in pairwise(mention for mention in window if mention.name):
        between = _between(syntax, earlier, later)
        if between in _JOINS or (listed and between == ","):
            listed += [earlier] if listed else [later, earlier]
        elif listed:
            break
    return [] if listed and is_example(syntax, listed[-1]) else listed


def _between(syntax: Syntax, earlier: Mention, later: Mention) -> str:
    start, end = earlier.head[1], later.span[0]
    is_near = end - start <= _WIDEST_JOIN and earlier.clause == later.clause
    return " ".join(syntax.analysis.text[start:end].lower().split()) if is_near else ""


def is_example(syntax: Syntax, mention: Mention) -> bool:
    """Tell "Bill and Nik" in "some names, such as Bill and Nik", where "they" would be the names."""
    outline, start, _ = syntax.locate(mention.span)
    return any(outline.forms[max(0, start - len(words)) : start] == words for words in _EXAMPLES)
