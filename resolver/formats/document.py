"""The one in-memory form that every format reads into and writes from."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from resolver.annotation import Annotation
from resolver.mentions import Scope
from resolver.spans import Span

Losses = Counter[str]
"""How many of each thing a reader or writer had to leave out or change, by a plural phrase that says what."""


@dataclass(frozen=True, slots=True)
class Layout:
    """A file's own tokens and sentences, so that an export lines up with it."""

    tokens: list[Span]
    sentence_sizes: list[int]
    """The number of tokens in each sentence."""
    lines: list[str] = field(default_factory=list)
    """The lines of the file, for a format that writes back the columns and comments that it does not edit."""


@dataclass(frozen=True, slots=True)
class AnnotatedText:
    id: str
    text: str
    annotation: Annotation = field(default_factory=Annotation)
    metadata: dict[str, Any] = field(default_factory=dict)
    layouts: dict[str, Layout] = field(default_factory=dict)
    """By the name of the format that each came from."""
    sentences: tuple[Span, ...] = ()
    """From analysis, for writing a text that came with no layout."""
    scope: Scope | None = None
    complete: bool | None = None
    """Whether every anaphor in scope is decided. None if the file does not say."""
    resolver: str = ""
    """If the annotation is proposals and not decisions, whose they are."""
    left_out: Losses = field(default_factory=Counter)
    """What the file held and the reader did not take."""
