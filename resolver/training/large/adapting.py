"""Train the adapter and the link heads on top of a frozen base."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from resolver.analysis.large.rounding import InputRange
from resolver.training.examples import Example, fingerprint
from resolver.training.large.lessons import WORDS_PER_BATCH
from resolver.training.large.network import LinkNetwork
from resolver.training.loop import Run, Schedule, fit, lower_precision, precision
from resolver.training.losses import mention_losses

_ADAPTER_RATE, _HEAD_RATE, _WEIGHT_DECAY = 3e-4, 6e-4, 0.05


def standardise(network: LinkNetwork, sample: Sequence[Example]) -> None:
    """Measure each feature's mean and spread, before anything is learned."""
    words = _read(network, sample)
    network.centre, network.spread = words.mean(0), words.std(0) + 1e-3


def input_ranges(network: LinkNetwork, sample: Sequence[Example]) -> dict[str, InputRange]:
    """Return what rounding each matrix to 8 bits needs to know."""
    ranges = {}

    def measure(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        mean = inputs[0].float().mean(0)
        ranges[name] = InputRange(mean.cpu().numpy(), (inputs[0] - mean).abs().amax(0).cpu().numpy())

    with ExitStack() as hooks:
        for name, adapter in network.adapters.items():
            hooks.enter_context(adapter.register_forward_pre_hook(partial(measure, name)))
        _read(network, sample)
    return ranges


def quicken(network: LinkNetwork, sample: Sequence[Example]) -> None:
    """On a CPU without bfloat16, compute the base in 8-bit integers."""
    if precision() is torch.float32 and torch.get_default_device().type == "cpu":
        for name, inputs in input_ranges(network, sample).items():
            network.adapters[name].frozen.round(inputs)


def train(network: LinkNetwork, batches: Sequence[list[Example]], run: Run, pace: float) -> None:
    """`pace` scales the learning rates."""
    rates: dict[float, list[nn.Parameter]] = defaultdict(list)
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            rates[pace * (_ADAPTER_RATE if name.startswith("layers.") else _HEAD_RATE)].append(parameter)
    schedule = Schedule(rates, run.steps or len(batches), 150, 0.95, _WEIGHT_DECAY)
    lessons = fingerprint(example for batch in batches for example in batch)
    fit(network, lambda step: _losses(network, batches[(step - 1) % len(batches)]), schedule, run, lessons)


def _read(network: LinkNetwork, sample: Sequence[Example]) -> Tensor:
    with torch.no_grad(), lower_precision():
        return network.eval()(sample)


def _losses(network: LinkNetwork, batch: list[Example]) -> dict[str, Tensor]:
    losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
    for example, words in zip(batch, network(batch).split([len(each.forms) for each in batch]), strict=True):
        sentence_of = np.cumsum(example.starts or [False] * len(words))
        for head, loss in mention_losses(network, example, words, example.mentions, sentence_of).items():
            losses[head] = losses[head] + loss / WORDS_PER_BATCH
    return losses
