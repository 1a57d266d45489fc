"""Run a network over examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from resolver.analysis.inputs import Ints, Pieces, describe_mentions, pair_features, spans_within
from resolver.pronouns import pronoun_table
from resolver.training.augment import NEWER_SETS
from resolver.training.examples import Example
from resolver.training.network import Network

PRONOUNS = pronoun_table(NEWER_SETS)
THIRD_PERSON = frozenset(form for form, pronoun in PRONOUNS.items() if pronoun.person == 3)
IMPOSSIBLE = -1e4
_MASKED_SHARE = 0.04


@dataclass(frozen=True, slots=True)
class Encoded:
    """An example as one network has read it: each word's vector, tag scores and odds of starting a sentence."""

    network: Network
    example: Example
    words: Tensor
    tags: Tensor
    starts: Tensor

    def opens_sentence(self) -> NDArray[np.bool_]:
        opens = np.array(self.example.starts or (self.starts > 0).tolist())
        opens[0] = True
        return opens

    def spans(self, first: Ints, last: Ints) -> tuple[Tensor, Tensor]:
        """Return each span's phrase scores, and its odds of being a mention."""
        phrases, odds = self.network.spans(self.words, torch.as_tensor(first), torch.as_tensor(last))
        return phrases, odds

    def links(self, first: Ints, last: Ints, asked: Ints, sentence_of: Ints) -> tuple[Tensor, Tensor]:
        """Return the mentions' type scores, and for those `asked` a score for each mention and, last, for none."""
        network, example = self.network, self.example
        anaphors, candidates, unlinked, types = network.mentions(self.words, *map(torch.as_tensor, (first, last)))
        if not len(asked):
            return types, torch.zeros(0, len(first) + 1)
        described = describe_mentions(example.forms, example.gaps, sentence_of, first, last)
        place, relation = map(torch.as_tensor, pair_features(described[asked], described))
        scores = network.links(anaphors[asked], candidates, place, relation)
        return types, torch.cat([scores, unlinked[asked, None].float()], 1)


def spans_in_sentences(opens: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    return spans_within(pairwise([*np.flatnonzero(opens), len(opens)]))


def encode(network: Network, pieces: Pieces, batch: list[Example]) -> Iterator[Encoded]:
    windows = [window for example in batch for window in pieces.windows(example.forms, example.gaps)]
    lengths = [len(window.pieces) for window in windows]
    offsets = np.cumsum([0, *lengths[:-1]])
    ids = torch.as_tensor(np.concatenate([window.pieces for window in windows]))
    if network.training:
        ids = ids.masked_fill(torch.rand(len(ids)) < _MASKED_SHARE, pieces.mask)
    looks = torch.as_tensor(np.concatenate([window.looks for window in windows]))
    states = network.encoder(ids, looks, torch.cat([torch.arange(length) for length in lengths]), lengths)
    first = np.concatenate([window.first + offset for window, offset in zip(windows, offsets, strict=True)])
    last = np.concatenate([window.last + offset for window, offset in zip(windows, offsets, strict=True)])
    outputs = network.words(states, torch.as_tensor(first), torch.as_tensor(last))
    sizes = [len(example.forms) for example in batch]
    for example, *output in zip(batch, *(values.split(sizes) for values in outputs), strict=True):
        yield Encoded(network, example, *output)
