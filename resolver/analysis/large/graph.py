"""Join the base and the adapter into one 8-bit ONNX graph, with no need of PyTorch."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx import helper
from safetensors.numpy import load_file

from resolver.analysis.inputs import Floats
from resolver.analysis.large.rounding import RUNTIME, Graph, InputRange
from resolver.analysis.model_folder import ADAPTER, ENCODER_WEIGHTS
from resolver.analysis.pretrained import Pretrained

_INPUTS = {"pieces": "pieces", "first": "words", "last": "words"}
"""What each has one entry for."""


def write_encoder(base: Pretrained, folder: Path, progress: Callable[[float], None]) -> None:
    """Write the encoder beside the adapter in `folder`. It takes a `TextWindow` and gives each word's vector."""
    adapter = {name: values.astype(np.float32) for name, values in load_file(folder / ADAPTER).items()}
    layers = sum(name.endswith(".packed.reach") for name in adapter)
    graph = _Encoder(base, adapter)
    states = graph.embed()
    for number in range(layers):
        states = graph.layer(states, f"layers.{number}")
        progress((number + 1) / layers)
    (folder / ENCODER_WEIGHTS).unlink(missing_ok=True)  # ONNX would append to it.
    model = graph.ending_in(graph.words(states))
    onnx.save_model(model, folder / "encoder.onnx", save_as_external_data=True, location=ENCODER_WEIGHTS)


class _Encoder(Graph):
    def __init__(self, base: Pretrained, adapter: Mapping[str, Floats]) -> None:
        super().__init__(
            *(helper.make_tensor_value_info(name, onnx.TensorProto.INT64, [size]) for name, size in _INPUTS.items())
        )
        self._base, self._adapter = base, adapter

    def embed(self) -> str:
        table = self._base.weight("pieces.weight").astype(np.float16)
        pieces = self.add("Cast", self.add("Gather", table, "pieces"), to=onnx.TensorProto.FLOAT)
        positions = self.add("Slice", self._base.weight("positions.weight"), np.array([0]), self.add("Shape", "pieces"))
        return self._normalise(self.add("Unsqueeze", self.add("Add", pieces, positions), np.array([0])), "norm")

    def layer(self, states: str, name: str) -> str:
        parts = self.split(self._dense(states, f"{name}.packed"), 3)
        attended = self.add("MultiHeadAttention", *parts, num_heads=self._base.shape.heads, domain=RUNTIME)
        states = self._normalise(self.add("Add", states, self._dense(attended, f"{name}.mix")), f"{name}.mix_norm")
        wide = self.add("Gelu", self._dense(states, f"{name}.widen"), domain=RUNTIME)
        change = self._dense(wide, f"{name}.narrow", by_piece=True)
        return self._normalise(self.add("Add", states, change), f"{name}.norm")

    def words(self, states: str) -> str:
        states = self.add("Squeeze", states, np.array([0]))
        doubled = self.add("Add", self.add("Gather", states, "first"), self.add("Gather", states, "last"))
        return self.add("Div", self.add("Sub", doubled, 2 * self._adapter["centre"]), 2 * self._adapter["spread"])

    def _dense(self, values: str, name: str, by_piece: bool = False) -> str:
        adapter, weight = self._adapter, self._base.weight(f"{name}.weight")
        if f"{name}.up" in adapter:
            weight += adapter[f"{name}.up"] @ adapter[f"{name}.down"]
        inputs = InputRange(adapter[f"{name}.mean"], adapter[f"{name}.reach"])
        return self.linear(values, weight, self._base.weight(f"{name}.bias"), inputs, by_piece=by_piece)

    def _normalise(self, values: str, name: str) -> str:
        return self.add("LayerNormalization", values, *(self._base.weight(f"{name}.{k}") for k in ("weight", "bias")))
