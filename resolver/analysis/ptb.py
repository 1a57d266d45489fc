"""Read Penn Treebank brackets as an analysis, for texts that were parsed elsewhere."""

import re
from collections.abc import Iterator

from nltk import Tree

from resolver.analysis.parsed import Analysis, Sentence

LONGEST_SENTENCE = 2000
_BRACKET = re.compile(r"[()]")
_WRAPPERS = frozenset({"", "ROOT", "TOP", "S1"})
_TRACE = "-NONE-"


class TreeError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line
        self.cause = cause


def read_trees(text: str) -> Analysis:
    """Return the trees in `text`, without traces. The analysed text is their leaves joined by spaces.

    >>> read_trees("(S (NP (PRP It)) (VP (VBD rained)))").text
    'It rained'
    """
    sentences: list[Sentence] = []
    leaves: list[str] = []
    offset = 0
    for start, end in _bracketed(text):
        try:
            tree, words = _read_tree(text[start:end])
        except ValueError as error:
            raise TreeError(_line(text, start), str(error)) from error
        spans = []
        for word in words:
            spans.append((offset, offset + len(word)))
            offset += len(word) + 1
        if words:
            sentences.append(Sentence(tree, spans))
            leaves += words
    if not sentences:
        raise TreeError(1, "there is no bracketed tree")
    return Analysis(" ".join(leaves), sentences)


def _line(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    """Yield the extent of each outermost pair of brackets. What stands between trees, such as a header, is skipped."""
    depth = start = 0
    for bracket in _BRACKET.finditer(text):
        if depth == 0:
            start = bracket.start()
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            raise TreeError(_line(text, start), "this closing bracket has no opening one")
        if depth == 0:
            yield start, bracket.end()
    if depth:
        raise TreeError(_line(text, start), "the tree that starts here is never closed")


def _read_tree(brackets: str) -> tuple[Tree, list[str]]:
    try:
        tree = Tree.fromstring(brackets)
    except ValueError as error:
        raise ValueError("this tree is malformed or nested too deeply") from error
    root = Tree("ROOT", list(tree) if tree.label() in _WRAPPERS else [tree])
    words: list[str] = []
    phrases: list[Tree] = []
    stack = [root]
    while stack:
        node = stack.pop()
        if node is not root and len(node) == 1 and isinstance(node[0], str):
            words += [] if node.label() == _TRACE else [node[0]]
        elif any(isinstance(child, str) for child in node):
            raise ValueError("each word needs a tag of its own, as in (NN castle)")
        else:
            phrases.append(node)
            stack += reversed(node)
    if len(words) > LONGEST_SENTENCE:
        raise ValueError(f"this tree has more than {LONGEST_SENTENCE:,} words")
    for phrase in reversed(phrases):
        phrase[:] = [child for child in phrase if len(child) and child.label() != _TRACE]
    return root, words
