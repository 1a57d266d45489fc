"""A BERT encoder that reads several windows laid end to end, so that no work goes into padding."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from resolver.analysis.inputs import LOOKS, WINDOW

_DROPOUT = 0.1


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    width: int
    inner: int
    heads: int
    layers: int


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
        self.positions = nn.Embedding(WINDOW, shape.width)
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


def read_shape(folder: Path) -> EncoderShape:
    """Return the shape of the Hugging Face BERT model in `folder`."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    keys = ("vocab_size", "hidden_size", "intermediate_size", "num_attention_heads", "num_hidden_layers")
    return EncoderShape(*(config[key] for key in keys))


def load_pretrained(encoder: Encoder, folder: Path) -> None:
    """Copy the weights of the Hugging Face BERT model in `folder` into `encoder`."""
    bert = {name.removeprefix("bert."): value for name, value in load_file(folder / "model.safetensors").items()}
    weights = {
        "pieces.weight": bert["embeddings.word_embeddings.weight"],
        "positions.weight": bert["embeddings.position_embeddings.weight"][:WINDOW]
        + bert["embeddings.token_type_embeddings.weight"][0],
        "looks.weight": encoder.looks.weight,
    }
    parts = {
        "packed": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "mix_norm": ["attention.output.LayerNorm"],
        "widen": ["intermediate.dense"],
        "narrow": ["output.dense"],
        "norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for layer in range(len(encoder.layers)):
            for ours, theirs in parts.items():
                weights[f"layers.{layer}.{ours}.{kind}"] = torch.cat(
                    [bert[f"encoder.layer.{layer}.{name}.{kind}"] for name in theirs]
                )
    encoder.load_state_dict(weights)
