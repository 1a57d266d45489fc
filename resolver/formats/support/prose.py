"""What the readers of books and reports have in common."""

from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from resolver.formats.support.archives import unpack
from resolver.formats.support.decoding import check_text, stem
from resolver.formats.support.document import AnnotatedText, Losses
from resolver.formats.support.errors import FormatError

NOTES = "footnotes and endnotes left out"
HIDDEN = "pieces of hidden text left out"
MARGINS = "headers, footers and page numbers left out"


def prose(
    paragraphs: Iterable[str], name: str, left_out: Losses, metadata: dict[str, Any] | None = None
) -> AnnotatedText:
    if not (text := "\n\n".join(paragraph for paragraph in paragraphs if paragraph.strip())):
        raise FormatError(name, "the file is empty: it holds no text.")
    return AnnotatedText(stem(name), check_text(text, name), metadata=metadata or {}, left_out=+left_out)


def xml_in(archive: ZipFile, path: str, name: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(unpack(archive, archive.getinfo(path), name))
    except LookupError, ElementTree.ParseError:
        raise FormatError(name, "the file is damaged.") from None
