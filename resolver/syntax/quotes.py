"""Find the stretches of a text that stand in quotation marks."""

import re
from bisect import bisect_right

_MARK = re.compile(
    r"""(?P<opens>[“«„]|``|(?<![^\s(\[—-])["‘'](?=[^\s,;:)']))
    |(?P<closes>[”»"]|''|(?<=[.,;:!?—-])['’](?!\w))
    |\n[ \t\r]*\n""",
    re.VERBOSE,
)
_SINGLE = frozenset("‘'’")
_ELISION = re.compile(r"(?:s|d|ll|ve|re|m|em|tis|twas|un|\d\ds?)\b", re.IGNORECASE)
_LONGEST = 3000


class Quotations:
    """One that is never closed ends with its paragraph. Single marks inside double ones are passed over."""

    def __init__(self, text: str) -> None:
        self._edges: list[int] = []
        opening = ""
        for mark in _MARK.finditer(text):
            if opening and mark.start() - self._edges[-1] > _LONGEST:
                self._edges.append(self._edges[-1])
                opening = ""
            if not opening:
                if mark["opens"] and not (mark[0] in _SINGLE and _ELISION.match(text, mark.end())):
                    self._edges.append(mark.end())
                    opening = mark[0]
            elif not mark.lastgroup or (mark["closes"] and (mark[0] in _SINGLE) == (opening in _SINGLE)):
                self._edges.append(mark.start())
                opening = ""

    def cover(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1
