"""Passages and their trees as compressed JSON, for storing."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import orjson

from resolver.analysis.model_folder import Size
from resolver.core.entities import Entity
from resolver.core.mentions import Kind, Mention, Role, Scope, scopes_within
from resolver.core.spans import Span
from resolver.ranking.passages import Link, Party, Passage, Question, SpokenTurn
from resolver.resolvers.proposals import Candidate
from resolver.resolvers.registry import RESOLVERS

if TYPE_CHECKING:
    from nltk import Tree

    from resolver.analysis.parsed import Sentence

FORMAT = 3
"""Stored with the data. Adding, removing or moving a field of `Mention` makes a new format.

The first had no model, and the second no speech.
"""

_FIRST_FIELDS = 6
_BEFORE_THEY_WERE_ADDED = [Size.SMALL, ((), 0, (), True)]
_mention_fields = attrgetter(*(field.name for field in fields(Mention)))
_KINDS, _ROLES = {kind.value: kind for kind in Kind}, {role.value: role for role in Role}


def _pack(data: object) -> bytes:
    return zlib.compress(orjson.dumps([FORMAT, data]), 1)


def _unpack(packed: bytes) -> Any:
    version, data = orjson.loads(zlib.decompress(packed))
    if version > FORMAT:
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

    def party_row(party: Party) -> object:
        return party.voices, party.mention and number(party.mention), party.chance, party.first_pronoun, party.is_named

    heard = {id(turn): turn for turn in (*passage.turns, *(each.turn for each in passage.questions if each.turn))}
    turn_numbers = {key: place for place, key in enumerate(heard)}
    turns = [(turn.parts, party_row(turn.speaker), party_row(turn.addressee)) for turn in heard.values()]
    questions = [
        (
            number(question.anaphor),
            {name: [(number(mention), mark) for mention, mark in found] for name, found in question.candidates.items()},
            question.subject,
            question.binding,
            *([turn_numbers[id(question.turn)]] if question.turn else []),
        )
        for question in passage.questions
    ]
    links = [
        (*span, *link.entity.key, link.entity.label, number(link.anchor), link.confidence, link.usual_set)
        for span, link in passage.links.items()
    ]
    speech = turns, len(passage.turns), list(passage.witnesses.items()), passage.is_english
    return _pack([passage.span, passage.sentences, passage.paragraphs, table, questions, links, passage.model, speech])


class _Mentions(dict[int, Mention]):
    """A passage's table of mentions, each built when it is first used."""

    def __init__(self, rows: list[list[Any]]) -> None:
        self.rows = rows

    def __missing__(self, number: int) -> Mention:
        span, head, text, sentence, kind, role, *rest = self.rows[number]
        others: list[Any] = [tuple(value) if type(value) is list else value for value in rest]
        self[number] = Mention(tuple(span), tuple(head), text, sentence, _KINDS[kind], _ROLES[role], *others)
        return self[number]


class PackedPassage:
    """Builds only what is asked for: a keystroke needs a tenth of a passage."""

    def __init__(self, packed: bytes) -> None:
        data = _unpack(packed)
        span, sentences, self._paragraphs, table, self._questions, self._links = data[:_FIRST_FIELDS]
        model, speech = data[_FIRST_FIELDS:] + _BEFORE_THEY_WERE_ADDED[len(data) - _FIRST_FIELDS :]
        self._model = Size(model)
        self._turns, self._own_turns, self._witnesses, self._is_english = speech
        self.span: Span = tuple(span)
        self.sentences: list[Span] = [tuple(sentence) for sentence in sentences]
        self._mentions = _Mentions(table)

    def anaphors(self, offset: int, scope: Scope) -> Iterator[Mention]:
        """Yield the anaphors in `scope` that start at `offset` or later."""
        wanted = scopes_within(scope)
        later = (self._mentions[row[0]] for row in self._questions_within((offset, self.span[1])))
        return (mention for mention in later if mention.scope in wanted)

    def part(self, stretch: Span, scope: Scope, others_from: int) -> Passage:
        """Return the anaphors in `stretch`, and from `others_from` on the mentions outside `scope`, bare."""
        mentions, wanted = self._mentions, scopes_within(scope)
        questions, first, turn_at = [], min(stretch[0], others_from), cache(self._turn)
        for number, found, subject, binding, *turn in self._questions_within((first, stretch[1])):
            anaphor = mentions[number]
            if anaphor.scope not in wanted and anaphor.span[0] >= others_from:
                questions.append(Question(anaphor, {}))
            elif anaphor.scope in wanted and anaphor.span[0] >= stretch[0]:
                candidates = {name: self._candidates(name, rows) for name, rows in found.items()}
                questions.append(
                    Question(anaphor, candidates, subject and tuple(subject), binding, *map(turn_at, turn))
                )
        starts = [parts[0][0] for parts, _, _ in self._turns[: self._own_turns]]
        turns = [turn_at(number) for number, start in enumerate(starts) if stretch[0] <= start < stretch[1]]
        holders: list[Question | SpokenTurn] = [*questions, *turns]
        spans = {mention.span for holder in holders for mention in holder.mentions()}
        heard = (*turns, *(question.turn for question in questions if question.turn))
        voices = {voice for turn in heard for voice in turn.voices}
        witnesses = {voice: [tuple(each) for each in own] for voice, own in self._witnesses if voice in voices}
        links = {
            (start, end): Link(Entity((key_start, key_end), label), mentions[anchor], confidence, usual_set)
            for start, end, key_start, key_end, label, anchor, confidence, usual_set in self._links
            if (start, end) in spans
        }
        start, end = (min(max(offset, stretch[0]), stretch[1]) for offset in self.span)
        speech = turns, witnesses, self._is_english
        return Passage((start, end), self.sentences, self._paragraphs, questions, links, self._model, *speech)

    def _turn(self, number: int) -> SpokenTurn:
        parts, *rows = self._turns[number]
        speaker, addressee = (
            Party(tuple(voices), None if mention is None else self._mentions[mention], *rest)
            for voices, mention, *rest in rows
        )
        return SpokenTurn(tuple(map(tuple, parts)), speaker, addressee)

    def _candidates(self, resolver: str, rows: list[list[Any]]) -> list[Candidate[Any]]:
        typed = RESOLVERS[resolver].MARK
        return [Candidate(self._mentions[number], typed(mark)) for number, mark in rows]

    def _questions_within(self, stretch: Span) -> Iterator[list[Any]]:
        rows = self._mentions.rows
        return (each for each in self._questions if stretch[0] <= rows[each[0]][0][0] < stretch[1])


def pack_sentences(sentences: list[Sentence]) -> bytes:
    def nested(tree: Tree) -> list[object]:
        return [tree.label(), *[child if isinstance(child, str) else nested(child) for child in tree]]

    return _pack([(nested(sentence.tree), sentence.words, sentence.paragraph) for sentence in sentences])


@dataclass(frozen=True, slots=True)
class Node:
    """A phrase, or a word with its tag. Unlike NLTK's trees, it costs the site nothing to import."""

    label: str
    span: Span
    word: str
    children: list[Node]


def unpack_sentences(packed: bytes) -> list[Node]:
    def node(nested: list[Any], words: Iterator[list[int]]) -> Node:
        label, *below = nested
        if isinstance(below[0], str):
            start, end = next(words)
            return Node(label, (start, end), below[0], [])
        children = [node(child, words) for child in below]
        return Node(label, (children[0].span[0], children[-1].span[1]), "", children)

    return [node(nested, iter(words)) for nested, words, _ in _unpack(packed)]
