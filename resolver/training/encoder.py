"""A BERT encoder that reads several windows laid end to end, so that no work goes into padding."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from resolver.analysis.inputs import LOOKS, SIZE
from resolver.analysis.pretrained import EncoderShape, Pretrained

_DROPOUT = 0.1


def dropout(values: Tensor, training: bool, rate: float = _DROPOUT) -> Tensor:
    """Drop out with one mask column shared by eight units: drawing a number per unit is slow on a CPU."""
    if not training:
        return values
    kept = (torch.rand(*values.shape[:-1], values.shape[-1] // 8, device=values.device) >= rate) / (1 - rate)
    return values * kept.to(values.dtype).repeat(1, 8)[:, torch.randperm(values.shape[-1], device=values.device)]


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, packed: Tensor, lengths: list[int]) -> Tensor:
        # Written out because it is three times as quick as PyTorch's fused attention on a CPU in bfloat16.
        mixed = []
        for window in packed.split(lengths):
            query, key, value = window.unflatten(1, (3, self.heads, -1)).permute(1, 2, 0, 3).contiguous()
            weights = (query * query.shape[-1] ** -0.5 @ key.transpose(1, 2)).softmax(-1)
            mixed.append((weights @ value).transpose(0, 1).flatten(1))
        return torch.cat(mixed)


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.packed = nn.Linear(shape.width, 3 * shape.width)
        self.attention: nn.Module = Attention(shape.heads)
        self.mix = nn.Linear(shape.width, shape.width)
        self.mix_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.widen = nn.Linear(shape.width, shape.inner)
        self.narrow = nn.Linear(shape.inner, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)

    def forward(self, states: Tensor, lengths: list[int]) -> Tensor:
        mixed = self.mix(self.attention(self.packed(states), lengths))
        states = self.mix_norm(states + dropout(mixed, self.training))
        changed = self.narrow(functional.gelu(self.widen(states)))
        return self.norm(states + dropout(changed, self.training))


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        # Frozen, so that words which the training data lacks stay comparable with those it has.
        self.pieces = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(SIZE.pieces, shape.width)
        self.looks = nn.Embedding(LOOKS, shape.width)
        nn.init.zeros_(self.looks.weight)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, pieces: Tensor, looks: Tensor, positions: Tensor, lengths: list[int]) -> Tensor:
        states = self.norm(self.pieces(pieces) + self.positions(positions) + self.looks(looks))
        states = dropout(states, self.training)
        for layer in self.layers:
            states = layer(states, lengths)
        return states


def load_pretrained(encoder: Encoder, base: Pretrained) -> None:
    """Copy the weights of `base` into `encoder`. Only the input for capitals and spacing is ours alone."""
    with torch.no_grad():
        for name, parameter in encoder.named_parameters():
            if name != "looks.weight":
                parameter.copy_(torch.tensor(base.weight(name)[: len(parameter)]))
