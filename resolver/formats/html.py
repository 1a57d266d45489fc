"""HTML: the words of a page as a browser would show them, a paragraph for each block."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from charset_normalizer.utils import any_specified_encoding

from resolver.formats.support.document import AnnotatedText, Losses
from resolver.formats.support.options import ReadOptions
from resolver.formats.support.prose import HIDDEN, MARGINS, NOTES, prose
from resolver.wordlists import word_set

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_BLOCKS = word_set(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul"
)
_NOT_TEXT = word_set("script style template noscript title svg canvas iframe object audio video select textarea rt rp")
_MENUS = "navigation menus left out"
_BY_ROLE = {
    **dict.fromkeys(("footnote", "endnote", "rearnote"), NOTES),
    **dict.fromkeys(("noteref", "fnanchor"), ""),
    **dict.fromkeys(("pagebreak", "pagenum", "pageno"), MARGINS),
    "navigation": _MENUS,
}
"""By an element's role, EPUB type or class, the count that it is left out under. A note's number needs none."""
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([A-Za-z][\w:-]*+)([^<>]*)/>")
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(content: str, name: str, options: ReadOptions) -> list[AnnotatedText]:
    left_out: Losses = Counter()
    return [prose(paragraphs_of(content, left_out), name, left_out)]


def declared_encoding(data: bytes) -> str:
    """Browsers read Latin-1 and ASCII as Windows-1252, and a page that can declare UTF-16 in ASCII is not in it."""
    declared = any_specified_encoding(data) or ""
    return "" if declared in ("latin_1", "ascii") or declared.startswith("utf") else declared


def paragraphs_of(content: str, left_out: Losses, keeps_spaces: bool = False) -> Iterator[str]:
    from selectolax.lexbor import LexborHTMLParser

    # In XHTML <title/> is a whole element. To a parser of HTML it would open one that takes in the rest of the page.
    body = LexborHTMLParser(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", content)).body
    pieces: list[str] = []
    is_exact = False
    for piece, exact in _pieces(body, keeps_spaces, left_out) if body else ():
        if piece is None:
            paragraph = "".join(pieces).replace("\u00ad", "")
            yield (paragraph if is_exact else re.sub(r"(?m)^ +| +$| (?= )", "", paragraph)).strip("\n")
            pieces, is_exact = [], False
        else:
            pieces.append(piece)
            is_exact |= exact


def _pieces(body: LexborNode, keeps_spaces: bool, left_out: Losses) -> Iterator[tuple[str | None, bool]]:
    """Yield the text, each piece with whether it is preformatted, and None where a block begins or ends."""
    waiting: list[tuple[LexborNode | None, bool]] = [(None, False), (body, keeps_spaces)]
    while waiting:
        node, exact = waiting.pop()
        if node is None:
            yield None, False
        elif node.is_text_node:
            text = node.text_content or ""
            yield text if exact else _SPACES.sub(" ", text), exact
        elif node.tag == "br":
            yield "\n", False
        elif node.is_element_node and node.tag not in _NOT_TEXT:
            if (reason := _why_left_out(node.tag or "", node.attributes)) is not None:
                left_out[reason] += bool(reason and node.text(strip=True))
                continue
            edges = [(None, False)] if node.tag in _BLOCKS else []
            children = [(child, exact or node.tag == "pre") for child in node.iter(include_text=True)]
            waiting += [*edges, *reversed(children), *edges]


def _why_left_out(tag: str, attributes: Mapping[str, str | None]) -> str | None:
    roles = " ".join(attributes.get(key) or "" for key in ("role", "epub:type", "class")).replace("doc-", "").split()
    if (role := next((each for each in roles if each in _BY_ROLE), None)) is not None:
        return _BY_ROLE[role]
    is_hidden = "hidden" in attributes or _INVISIBLE.search(attributes.get("style") or "")
    return HIDDEN if is_hidden else _MENUS if tag == "nav" else None
