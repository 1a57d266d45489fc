"""The arrays that the model reads. Training and inference both build them here, so they cannot drift apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from resolver.analysis.words import Gap

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class WindowSize:
    pieces: int
    """Word pieces that an encoder reads at once, its two markers included."""
    left: int
    right: int
    """Pieces that a window reads before and after the words whose vectors it gives."""


SIZE = WindowSize(pieces=384, left=64, right=16)
LONGEST_SPAN = 96
"""Words in the longest phrase or mention that is scored."""
_MOST_PIECES = 8

_INSIDE_WORD = 4 * len(Gap)
LOOKS = _INSIDE_WORD + 1

_WORD_DISTANCES = np.array([-8, 0, 1, 2, 3, 4, 6, 9, 13, 19, 28, 42, 64, 96, 144, 216, 324])
_SENTENCE_DISTANCES = np.array([1, 2, 3, 5, 9])
_NESTINGS, _MATCHES, _PARAGRAPH_DISTANCES = 3, 4, 4
PLACES = (len(_WORD_DISTANCES) + 1) * _NESTINGS
RELATIONS = (len(_SENTENCE_DISTANCES) + 1) * _MATCHES * _PARAGRAPH_DISTANCES


@dataclass(frozen=True, slots=True)
class EncoderWindow:
    """One run of the encoder. `first` and `last` are the pieces of each word that the run answers for."""

    pieces: Ints
    looks: Ints
    first: Ints
    last: Ints


class Pieces:
    """Cuts words into the encoder's word pieces."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        self.opening, self.closing, self.unknown, self.mask = (
            tokenizer.token_to_id(marker) or 0 for marker in ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
        )

    def of(self, forms: Sequence[str]) -> list[list[int]]:
        known = {
            form: self._tokenizer.encode(form, add_special_tokens=False).ids[:_MOST_PIECES] or [self.unknown]
            for form in set(forms)
        }
        return [known[form] for form in forms]

    def windows(self, forms: Sequence[str], gaps: Sequence[Gap]) -> Iterator[EncoderWindow]:
        """Cover the words with overlapping windows, each word answered for once, in order."""
        by_word = self.of(forms)
        bounds = np.cumsum([0, *map(len, by_word)])
        pieces = np.fromiter(chain.from_iterable(by_word), np.int64)
        looks = np.full(len(pieces), _INSIDE_WORD)
        looks[bounds[:-1]] = [_shape(form) * len(Gap) + gap for form, gap in zip(forms, gaps, strict=True)]
        first, last = bounds[:-1], bounds[1:] - 1
        for read, words in cover(first, last, SIZE):
            yield EncoderWindow(
                pieces=np.concatenate([[self.opening], pieces[read], [self.closing]]),
                looks=np.concatenate([[_INSIDE_WORD], looks[read], [_INSIDE_WORD]]),
                first=first[words] - read.start + 1,
                last=last[words] - read.start + 1,
            )


def cover(first: Ints, last: Ints, size: WindowSize) -> Iterator[tuple[slice, slice]]:
    """Given each word's first and last piece, yield the pieces that each window reads and the words it answers for."""
    word = 0
    while word < len(first):
        start = first[np.searchsorted(first, first[word] - size.left)]
        end = min(start + size.pieces - 2, last[-1] + 1)
        stop = int(np.searchsorted(last, end if end > last[-1] else end - size.right))
        yield slice(start, end), slice(word, stop)
        word = stop


def _shape(form: str) -> int:
    if not form[0].isupper():
        return 0 if form[0].isalpha() else 3
    return 2 if len(form) > 1 and form.isupper() else 1


def spans_within(stretches: Iterable[tuple[int, int]]) -> tuple[Ints, Ints]:
    """Return the first and last word of every span inside each stretch of words, ordered by first, then last."""
    room = np.concatenate([np.arange(end - start, 0, -1) for start, end in stretches]).clip(max=LONGEST_SPAN)
    first = np.repeat(np.arange(len(room)), room)
    return first, first + np.arange(len(first)) - np.repeat(np.cumsum(room) - room, room)


def describe_mentions(forms: Sequence[str], gaps: Sequence[Gap], sentence_of: Ints, first: Ints, last: Ints) -> Ints:
    """Return a row per mention of what `pair_features` compares."""
    ids: dict[str, int] = {}

    def id_of(text: str) -> int:
        return ids.setdefault(text.lower(), len(ids))

    wording = []
    for start, end in zip(first.tolist(), last.tolist(), strict=True):
        end -= end > start and forms[end] in ("'s", "'")
        opening = id_of(forms[start]) if forms[start].istitle() and len(forms[start]) > 3 else -1
        wording.append((id_of(" ".join(forms[start : end + 1])), id_of(forms[end]), opening))
    paragraph_of = np.cumsum(np.array(gaps) == Gap.PARAGRAPH)
    places = np.stack([first, last, sentence_of[first], paragraph_of[first]], axis=1)
    return np.concatenate([places, np.array(wording, np.int64).reshape(-1, 3)], axis=1)


def pair_features(anaphors: Ints, candidates: Ints) -> tuple[Ints, Ints]:
    """Return where each candidate lies from each anaphor (below `PLACES`) and how they relate (below `RELATIONS`)."""
    first, last, sentence, paragraph, text, final, opening = anaphors.T[:, :, None]
    c_first, c_last, c_sentence, c_paragraph, c_text, c_final, c_opening = candidates.T[:, None, :]
    nesting = np.where((c_first <= first) & (last <= c_last), 1, 2 * ((first <= c_first) & (c_last <= last)))
    distance = np.where((nesting > 0) | (c_first > first), first - c_first, first - c_last)
    place = np.searchsorted(_WORD_DISTANCES, distance, side="right") * _NESTINGS + nesting
    shares_name = (opening == c_final) | (final == c_opening) | ((opening == c_opening) & (opening >= 0))
    match = np.where(text == c_text, 3, np.where(final == c_final, 2, shares_name))
    sentences = np.searchsorted(_SENTENCE_DISTANCES, sentence - c_sentence, side="right")
    paragraphs = (paragraph - c_paragraph).clip(0, _PARAGRAPH_DISTANCES - 1)
    return place, (sentences * _MATCHES + match) * _PARAGRAPH_DISTANCES + paragraphs


def in_reach(asked: Ints, is_pronoun: NDArray[np.bool_], sentence: Ints) -> NDArray[np.bool_]:
    """Return which mentions can be the antecedent of each: earlier ones, and for a pronoun the rest of its sentence."""
    later = is_pronoun[asked, None] & ~is_pronoun & (sentence == sentence[asked, None])
    reachable: NDArray[np.bool_] = (np.arange(len(sentence)) < asked[:, None]) | later
    return reachable
