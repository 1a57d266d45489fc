"""Write the part of the large model that ships, and read it back for fine-tuning."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from resolver.analysis.large.rounding import InputRange
from resolver.analysis.model_folder import ADAPTER
from resolver.training.export import read_link_heads, write_link_heads
from resolver.training.large.network import SCALE, Adapted, LinkNetwork


def write_adapter(network: LinkNetwork, input_ranges: dict[str, InputRange], folder: Path) -> None:
    write_link_heads(network, len(network.centre), folder)
    weights: dict[str, Tensor] = {}
    for name, inputs in input_ranges.items():
        weights |= {f"{name}.mean": torch.from_numpy(inputs.mean), f"{name}.reach": torch.from_numpy(inputs.reach)}
    for name, module in _adapted(network).items():
        weights |= {f"{name}.down": module.down, f"{name}.up": module.up * SCALE}
    weights = {name: values.half() for name, values in weights.items()}
    weights |= {"centre": network.centre, "spread": network.spread}
    save_file({name: values.detach().cpu() for name, values in weights.items()}, folder / ADAPTER)


def read_adapter(network: LinkNetwork, folder: Path) -> None:
    read_link_heads(network, folder)
    weights = load_file(folder / ADAPTER)
    with torch.no_grad():
        network.centre.copy_(weights["centre"])
        network.spread.copy_(weights["spread"])
        for name, module in _adapted(network).items():
            module.down.copy_(weights[f"{name}.down"])
            module.up.copy_(weights[f"{name}.up"].float() / SCALE)


def _adapted(network: LinkNetwork) -> dict[str, Adapted]:
    return {name: module for name, module in network.named_modules() if isinstance(module, Adapted)}
