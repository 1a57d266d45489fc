"""The analysis model: one encoder, and heads for words, spans, mentions and links."""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad, relu

from resolver.analysis.inputs import LONGEST_SPAN, PLACES, RELATIONS
from resolver.analysis.labels import Labels
from resolver.analysis.pretrained import EncoderShape
from resolver.training.encoder import Encoder, dropout

_SPAN, _MENTION, _PAIR, _PAIR_HEADS, _PAIR_HEAD = 160, 512, 64, 8, 48


def _embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


class WordHead(nn.Module):
    """Gives each word's vector, its tag scores, and the odds that it starts a sentence."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.tag = nn.Linear(width, len(labels.tags))
        self.start = nn.Linear(width, 1)

    def forward(self, states: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = (states.index_select(0, first) + states.index_select(0, last)) / 2
        return words, self.tag(words), self.start(words)[:, 0]


class SpanHead(nn.Module):
    """Scores each span's phrase labels, and whether it is a mention by GUM's rules and by LitBank's."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.fence = nn.Linear(2 * width, width)
        self.opening = nn.Linear(width, 2 * _SPAN)
        self.closing = nn.Linear(width, 2 * _SPAN)
        self.length = _embedding(LONGEST_SPAN, _SPAN)
        self.phrase = nn.Linear(_SPAN, len(labels.phrases))
        self.mention = nn.Linear(_SPAN, 2)

    def forward(self, words: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        padded = pad(words, (0, 0, 1, 1))
        fences = dropout(gelu(self.fence(torch.cat([padded[:-1], padded[1:]], 1))), self.training)
        opening, closing = self.opening(fences[:-1]), self.closing(fences[1:])
        summed = opening[:, :_SPAN].index_select(0, first) + closing[:, :_SPAN].index_select(0, last)
        product = opening[:, _SPAN:].index_select(0, first) * closing[:, _SPAN:].index_select(0, last)
        hidden = relu(summed + product + self.length.weight.to(summed.dtype).index_select(0, last - first))
        return self.phrase(hidden), self.mention(hidden)


class MentionHead(nn.Module):
    """Gives each mention's vectors as anaphor and as antecedent, its score for having none, and its type scores."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.weight_of_word = nn.Linear(width, 1)
        self.hidden = nn.Linear(3 * width, _MENTION)
        self.anaphor = nn.Linear(_MENTION, _PAIR + _PAIR_HEADS * _PAIR_HEAD)
        self.antecedent = nn.Linear(_MENTION, _PAIR + _PAIR_HEADS * _PAIR_HEAD)
        self.unlinked = nn.Linear(_MENTION, 1)
        self.kind = nn.Linear(_MENTION, len(labels.types))

    def forward(self, words: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        position = torch.arange(words.shape[0], device=words.device)
        outside = (position < first[:, None]) | (position > last[:, None])
        centre = (self.weight_of_word(words)[:, 0] - 1e4 * outside).softmax(1) @ words
        joined = torch.cat([words.index_select(0, first), words.index_select(0, last), centre], 1)
        hidden = dropout(gelu(self.hidden(joined)), self.training, 0.2)
        return self.anaphor(hidden), self.antecedent(hidden), self.unlinked(hidden)[:, 0], self.kind(hidden)


class LinkHead(nn.Module):
    """Scores every candidate as the antecedent of every anaphor."""

    def __init__(self) -> None:
        super().__init__()
        self.place = _embedding(PLACES, _PAIR)
        self.relation = _embedding(RELATIONS, _PAIR)
        self.likeness = nn.Linear(_PAIR_HEADS, _PAIR)
        self.score = nn.Linear(_PAIR, 1)

    def forward(self, anaphors: Tensor, candidates: Tensor, place: Tensor, relation: Tensor) -> Tensor:
        queries = anaphors[:, _PAIR:].reshape(-1, _PAIR_HEADS, _PAIR_HEAD).permute(1, 0, 2)
        keys = candidates[:, _PAIR:].reshape(-1, _PAIR_HEADS, _PAIR_HEAD).permute(1, 2, 0)
        likeness = (queries @ keys).permute(1, 2, 0) * _PAIR_HEAD**-0.5
        hidden = self.likeness(likeness) + anaphors[:, None, :_PAIR] + candidates[None, :, :_PAIR]
        hidden = relu(hidden + self.place(place) + self.relation(relation))
        return self.score(hidden)[:, :, 0].float() * 3 + likeness.float().mean(2) * 2


class LinkHeads(Protocol):
    """What the small network and the large one have in common."""

    labels: Labels
    mentions: MentionHead
    links: LinkHead


class Network(nn.Module):
    def __init__(self, shape: EncoderShape, labels: Labels) -> None:
        super().__init__()
        self.shape, self.labels = shape, labels
        self.encoder = Encoder(shape)
        self.words = WordHead(shape.width, labels)
        self.spans = SpanHead(shape.width, labels)
        self.mentions = MentionHead(shape.width, labels)
        self.links = LinkHead()
