"""Keep the frozen layers' output on disk, so that only the first pass over a text pays for them."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from resolver.analysis.large.windows import TextWindow
from resolver.training.large.network import LowerLayers


class FrozenStates:
    """A file for each window, named by its pieces, so a run that is resumed with other texts finds nothing stale."""

    def __init__(self, lower: LowerLayers, folder: Path) -> None:
        self._lower, self._folder = lower, folder
        folder.mkdir(parents=True, exist_ok=True)

    def of(self, windows: Sequence[TextWindow]) -> Tensor:
        """Return the states of `windows`, laid end to end."""
        paths = [self._folder / hashlib.sha256(window.pieces.tobytes()).hexdigest()[:32] for window in windows]
        if missing := {path: window.pieces for path, window in zip(paths, windows, strict=True) if not path.exists()}:
            lengths = [len(pieces) for pieces in missing.values()]
            with torch.no_grad():
                states = self._lower(torch.as_tensor(np.concatenate(list(missing.values()))), lengths)
            for path, own in zip(missing, states.split(lengths), strict=True):
                save_file({"states": own.to(torch.bfloat16).contiguous()}, draft := path.with_suffix(".part"))
                draft.replace(path)
        return torch.cat([load_file(path)["states"] for path in paths]).to(torch.get_default_device())
