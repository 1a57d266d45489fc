"""Word's .docx, read by mammoth: the paragraphs of the body and its tables, with tracked changes accepted.

mammoth takes no notice of hidden text or drop caps, so the body is first rewritten into terms that it knows.
"""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement, tostring

from resolver.formats.html import paragraphs_of
from resolver.formats.support.archives import open_archive, pack
from resolver.formats.support.document import AnnotatedText, Losses
from resolver.formats.support.errors import FormatError
from resolver.formats.support.limits import MAX_DOCX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from resolver.formats.support.prose import HIDDEN, MARGINS, NOTES, prose, xml_in

_BODY = re.compile(r"word/document\d*\.xml")
_MARGIN = re.compile(r"word/(?:header|footer)\d*\.xml")
_STYLES = "word/styles.xml"
_BREAKS = "br[type='page'] => br\nbr[type='column'] => br"
_LEFT_OUT = {
    "footnoteReference": NOTES,
    "endnoteReference": NOTES,
    "commentReference": "comments left out",
    **dict.fromkeys(("drawing", "pict", "object"), "pictures and text boxes left out"),
    **dict.fromkeys(("oMath", "oMathPara"), "equations left out"),
    "altChunk": "embedded documents left out",
    **dict.fromkeys(("del", "moveFrom", "rPr", "pPr", "Choice", "rt"), ""),
}
"""By element, the count that it goes under. Deleted words, formatting, and the newer of two forms need none."""
_WRAPPERS = ("fldSimple", "hyperlink", "dir", "bdo", "ruby", "rubyBase")
_RENAMED = {"cr": "br", "ptab": "tab", **dict.fromkeys(_WRAPPERS, "smartTag")}


def read(data: bytes, name: str) -> AnnotatedText:
    import mammoth

    archive = open_archive(data, name, MAX_UNPACKED_BYTES)
    parts = {member.filename: member.file_size for member in archive.infolist() if member.filename.endswith(".xml")}
    if (path := next(filter(_BODY.fullmatch, parts), None)) is None:
        raise FormatError(name, "this is not a Word document.")
    if sum(size for part, size in parts.items() if part.startswith("word/")) > MAX_DOCX_BYTES:
        raise FormatError(name, f"it is too large: its text unpacks past the limit of {MAX_DOCX_BYTES // MEGABYTE} MB.")
    left_out: Losses = Counter()
    margins = (xml_in(archive, part, name) for part in filter(_MARGIN.fullmatch, parts))
    left_out[MARGINS] = sum(each.find(".//{*}t") is not None for each in margins)
    root = xml_in(archive, path, name)
    _Body(root, xml_in(archive, _STYLES, name) if _STYLES in parts else Element("styles"), left_out).simplify()
    try:
        simplified = io.BytesIO(pack({"word/document.xml": tostring(root, encoding="utf-8")}))
        converted = mammoth.convert_to_html(simplified, style_map=_BREAKS, include_default_style_map=False)
    except ValueError, LookupError, TypeError, RecursionError:
        raise FormatError(name, "the file is damaged.") from None
    left_out["kinds of content left out, as they could not be read"] += len(converted.messages)
    return prose(paragraphs_of(converted.value, left_out, keeps_spaces=True), name, left_out)


class _Body:
    def __init__(self, root: Element, styles: Element, left_out: Losses) -> None:
        self._root, self._left_out = root, left_out
        # A strict file has the same elements in another namespace.
        self._w = root.tag.removesuffix("document")
        self._styles = {style.get(f"{self._w}styleId"): style for style in styles.iterfind(f"{self._w}style")}

    def simplify(self) -> None:
        waiting: list[tuple[Element, str | None]] = [(self._root, None)]
        while waiting:
            parent, style = waiting.pop()
            runs_on = parent.attrib.pop("runs-on", None)
            if parent.tag == f"{self._w}p":
                style = self._value(self._child(parent, "pPr", "pStyle"))
            parent[:] = self._kept(parent, style)
            waiting += [(child, style) for child in parent if len(child)]
            if runs_on:
                # mammoth joins a paragraph whose mark was deleted to the next one.
                SubElement(SubElement(SubElement(parent, f"{self._w}pPr"), f"{self._w}rPr"), f"{self._w}del")

    def _kept(self, parent: Element, style: str | None) -> list[Element]:
        kept = []
        for child, following in zip_longest(parent, parent[1:]):
            kind = child.tag.rpartition("}")[2]
            if kind in _LEFT_OUT and parent.tag != f"{self._w}trPr":
                self._left_out[_LEFT_OUT[kind]] += bool(_LEFT_OUT[kind])
            elif kind == "r" and self._is_hidden(self._child(child, "rPr"), style):
                self._left_out[HIDDEN] += self._child(child, "t") is not None
            else:
                if kind in _RENAMED:
                    child.tag = self._w + _RENAMED[kind]
                elif kind == "p" and following is not None and following.tag == child.tag and self._runs_on(child):
                    child.set("runs-on", "true")
                kept.append(child)
        return kept

    def _runs_on(self, paragraph: Element) -> bool:
        """A drop cap is a paragraph of its own, and a paragraph's mark can be deleted or hidden."""
        frame, mark = self._child(paragraph, "pPr", "framePr"), self._child(paragraph, "pPr", "rPr")
        if frame is not None and frame.get(f"{self._w}dropCap") in ("drop", "margin"):
            return True
        is_deleted = any(self._child(mark, kind) is not None for kind in ("del", "moveFrom"))
        return is_deleted or self._is_hidden(mark, None)

    def _is_hidden(self, properties: Element | None, paragraph_style: str | None) -> bool:
        """A run's own setting comes first, then its style's, then its paragraph's style's."""
        run_style = self._value(self._child(properties, "rStyle"))
        for each in (properties, *self._inherited(run_style), *self._inherited(paragraph_style)):
            if (vanish := self._child(each, "vanish")) is not None:
                return self._value(vanish) not in ("0", "false", "off")
        return False

    def _inherited(self, style_id: str | None) -> Iterator[Element | None]:
        seen = set()
        while style_id and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._child(self._styles[style_id], "rPr")
            style_id = self._value(self._child(self._styles[style_id], "basedOn"))

    def _child(self, element: Element | None, *path: str) -> Element | None:
        for kind in path:
            element = None if element is None else element.find(self._w + kind)
        return element

    def _value(self, element: Element | None) -> str | None:
        return None if element is None else element.get(f"{self._w}val")
