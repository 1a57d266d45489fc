"""Passages and their trees as compressed JSON, for storing."""

import json
import zlib
from dataclasses import fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from resolver.mentions import Kind, Mention, Role
from resolver.passages import Entity, Link, Passage, Question
from resolver.proposals import Candidate
from resolver.spans import Span

if TYPE_CHECKING:
    from nltk import Tree

    from resolver.analysis.parsed import Sentence

FORMAT = 1
"""Stored with the data. Adding, removing or moving a field of `Mention` makes a new format."""

_mention_fields = attrgetter(*(field.name for field in fields(Mention)))
_KINDS, _ROLES = {kind.value: kind for kind in Kind}, {role.value: role for role in Role}


def _pack(data: object) -> bytes:
    return zlib.compress(json.dumps([FORMAT, data], separators=(",", ":"), check_circular=False).encode(), 1)


def _unpack(packed: bytes) -> Any:
    version, data = json.loads(zlib.decompress(packed))
    if version != FORMAT:
        raise ValueError(f"This passage is stored in format {version}, which a later version of Anaphora wrote.")
    return data


def pack_passage(passage: Passage) -> bytes:
    numbers: dict[Span, int] = {}
    table: list[object] = []

    def number(mention: Mention) -> int:
        if mention.span not in numbers:
            numbers[mention.span] = len(table)
            table.append(_mention_fields(mention))
        return numbers[mention.span]

    questions = [
        (
            number(question.anaphor),
            {name: [(number(mention), mark) for mention, mark in found] for name, found in question.candidates.items()},
            question.subject,
            question.binding,
        )
        for question in passage.questions
    ]
    links = [
        (*span, *link.entity.key, link.entity.label, number(link.anchor), link.confidence, link.usual_set)
        for span, link in passage.links.items()
    ]
    return _pack([passage.span, passage.sentences, passage.paragraphs, table, questions, links])


def _mention(span: Any, head: Any, text: str, sentence: int, kind: str, role: str, *rest: Any) -> Mention:
    others: list[Any] = [tuple(value) if type(value) is list else value for value in rest]
    return Mention(tuple(span), tuple(head), text, sentence, _KINDS[kind], _ROLES[role], *others)


def unpack_passage(packed: bytes) -> Passage:
    span, sentences, paragraphs, table, questions, links = _unpack(packed)
    mentions = [_mention(*row) for row in table]
    return Passage(
        tuple(span),
        [tuple(sentence) for sentence in sentences],
        paragraphs,
        [
            Question(
                mentions[anaphor],
                {name: [Candidate(mentions[number], mark) for number, mark in each] for name, each in found.items()},
                subject and tuple(subject),
                binding,
            )
            for anaphor, found, subject, binding in questions
        ],
        {
            (start, end): Link(Entity((key_start, key_end), label), mentions[anchor], *rest)
            for start, end, key_start, key_end, label, anchor, *rest in links
        },
    )


def unpack_sentence_spans(packed: bytes) -> list[Span]:
    """Return only the sentences of a packed passage."""
    return [tuple(sentence) for sentence in _unpack(packed)[1]]


def pack_sentences(sentences: "list[Sentence]") -> bytes:
    def nested(tree: "Tree") -> list[object]:
        return [tree.label(), *[child if isinstance(child, str) else nested(child) for child in tree]]

    return _pack([(nested(sentence.tree), sentence.words, sentence.paragraph) for sentence in sentences])


def unpack_sentences(packed: bytes) -> "list[Sentence]":
    from nltk import Tree  # Slow to import, and most requests need no tree.

    from resolver.analysis.parsed import Sentence

    def tree(nested: list[Any]) -> Tree:
        return Tree(nested[0], [child if isinstance(child, str) else tree(child) for child in nested[1:]])

    return [
        Sentence(tree(nested), [tuple(word) for word in words], paragraph)
        for nested, words, paragraph in _unpack(packed)
    ]
