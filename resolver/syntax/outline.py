"""A sentence's tree in the form that the rules walk: phrases that know their parent and their words' positions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from sys import intern
from typing import TYPE_CHECKING, Any

from resolver.core.spans import Span

if TYPE_CHECKING:
    from resolver.analysis.parsed import Sentence

CLAUSES = frozenset({"S", "SINV", "SQ"})
NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
PROPER_NOUNS = frozenset({"NNP", "NNPS"})

# Parts of a noun phrase that only some treebanks mark. Their words go to the phrase around them.
_NOMINALS = frozenset({"NML", "NX", "NAC"})
_START = attrgetter("start")


class Phrase:
    """A node over words `start` to `end` of its sentence. Equal-looking phrases are different nodes."""

    __slots__ = ("children", "clause", "end", "label", "parent", "start")

    def __init__(self, label: str, parent: Phrase | None, start: int, end: int = 0) -> None:
        self.label = label
        self.parent = parent
        self.start = start
        self.end = end
        self.children: list[Phrase] = []
        self.clause: Phrase = self if parent is None or label in CLAUSES else parent.clause

    def children_up_to(self, word: int) -> int:
        """Count the children that start at or before `word`."""
        return bisect_right(self.children, word, key=_START)

    def child_at(self, word: int) -> Phrase | None:
        count = self.children_up_to(word)
        return self.children[count - 1] if count and word < self.children[count - 1].end else None

    def ancestors(self) -> Iterator[Phrase]:
        phrase = self.parent
        while phrase is not None:
            yield phrase
            phrase = phrase.parent


@dataclass(frozen=True, slots=True)
class Outline:
    """A sentence's phrases, and parallel lists with an item for each word."""

    index: int
    root: Phrase
    spans: list[Span]
    forms: list[str]
    """In lower case."""
    tags: list[str]
    owners: list[Phrase]
    """The lowest phrase over each word."""

    def span(self, start: int, end: int) -> Span:
        return self.spans[start][0], self.spans[end - 1][1]

    def form(self, word: int) -> str:
        """Return a word, or nothing for a position outside the sentence."""
        return self.forms[word] if 0 <= word < len(self.forms) else ""

    def tag(self, word: int) -> str:
        return self.tags[word] if 0 <= word < len(self.tags) else ""

    def wrap(self, parent: Phrase, start: int, end: int) -> Phrase:
        """Put a new noun phrase over words `start` to `end`, which must be whole children of `parent`."""
        phrase = Phrase("NP", parent, start, end)
        first, last = (bisect_left(parent.children, word, key=_START) for word in (start, end))
        phrase.children = parent.children[first:last]
        parent.children[first:last] = [phrase]
        for child in phrase.children:
            child.parent = phrase
        for word in range(start, end):
            if self.owners[word] is parent:
                self.owners[word] = phrase
        return phrase


def outline_of(sentence: Sentence, index: int) -> Outline:
    """Read a tree without recursion, so that no depth is too great."""
    root = Phrase("ROOT", None, 0)
    forms: list[str] = []
    tags: list[str] = []
    owners: list[Phrase] = []
    stack: list[tuple[Phrase, Iterator[Any]]] = [(root, iter(sentence.tree))]
    while stack:
        phrase, rest = stack[-1]
        for node in rest:
            first = next(iter(node))
            if isinstance(first, str):
                forms.append(intern(first.lower()))
                tags.append(node.label())
                owners.append(phrase)
                continue
            label = _category(node.label())
            if label not in _NOMINALS or phrase.label != "NP":
                phrase.children.append(child := Phrase("NP" if label in _NOMINALS else label, phrase, len(tags)))
                phrase = child
            stack.append((phrase, iter(node)))
            break
        else:
            phrase.end = len(tags)
            stack.pop()
    return Outline(index, root, sentence.words, forms, tags, owners)


@lru_cache(maxsize=500)
def _category(label: str) -> str:
    """Drop function tags and indexes: "NP-SBJ-1" is an NP."""
    return re.split("[-=]", label, maxsplit=1)[0]
