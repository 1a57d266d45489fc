"""Write ONNX graphs whose linear steps run in 8-bit integers.

RoBERTa has a few huge features, which plain 8-bit arithmetic would let drown the others. So each matrix takes over
half of the range of its inputs (SmoothQuant: Xiao and others, 2023), and one whose input also differs hugely from
piece to piece gets a scale for each piece.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, numpy_helper

from resolver.analysis.inputs import Floats

RUNTIME = "com.microsoft"
_LARGEST_STEP = 63
"""Seven bits a weight: with eight, sums overflow on x86 processors that lack VNNI."""
_TINY = np.array(1e-20, np.float32)


class InputRange(NamedTuple):
    """The mean of each of a matrix's input features, and how far they reach from it."""

    mean: Floats
    reach: Floats


class Graph:
    """A graph that is being written. Its methods add nodes and return the name of their result."""

    def __init__(self, *inputs: onnx.ValueInfoProto) -> None:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        self._model = helper.make_model(helper.make_graph([], "encoder", inputs, []), opset_imports=versions)
        self._model.ir_version = 8

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        graph = self._model.graph
        result = f"{operator}{len(graph.node)}"
        names = [each if isinstance(each, str) else f"{result}.{place}" for place, each in enumerate(inputs)]
        for name, each in zip(names, inputs, strict=True):
            if not isinstance(each, str):
                graph.initializer.append(numpy_helper.from_array(each, name))
        graph.node.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def split(self, values: str, count: int) -> list[str]:
        parts = [f"{values}.part{number}" for number in range(count)]
        self._model.graph.node.append(helper.make_node("Split", [values], parts, axis=-1))
        return parts

    def linear(self, values: str, weight: Floats, bias: Floats, inputs: InputRange, *, by_piece: bool) -> str:
        reach = inputs.reach
        smoothing = np.sqrt((reach + reach.mean() / 100 + 1e-6) / (np.sqrt(np.square(weight).mean(0)) + 1e-6))
        matrix = (weight * smoothing).T
        scales = np.abs(matrix).max(0) / _LARGEST_STEP + 1e-12
        steps = np.round(matrix / scales)
        # What rounding does to the average input is put right in the bias.
        bias = bias + (inputs.mean / smoothing) @ (matrix - steps * scales)
        values, rounded = self.add("Mul", values, 1 / smoothing), (steps.astype(np.int8), scales)
        if not by_piece:
            return self.add("DynamicQuantizeMatMul", values, *rounded, "", bias, domain=RUNTIME)
        largest = self.add("Add", self.add("ReduceMax", self.add("Abs", values), axes=[-1]), _TINY)
        product = self.add("DynamicQuantizeMatMul", self.add("Div", values, largest), *rounded, domain=RUNTIME)
        return self.add("Add", self.add("Mul", product, largest), bias)

    def ending_in(self, result: str) -> onnx.ModelProto:
        self._model.graph.output.append(helper.make_tensor_value_info(result, onnx.TensorProto.FLOAT, None))
        return self._model
