"""What analysis finds in a text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from nltk import Tree

from resolver.analysis.inputs import Floats, Ints
from resolver.analysis.model_folder import ModelName, Size
from resolver.core.spans import Span

_NO_MODEL = ModelName(Size.SMALL, "")


class LeanTree(Tree):  # type: ignore[misc]
    """A `Tree` with its label in a slot. A dictionary for each node would be a quarter of a novel's memory."""

    __slots__ = ("_label",)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.label() == other.label() and list.__eq__(self, other)


@dataclass(frozen=True, slots=True)
class Sentence:
    """`tree` is Penn-style under a ROOT node, with a tag over each leaf; `words` has the offsets of each leaf."""

    tree: Tree
    words: list[Span]
    paragraph: int = 0

    @property
    def span(self) -> Span:
        return self.words[0][0], self.words[-1][1]


def tagged_words(sentence: Sentence) -> list[tuple[int, int, str]]:
    return [(*span, tag) for span, (_, tag) in zip(sentence.words, sentence.tree.pos(), strict=True)]


def brackets(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    """Yield the offsets and label of each phrase below the root, inner before outer."""

    def below(node: Tree, first: int) -> Iterator[tuple[int, int, str]]:
        for child in node:
            size = len(child.leaves())
            if isinstance(child[0], Tree):
                yield from below(child, first)
                yield sentence.words[first][0], sentence.words[first + size - 1][1], child.label()
            first += size

    return below(sentence.tree, 0)


@dataclass(frozen=True, slots=True)
class TypedMention:
    """A span that the model takes for a mention, or any pronoun. It need not be a node of the tree."""

    span: Span
    type: str
    """One of person, animal, organization, place, object, plant, substance, event, time and abstract."""
    probability: float
    """That it refers at all: low for an empty "it"."""
    as_litbank: float = 1.0
    """The chance that LitBank would mark just these words, as a person, a place, an organisation or a vehicle."""


@dataclass(frozen=True, slots=True)
class LinkScores:
    """For each mention, a row of its best candidates (indexes, or -1) and their log odds against having none."""

    candidates: Ints
    scores: Floats


@dataclass(frozen=True, slots=True)
class Analysis:
    """`mentions` are in text order, outer before inner. Trees read from a file come with no mentions or links."""

    text: str
    sentences: list[Sentence]
    mentions: list[TypedMention] = field(default_factory=list)
    links: LinkScores | None = None
    model: ModelName = _NO_MODEL
    """The model that scored the links."""
