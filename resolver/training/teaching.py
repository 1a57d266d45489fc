"""Have the small network imitate two teachers on unlabelled text: the large model's links, and its own former trees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from resolver.analysis.inputs import Ints, Pieces, describe_mentions, in_reach, pair_features, spans_within
from resolver.analysis.reading import MENTION_CHANCE, leave_off_endings
from resolver.analysis.words import Gap, split_words
from resolver.training.batches import ExamplePool
from resolver.training.examples import Coverage, Example
from resolver.training.large.network import LinkNetwork
from resolver.training.losses import IMPOSSIBLE, PERSONAL, THIRD_PERSON
from resolver.training.network import LinkHeads, Network, inputs_of

_WHOLE_TEXT = 200
"""Words. A shorter text is never cut."""
_ANAPHORS_AT_ONCE = 256
_SOFTNESS = 2.0
"""Both sides' log odds are divided by it, so that the order of the teacher's unlikely candidates is learned too."""
_PRONOUN_WEIGHT, _PAIR_WEIGHT = 4.0, 0.03


def unlabelled_example(text: str) -> Example:
    words = split_words(text)
    starts = [True, *(form in ".!?" for form in words.forms[:-1])] if len(words.forms) > _WHOLE_TEXT else None
    return Example(words.forms, words.gaps, Coverage.DECIDED, [], starts)


def pools_of(groups: Sequence[list[Example]], words_per_batch: int) -> list[ExamplePool]:
    """Share a batch out by the square root of each group's pronouns, so that a small genre is not drowned."""
    weights = [sum(form.lower() in THIRD_PERSON for each in group for form in each.forms) ** 0.5 for group in groups]
    return [
        ExamplePool([each for each in group if each.forms], round(words_per_batch * weight / sum(weights)))
        for group, weight in zip(groups, weights, strict=True)
        if weight
    ]


@dataclass(frozen=True)
class _Mentions:
    """Those of a whole batch, in order. Each field has a row for every mention."""

    first: Tensor
    last: Tensor
    described: Ints
    excerpt: Ints
    sentence: Ints
    is_pronoun: NDArray[np.bool_]
    is_third_person: NDArray[np.bool_]

    def blocks(self) -> Iterator[tuple[slice, slice]]:
        """Yield some anaphors at a time, with all the mentions of their excerpts."""
        for start in range(0, len(self.excerpt), _ANAPHORS_AT_ONCE):
            own = self.excerpt[start : start + _ANAPHORS_AT_ONCE]
            yield slice(start, start + len(own)), slice(*np.searchsorted(self.excerpt, [own[0], own[-1] + 1]).tolist())


