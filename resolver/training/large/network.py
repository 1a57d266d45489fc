"""The large model as it is trained: the base's frozen layers with adapters beside them, and the link heads."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import layer_norm, linear

from resolver.analysis.labels import Labels
from resolver.analysis.large.windows import TextPieces
from resolver.analysis.pretrained import MATRICES, Pretrained
from resolver.training.encoder import Layer, dropout
from resolver.training.examples import Example
from resolver.training.large.frozen import Frozen
from resolver.training.network import LinkHead, MentionHead
from resolver.training.windows import end_to_end

_RANK, SCALE = 16, 2.0
_WORD_DROPOUT = 0.15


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


def _adapted_layer(base: Pretrained, number: int, precision: torch.dtype) -> Layer:
    with torch.device("meta"):
        layer = Layer(base.shape)
    weights = {name: torch.tensor(base.weight(f"layers.{number}.{name}")) for name in layer.state_dict()}
    layer.load_state_dict(weights, assign=True)
    layer.requires_grad_(False)
    for name in MATRICES:
        setattr(layer, name, Adapted(Frozen(getattr(layer, name).to(precision))))
    return layer


class LinkNetwork(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, base: Pretrained, labels: Labels, precision: torch.dtype) -> None:
        super().__init__()
        self.labels, self._precision = labels, precision
        self._cutter = TextPieces(Tokenizer.from_file(str(base.folder / "tokenizer.json")))
        names = ("pieces.weight", "positions.weight", "norm.weight", "norm.bias")
        self._pieces, self._positions, self._gain, self._shift = (torch.tensor(base.weight(name)) for name in names)
        self.layers = nn.ModuleList(_adapted_layer(base, number, precision) for number in range(base.shape.layers))
        self.register_buffer("centre", torch.zeros(base.shape.width))
        self.register_buffer("spread", torch.ones(base.shape.width))
        self.mentions = MentionHead(base.shape.width, labels)
        self.links = LinkHead()

    @property
    def adapters(self) -> dict[str, Adapted]:
        return {name: module for name, module in self.named_modules() if isinstance(module, Adapted)}

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """Return each word's vector, standardised: a few of RoBERTa's features are a hundred times the others."""
        row = end_to_end([window for each in batch for window in self._cutter.windows(each.forms, each.gaps)])
        states = self._pieces[row.pieces] + self._positions[row.positions]
        states = layer_norm(states, states.shape[1:], self._gain, self._shift).to(self._precision)
        for layer in self.layers:
            states = layer(states, row.lengths)
        words = (states.index_select(0, row.first).float() + states.index_select(0, row.last).float()) / 2
        return dropout((words - self.centre) / self.spread, self.training, _WORD_DROPOUT)
