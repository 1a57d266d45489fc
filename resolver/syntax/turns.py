"""Arrange a text's stretches of speech into turns, each with what the text itself says of its two parties."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from resolver.analysis.speech.labels import find_labelled_turns
from resolver.analysis.speech.letters import find_letters
from resolver.core.mentions import Kind, Mention, Role, may_speak
from resolver.core.spans import Span, contains
from resolver.core.speech import GivenTurn
from resolver.syntax import Syntax
from resolver.syntax.reporting import Report, Reports

_BEFORE_VOCATIVE = re.compile(
    r"""(?:[,;:!?.—–@“‘"'(]|--|\n"""
    r"""|\b(?:oh?|ah|hi|hello|hey|dear|dearest|thanks|my (?:dear|good|poor|dearest)))[\s_]{0,6}\Z""",
    re.IGNORECASE,
)
_AFTER_VOCATIVE = re.compile(r"(?: dear)?_? ?(?:[,;:!?.—–]|--|\Z)")
_NO_VOCATIVE = re.compile(
    r"(?:an?|the|his|her|their|our|your|this|that|these|those|some\w*|any\w*|every\w*|no\w*|one|all|good|god|lord|heavens?)\b"
    r"(?! (?:dear|honou?r|majesty|grace|lordship|ladyship|[A-Z]))",
    re.IGNORECASE,
)
_ENDS_UTTERANCE = re.compile(r"[.,;!?—–…-][_'’\"”»\s]{0,4}\Z")
_MOST_PARTS = 400
"""Each passage stores the quotations of its turns, and one step decides them all."""
_WORD = re.compile(r"[^\W\d_]+")


class Form(Enum):
    NARRATION = auto()
    QUOTED = auto()
    LABELLED = auto()
    """A turn in a chat or a play, or one whose speaker a corpus gives."""
    LETTER = auto()


@dataclass(slots=True, eq=False)
class Turn:
    """What one speaker says at one go. The whole text is the narrator's turn, and holds all the others."""

    form: Form
    parts: list[Span]
    speaker: Mention | None = None
    addressee: Mention | None = None
    given: GivenTurn | None = None
    paragraphs: Span = (0, 0)
    """The numbers of its first and last."""
    inner: list[Turn] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    """Those that stand in it, and in none of its inner turns."""
    vocatives: list[Mention] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.parts[0][0], self.parts[-1][1]

    def walk(self) -> Iterator[Turn]:
        """Yield this turn and all those inside it, outer before inner."""
        yield self
        for turn in self.inner:
            yield from turn.walk()

    def pronouns(self, person: int) -> list[Mention]:
        """Return its forms of "I" (1) or of "you" (2)."""
        return [each for each in self.mentions if each.person == person and is_party(each)]


def is_party(mention: Mention) -> bool:
    """Tell whether it is a pronoun for the speaker or the addressee. "We" is more than the speaker."""
    return mention.kind is Kind.PRONOUN and mention.person < 3 and not mention.plural


def laid_out_turns(syntax: Syntax, given: Sequence[GivenTurn]) -> list[Turn]:
    """Return the turns that a corpus gives, or else those that the text's layout shows."""
    if given:
        return [Turn(Form.LABELLED, [each.span], given=each) for each in given]
    text = syntax.analysis.text
    turns = [Turn(Form.LABELLED, [each.span], syntax.person_named(each.label)) for each in find_labelled_turns(text)]
    for letter in find_letters(text):
        sender, recipient = (span and syntax.person_named(span) for span in (letter.sender, letter.recipient))
        turns.append(Turn(Form.LETTER, [letter.span], sender, recipient))
    return turns


def arrange_turns(syntax: Syntax, mentions: Sequence[Mention], laid_out: Sequence[Turn]) -> Turn:
    """Return the narrator's turn. `mentions` are in text order."""
    return _Arranger(syntax, mentions).arrange(laid_out)


class _Arranger:
    def __init__(self, syntax: Syntax, mentions: Sequence[Mention]) -> None:
        self._syntax, self._text, self._mentions = syntax, syntax.analysis.text, mentions
        self._reports = Reports(syntax, mentions)
        self._party_starts = [each.span[0] for each in mentions if each.kind is Kind.PRONOUN and each.person < 3]
        self._sentence_starts = [each.span[0] for each in syntax.analysis.sentences]
        self._running_on: set[Span] = {each.span for each in syntax.quotations if each.runs_on}

    def arrange(self, laid_out: Sequence[Turn]) -> Turn:
        narration = Turn(Form.NARRATION, [(0, len(self._text))])
        quoted = (Turn(Form.QUOTED, [each.span]) for each in self._syntax.quotations)
        around = [(narration.span, narration)]
        holders = [*around]
        for turn in sorted([*laid_out, *quoted], key=lambda each: (each.span[0], -each.span[1])):
            span = turn.span
            while around[-1][0][1] <= span[0]:
                around.pop()
            bounds, outer = around[-1]
            is_repeated = span == bounds and outer is not narration
            if contains(bounds, span) and not is_repeated and (holder := self._place(turn, outer, bounds[0])):
                around.append((span, holder))
                holders.append((span, holder))
        self._share_out(holders)
        for turn in narration.walk():
            turn.vocatives = [] if turn is narration else list(self._vocatives(turn))
        return narration

    def _paragraph_at(self, offset: int) -> int:
        sentences = self._syntax.analysis.sentences
        return sentences[max(0, bisect_right(self._sentence_starts, offset) - 1)].paragraph if sentences else 0

    def _place(self, turn: Turn, outer: Turn, earliest: int) -> Turn | None:
        """Add a stretch to the turns in `outer`, and return the turn that it is part of: none if it is no speech."""
        span, last = turn.span, outer.inner[-1] if outer.inner else None
        turn.paragraphs = self._paragraph_at(span[0]), self._paragraph_at(span[1] - 1)
        if turn.form is Form.QUOTED:
            earliest = max(earliest, last.span[1] if last else 0)
            report = self._reports.after(span) or self._reports.before(span, earliest)
            goes_on = last is not None and self._goes_on(last, turn, report)
            if not (report or self._is_utterance(span) or (last and goes_on and last.parts[-1] in self._running_on)):
                return None
            if last and goes_on:
                last.parts.append(span)
                last.paragraphs = last.paragraphs[0], turn.paragraphs[1]
                turn = last
            if report:
                is_better = turn.speaker is None or (turn.speaker.kind is Kind.PRONOUN and bool(report.speaker.name))
                turn.speaker = report.speaker if is_better else turn.speaker
                turn.addressee = turn.addressee or report.addressee
        if turn is not last:
            outer.inner.append(turn)
        return turn

    def _goes_on(self, last: Turn, turn: Turn, report: Report | None) -> bool:
        if last.form is not Form.QUOTED or (last.speaker and report and _differ(last.speaker, report.speaker)):
            return False
        if len(last.parts) == _MOST_PARTS:
            return False
        if last.parts[-1] in self._running_on:
            return True
        return last.paragraphs[1] == turn.paragraphs[0] and not self._text[last.span[1] : turn.span[0]].isspace()

    def _is_utterance(self, span: Span) -> bool:
        """Tell speech from a title, and from a word that is only held at arm's length."""
        words = _WORD.findall(self._text, span[0], min(span[1], span[0] + 200))
        is_ended = bool(_ENDS_UTTERANCE.search(self._text, max(span[0], span[1] - 6), span[1]))
        before = self._text[max(0, span[0] - 3) : span[0]].strip()
        if not words or (before[-1:].isalpha() and all(word[0].isupper() for word in words if len(word) > 3)):
            return False
        has_party = bisect_left(self._party_starts, span[0]) < bisect_left(self._party_starts, span[1])
        return has_party or (is_ended and not before[-1:].isalpha())

    def _share_out(self, holders: list[tuple[Span, Turn]]) -> None:
        """Give each mention to the innermost turn around its head."""
        around, waiting = holders[:1], holders[:0:-1]
        for mention in sorted(self._mentions, key=lambda each: each.head):
            while waiting and waiting[-1][0][0] <= mention.head[0]:
                around.append(waiting.pop())
            while around[-1][0][1] <= mention.head[0]:
                around.pop()
            around[-1][1].mentions.append(mention)

    def _vocatives(self, turn: Turn) -> Iterator[Mention]:
        """Yield the names and nouns by which the speaker calls somebody: "Well, Jane?", "My dear sir, ..."."""
        text, ends, heads = self._text, set[int](), set[Span]()
        for mention in turn.mentions:
            start, end = mention.span
            part = turn.parts[max(0, bisect_right(turn.parts, (start, len(text))) - 1)]
            is_apposition = start - 2 in ends and text[start - 2] == ","
            if mention.kind is Kind.PRONOUN or mention.head in heads or not may_speak_to(mention):
                continue
            opens = start == part[0] or _BEFORE_VOCATIVE.search(text, max(part[0], start - 16), start)
            closes = _AFTER_VOCATIVE.match(text, end, part[1]) or text[start - 1 : start] == "@"
            is_answer = part[1] - part[0] <= end - start + 3 and text[end : end + 1] in ".,"
            if opens and closes and not (is_apposition or is_answer or _NO_VOCATIVE.match(mention.text)):
                heads.add(mention.head)
                yield mention
            else:
                ends.add(end)


def may_speak_to(mention: Mention) -> bool:
    is_someone = may_speak(mention) or (mention.type == "person" and mention.role is Role.PREDICATE)
    return is_someone and mention.text.count(" ") < 4 and " and " not in mention.text


def _differ(one: Mention, other: Mention) -> bool:
    """Tell whether two reports in one paragraph surely name two speakers."""
    if one.person != other.person:
        return True
    if Kind.PRONOUN in (one.kind, other.kind):
        return bool(one.takes and other.takes) and one.kind is other.kind and one.takes != other.takes
    return one.kind is other.kind and not {*one.text.lower().split()[-2:]} & {*other.text.lower().split()[-1:]}
