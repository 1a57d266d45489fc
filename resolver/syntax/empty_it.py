"""Recognise an "it" that refers to nothing by its construction, after Lappin and Leass (1994), section 2.1.2."""

import re

from resolver.syntax.outline import Outline
from resolver.wordlists import word_set

_REACH = 9
_WEATHER = word_set("rain rains rained raining snow snows snowed snowing drizzling hailing thundering")
_SEEMING = word_set("seem seems seemed appear appears appeared happen happens happened follows turns turned")
_HELPERS = re.compile(r"(?:is|was|'s|be|been|has|had|will|would|may|might|must|can|could|should|not|n't|does|did)")
_TAKES_A_CLAUSE = word_set(
    """possible impossible necessary unnecessary important essential vital likely unlikely certain clear obvious
    evident true easy easier hard harder difficult good better best useful advisable desirable convenient
    sufficient natural strange odd pity time believed known thought said assumed expected recommended supposed
    reported estimated"""
)
_OPENS_A_CLAUSE = frozenset({"to", "that", "for", "whether", "if", "how"})


def is_empty_it(outline: Outline, word: int) -> bool:
    """Match "it is raining", "it seems that", "it is important to" and "makes it easy to"."""
    after = [
        form
        for form, tag in zip(
            *(column[word + 1 : word + _REACH] for column in (outline.forms, outline.tags)), strict=True
        )
        if tag != "RB" and not _HELPERS.fullmatch(form)
    ]
    first, second, *_ = [*after, "", ""]
    if first in _SEEMING:
        return second in ("that", "as", "like", "out")
    return first in _WEATHER or (first in _TAKES_A_CLAUSE and second in _OPENS_A_CLAUSE)