@dataclass(frozen=True)
class Teachers:
    former: Network
    large: LinkNetwork

    def losses(self, network: Network, pieces: Pieces, batch: list[Example]) -> dict[str, Tensor]:
        """Return how far each head is from its teacher, summed over the batch."""
        inputs = inputs_of(batch, pieces)
        excerpt_of = np.repeat(np.arange(len(batch)), [len(each.forms) for each in batch])
        with torch.no_grad():
            their_words, their_tags, their_starts = self.former(*inputs)
            opens = (their_starts > 0).cpu().numpy() | (np.diff(excerpt_of, prepend=-1) > 0)
            first, last = spans_within(pairwise([*np.flatnonzero(opens), len(opens)]))
            spans = torch.as_tensor(first), torch.as_tensor(last)
            their_phrases, their_odds = self.former.spans(their_words, *spans)
        chances = their_odds.float().sigmoid().amax(1).cpu().numpy()
        leave_off_endings(chances, np.array(network.labels.tags)[their_tags.argmax(1).cpu().numpy()], first, last)
        mentions = _mentions_in(batch, excerpt_of, np.cumsum(opens), first, last, chances > MENTION_CHANCE)

        words, tags, starts = network(*inputs)
        phrases, odds = network.spans(words, *spans)
        with torch.no_grad():
            their_words = self.large(batch)
        return {
            "tags": _choices_apart(tags, their_tags).sum() / 2,
            "sentences": _odds_apart(starts, their_starts).sum(),
            "phrases": _choices_apart(phrases, their_phrases).sum(),
            "mentions": _odds_apart(odds, their_odds).sum(),
            **self._link_losses(network, words, their_words, mentions),
        }

    def _link_losses(
        self, network: LinkHeads, words: Tensor, their_words: Tensor, mentions: _Mentions
    ) -> dict[str, Tensor]:
        *own, types = network.mentions(words, mentions.first, mentions.last)
        with torch.no_grad():
            *theirs, their_types = self.large.mentions(their_words, mentions.first, mentions.last)
        losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
        losses["types"] = _choices_apart(types, their_types).sum() / 2
        for asked, near in mentions.blocks():
            pairs = [*map(torch.as_tensor, pair_features(mentions.described[asked], mentions.described[near]))]
            odds = _link_odds(network, own, asked, near, pairs)
            with torch.no_grad():
                their_odds = _link_odds(self.large, theirs, asked, near, pairs)
            places = np.arange(asked.start, asked.stop) - near.start
            possible = in_reach(places, mentions.is_pronoun[near], mentions.sentence[near])
            possible &= mentions.excerpt[asked, None] == mentions.excerpt[near]
            reach, named = torch.as_tensor(possible), torch.as_tensor(possible & ~mentions.is_pronoun[near])
            is_third = torch.as_tensor(mentions.is_third_person[asked])
            weights = torch.where(is_third, _PRONOUN_WEIGHT, 1.0)
            losses["links"] = losses["links"] + (_antecedents_apart(odds, their_odds, reach) * weights).sum()
            losses["names"] = losses["names"] + (_antecedents_apart(odds, their_odds, named) * is_third).sum()
            losses["pairs"] = losses["pairs"] + (_odds_apart(odds, their_odds) * reach).sum() * _PAIR_WEIGHT
        return losses


def _mentions_in(
    batch: list[Example], excerpt_of: Ints, sentence_of: Ints, first: Ints, last: Ints, is_likely: NDArray[np.bool_]
) -> _Mentions:
    forms = list(chain.from_iterable(each.forms for each in batch))
    gaps: list[Gap] = list(chain.from_iterable(each.gaps for each in batch))
    is_pronoun, is_third_person = (
        (first == last) & np.array([form.lower() in known for form in forms])[first]
        for known in (PERSONAL, THIRD_PERSON)
    )
    rows = np.flatnonzero(is_likely | is_pronoun)
    rows = rows[np.lexsort((-last[rows], first[rows]))]
    first, last = first[rows], last[rows]
    return _Mentions(
        torch.as_tensor(first),
        torch.as_tensor(last),
        describe_mentions(forms, gaps, sentence_of, first, last),
        excerpt_of[first],
        sentence_of[first],
        is_pronoun[rows],
        is_third_person[rows],
    )


def _link_odds(heads: LinkHeads, read: Sequence[Tensor], asked: slice, near: slice, pairs: Sequence[Tensor]) -> Tensor:
    anaphors, candidates, unlinked = read
    return heads.links(anaphors[asked], candidates[near], *pairs) - unlinked[asked, None].float()


def _antecedents_apart(odds: Tensor, theirs: Tensor, possible: Tensor) -> Tensor:
    """Compare two choices among the possible candidates and none, whose log odds are zero."""
    own, other = (pad(each.masked_fill(~possible, IMPOSSIBLE), (0, 1)) / _SOFTNESS for each in (odds, theirs))
    return _choices_apart(own, other) * _SOFTNESS


def _choices_apart(scores: Tensor, theirs: Tensor) -> Tensor:
    return cross_entropy(scores.float(), theirs.float().softmax(1), reduction="none")


def _odds_apart(odds: Tensor, theirs: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(odds.float(), theirs.float().sigmoid(), reduction="none")
