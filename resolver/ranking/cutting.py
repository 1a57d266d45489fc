"""Cut a resolved document into passages."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from resolver.core.spans import Span
from resolver.ranking.passages import Link, Passage, Question, SpokenTurn
from resolver.ranking.speech.voices import Voices

if TYPE_CHECKING:
    from resolver.analysis.parsed import Analysis, Sentence

_PASSAGE_WORDS = 400
"""A passage ends at the first paragraph's end after this many words, or at a sentence's after twice as many."""
_WITNESSES_BEFORE, _WITNESSES_AFTER = 6, 2


def cut_passages(
    analysis: Analysis, questions: list[Question], links: dict[Span, Link], voices: Voices, is_english: bool
) -> Iterator[Passage]:
    sentences = analysis.sentences
    question_starts = [question.anaphor.span[0] for question in questions]
    turn_starts = [turn.parts[0][0] for turn in voices.turns]
    for first, stop in _sentence_ranges(sentences):
        span = (
            sentences[first].span[0] if first else 0,
            sentences[stop].span[0] if stop < len(sentences) else len(analysis.text),
        )
        own = questions[slice(*(bisect_left(question_starts, edge) for edge in span))]
        turns = voices.turns[slice(*(bisect_left(turn_starts, edge) for edge in span))]
        heard = [*turns, *(question.turn for question in own if question.turn)]
        spans = [mention.span for question in own for mention in question.mentions()]
        spans += [mention.span for turn in turns for mention in turn.mentions()]
        yield Passage(
            span,
            [each.span for each in sentences[first:stop]],
            [sentences[at].span[0] for at in range(first, stop) if not at or _opens_paragraph(sentences, at)],
            own,
            {each: links[each] for each in spans if each in links},
            analysis.model.size,
            turns,
            _witnesses(voices, heard, span),
            is_english,
        )


def _opens_paragraph(sentences: Sequence[Sentence], at: int) -> bool:
    return sentences[at].paragraph != sentences[at - 1].paragraph


def _sentence_ranges(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    first = words = 0
    for stop, sentence in enumerate(sentences, 1):
        words += len(sentence.words)
        if stop == len(sentences) or words >= _PASSAGE_WORDS * (1 if _opens_paragraph(sentences, stop) else 2):
            yield first, stop
            first, words = stop, 0


def _witnesses(voices: Voices, turns: list[SpokenTurn], passage: Span) -> dict[int, list[Span]]:
    """Keep each voice's first witness, those in the passage, and a few on either side."""
    kept = {}
    for voice in sorted({voice for turn in turns for voice in turn.voices}):
        spans = voices.witnesses[voice]
        first, stop = (bisect_left(spans, (edge, 0)) for edge in passage)
        kept[voice] = spans[:1] + spans[max(1, first - _WITNESSES_BEFORE) : stop + _WITNESSES_AFTER]
    return kept
