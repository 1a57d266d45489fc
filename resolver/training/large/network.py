"""The large model as it is trained: frozen lower layers, upper layers with adapters, and the link heads."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from resolver.analysis.labels import Labels
from resolver.analysis.pretrained import MATRICES, Pretrained
from resolver.training.encoder import Layer, dropout
from resolver.training.large.frozen import Frozen
from resolver.training.network import LinkHead, MentionHead

_RANK, SCALE = 24, 1.5
_WORD_DROPOUT = 0.15


def layers_used(base: Pretrained) -> tuple[range, range]:
    """Return the frozen layers and the adapted ones. The top sixth is left off: it serves to guess masked words."""
    count = base.shape.layers
    return range(count * 7 // 12), range(count * 7 // 12, count * 5 // 6)


class Adapted(nn.Module):
    """A frozen linear step plus a learned one of low rank (LoRA: Hu and others, 2021)."""

    def __init__(self, frozen: Frozen) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.empty(_RANK, frozen.inputs))
        self.up = nn.Parameter(torch.zeros(frozen.outputs, _RANK))
        nn.init.kaiming_uniform_(self.down, a=5**0.5)

    def forward(self, values: Tensor) -> Tensor:
        return torch.addmm(self.frozen(values), linear(values, self.down), self.up.T, alpha=SCALE)


def _frozen_layer(base: Pretrained, number: int, precision: torch.dtype) -> Layer:
    with torch.device("meta"):
        layer = Layer(base.shape)
    weights = {name: torch.tensor(base.weight(f"layers.{number}.{name}")) for name in layer.state_dict()}
    layer.load_state_dict(weights, assign=True)
    for name in MATRICES:
        setattr(layer, name, Frozen(getattr(layer, name).to(precision)))
    return layer.requires_grad_(False).eval()


class LowerLayers:
    """The part that never learns, so that its output for a window can be kept."""

    def __init__(self, base: Pretrained, precision: torch.dtype) -> None:
        names = ("pieces.weight", "positions.weight", "norm.weight", "norm.bias")
        self._pieces, self._positions, self._gain, self._shift = (torch.tensor(base.weight(name)) for name in names)
        self.layers = {str(number): _frozen_layer(base, number, precision) for number in layers_used(base)[0]}
        self._precision = precision

    def __call__(self, pieces: Tensor, lengths: list[int]) -> Tensor:
        states = self._pieces[pieces] + torch.cat([self._positions[:length] for length in lengths])
        states = nn.functional.layer_norm(states, states.shape[1:], self._gain, self._shift).to(self._precision)
        for layer in self.layers.values():
            states = layer(states, lengths)
        return states


class LinkNetwork(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, base: Pretrained, labels: Labels, precision: torch.dtype) -> None:
        super().__init__()
        self.labels = labels
        self.layers = nn.ModuleDict({str(each): _frozen_layer(base, each, precision) for each in layers_used(base)[1]})
        for layer in self.layers.values():
            for name in MATRICES:
                setattr(layer, name, Adapted(getattr(layer, name)))
        self.register_buffer("centre", torch.zeros(base.shape.width))
        self.register_buffer("spread", torch.ones(base.shape.width))
        self.mentions = MentionHead(base.shape.width, labels)
        self.links = LinkHead()

    def forward(self, states: Tensor, lengths: list[int], first: Tensor, last: Tensor) -> Tensor:
        """Return each word's vector, standardised: a few of RoBERTa's features are a hundred times the others."""
        for layer in self.layers.values():
            states = layer(states, lengths)
        words = (states.index_select(0, first).float() + states.index_select(0, last).float()) / 2
        return dropout((words - self.centre) / self.spread, self.training, _WORD_DROPOUT)
