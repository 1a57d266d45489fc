"""Lay the windows of a batch end to end, as both encoders read them in training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from resolver.analysis.inputs import EncoderWindow
from resolver.analysis.large.windows import TextWindow


class Row(NamedTuple):
    pieces: Tensor
    positions: Tensor
    """Of each piece in its own window."""
    lengths: list[int]
    first: Tensor
    last: Tensor
    """The pieces of each word."""


def end_to_end(windows: Sequence[EncoderWindow | TextWindow]) -> Row:
    lengths = [len(window.pieces) for window in windows]
    offsets = np.repeat(np.cumsum([0, *lengths[:-1]]), [len(window.first) for window in windows])
    return Row(
        torch.as_tensor(np.concatenate([window.pieces for window in windows])),
        torch.as_tensor(np.concatenate([np.arange(length) for length in lengths])),
        lengths,
        torch.as_tensor(np.concatenate([window.first for window in windows]) + offsets),
        torch.as_tensor(np.concatenate([window.last for window in windows]) + offsets),
    )
