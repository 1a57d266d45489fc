"""Read whatever a user hands over."""

from collections.abc import Iterable
from pathlib import Path

from resolver.formats import jsonl, text
from resolver.formats.document import AnnotatedText
from resolver.formats.errors import FormatError


def read_file(name: str, data: bytes) -> list[AnnotatedText]:
    return (jsonl if name.lower().endswith(".jsonl") else text).read(text.decode(data, name), name)


def read_paths(paths: Iterable[str | Path]) -> list[AnnotatedText]:
    try:
        return [document for path in paths for document in read_file(str(path), Path(path).read_bytes())]
    except OSError as error:
        raise FormatError(error.filename, f"{error.strerror}.") from None
