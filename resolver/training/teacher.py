"""Learn from a larger network, on text that nobody labelled (Hinton, Vinyals and Dean, 2015)."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from resolver.analysis.inputs import Pieces, in_reach
from resolver.analysis.mention_choice import choose_mentions
from resolver.training.batches import Source, draw_batch
from resolver.training.forward import IMPOSSIBLE, PRONOUNS, THIRD_PERSON, Encoded, encode, spans_in_sentences
from resolver.training.losses import PRONOUN_WEIGHT, Losses, summed, yes_no_loss
from resolver.training.network import Network

_TEMPERATURE = 2.0
"""Flattens both networks' choices, so that the order of the teacher's runners-up is learned too."""
_MENTION_WEIGHT = 0.5


@dataclass(frozen=True)
class Teacher:
    network: Network
    pieces: Pieces
    sources: list[Source]
    """The unlabelled texts."""

    def losses(self, pupil: Network, pieces: Pieces, random: Random) -> Losses:
        """Return how far `pupil` is from the teacher's answers, on a batch of excerpts."""
        batch = [replace(each, starts=None) for each in draw_batch(self.sources, random)]
        pairs = zip(encode(pupil, pieces, batch), encode(self.network, self.pieces, batch), strict=True)
        return summed(_imitation_losses(*pair) for pair in pairs)


def _imitation_losses(pupil: Encoded, teacher: Encoded) -> Losses:
    forms = [form.lower() for form in teacher.example.forms]
    opens = teacher.opens_sentence()
    first, last = spans_in_sentences(opens)
    chances = teacher.spans(first, last)[1].float().sigmoid()
    losses = {"taught mentions": yes_no_loss(pupil.spans(first, last)[1], chances) * _MENTION_WEIGHT}
    is_pronoun = np.array([form in PRONOUNS for form in forms])
    tags = np.array(teacher.network.labels.tags)[teacher.tags.argmax(1).tolist()]
    rows, _ = choose_mentions(first, last, chances.cpu().numpy(), is_pronoun, tags)
    if not len(rows):
        return losses
    first, last, asked, sentence_of = first[rows], last[rows], np.arange(len(rows)), opens.cumsum(dtype=np.int64)
    is_third = np.array([a == b and forms[a] in THIRD_PERSON for a, b in zip(first, last, strict=True)])
    possible = np.column_stack([in_reach(asked, is_third, sentence_of[first]), np.ones(len(asked), bool)])
    (types, choices), (right_types, right_choices) = (
        each.links(first, last, asked, sentence_of) for each in (pupil, teacher)
    )
    masked = (each.masked_fill(~torch.as_tensor(possible), IMPOSSIBLE) for each in (choices, right_choices))
    weights = torch.as_tensor(np.where(is_third, PRONOUN_WEIGHT, 1.0)).float()
    losses["taught links"] = (_divergence(*masked) * weights).sum()
    losses["taught types"] = _divergence(types, right_types).sum() / 8
    return losses


def _divergence(scores: Tensor, right_scores: Tensor) -> Tensor:
    """Return, by row, the Kullback-Leibler divergence of the two flattened choices."""
    right = (right_scores.float() / _TEMPERATURE).softmax(1)
    surprise = cross_entropy(scores.float() / _TEMPERATURE, right, reduction="none")
    return (surprise + right.xlogy(right).sum(1)) * _TEMPERATURE**2
