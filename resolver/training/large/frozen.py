"""A linear step of the base, which never learns and so can be computed in whatever way is quickest."""

from functools import cached_property
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper
from torch import Tensor, nn

from resolver.analysis.inputs import Floats
from resolver.analysis.large.rounding import Graph, InputRange
from resolver.analysis.model import open_graph


class Frozen(nn.Module):
    """Its weights are no part of a checkpoint."""

    def __init__(self, step: nn.Linear) -> None:
        super().__init__()
        self.inputs, self.outputs = step.in_features, step.out_features
        self._weight, self._bias = step.weight.data, step.bias.data
        self._rounded: _Rounded | None = None

    def round(self, inputs: InputRange) -> None:
        """Use 8-bit integers from now on, as the installed model does."""
        self._rounded = _Rounded(self._weight.numpy(), self._bias.numpy(), inputs)

    def forward(self, values: Tensor) -> Tensor:
        if self._rounded is None:
            return nn.functional.linear(values, self._weight, self._bias)
        result: Tensor = _Through.apply(values, self._rounded)
        return result


class _Rounded:
    """PyTorch has no lasting 8-bit product for a CPU, so ONNX Runtime computes it."""

    def __init__(self, weight: Floats, bias: Floats, inputs: InputRange) -> None:
        graph = Graph(helper.make_tensor_value_info("values", onnx.TensorProto.FLOAT, ["pieces", weight.shape[1]]))
        model = graph.ending_in(graph.linear("values", weight, bias, inputs, by_piece=True))
        self._graph = open_graph(model.SerializeToString(), torch.get_num_threads(), keeps_memory=False)
        self._weight = weight

    def __call__(self, values: Tensor) -> Tensor:
        return torch.from_numpy(self._graph.run(None, {"values": values.detach().numpy()})[0])

    @cached_property
    def transposed(self) -> _Rounded:
        """The step that carries gradients back."""
        outputs, inputs = self._weight.shape
        even = InputRange(np.zeros(outputs, np.float32), np.ones(outputs, np.float32))
        return _Rounded(self._weight.T, np.zeros(inputs, np.float32), even)


class _Through(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, step: _Rounded) -> Tensor:
        context.step = step
        return step(values)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.step.transposed(gradients[0]), None
