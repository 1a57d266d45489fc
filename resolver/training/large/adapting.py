"""Train the adapter and the link heads on top of a frozen base."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from resolver.analysis.large.rounding import InputRange
from resolver.analysis.large.windows import TextPieces, TextWindow
from resolver.analysis.pretrained import Pretrained
from resolver.training.examples import Example, fingerprint
from resolver.training.large.cache import FrozenStates
from resolver.training.large.frozen import Frozen
from resolver.training.large.lessons import WORDS_PER_BATCH
from resolver.training.large.network import LinkNetwork, LowerLayers
from resolver.training.loop import Run, Schedule, fit, lower_precision, precision
from resolver.training.losses import mention_losses

_RATE, _WEIGHT_DECAY = 6e-4, 0.05
_SAMPLE_BATCHES = 6


class Trainer:
    def __init__(self, network: LinkNetwork, base: Pretrained, run: Run) -> None:
        self._network, self._run = network, run
        self._pieces = TextPieces(Tokenizer.from_file(str(base.folder / "tokenizer.json")))
        self._lower = LowerLayers(base, precision())
        self._frozen = FrozenStates(self._lower, run.cache)

    def standardise(self, batches: Sequence[list[Example]]) -> None:
        """Measure each feature's mean and spread, before anything is learned."""
        self._network.eval()
        with torch.no_grad(), lower_precision():
            words = torch.cat([self._words(batch) for batch in batches[:_SAMPLE_BATCHES]])
        self._network.centre, self._network.spread = words.mean(0), words.std(0) + 1e-3

    def train(self, batches: Sequence[list[Example]], pace: float = 1.0) -> None:
        learned = [parameter for parameter in self._network.parameters() if parameter.requires_grad]
        schedule = Schedule({_RATE * pace: learned}, self._run.steps or len(batches), 60, 0.97, _WEIGHT_DECAY)
        lessons = fingerprint(example for batch in batches for example in batch)
        fit(self._network, lambda step: self._losses(batches[(step - 1) % len(batches)]), schedule, self._run, lessons)

    def measure_inputs(self, batches: Sequence[list[Example]]) -> dict[str, InputRange]:
        """Return what rounding each matrix to 8 bits needs. A CPU without bfloat16 trains with them so rounded."""
        windows = self._windows([example for batch in batches[:_SAMPLE_BATCHES] for example in batch])
        lengths = [len(window.pieces) for window in windows]
        steps = {
            f"layers.{number}.{name.removesuffix('.frozen')}": step
            for number, layer in [*self._lower.layers.items(), *self._network.layers.items()]
            for name, step in layer.named_modules()
            if isinstance(step, Frozen)
        }
        ranges = {}

        def measure(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
            mean = inputs[0].float().mean(0)
            reach = (inputs[0] - mean).abs().amax(0)
            # Halved as the adapter's file has them, so that training and installing round the base alike.
            ranges[name] = InputRange(*(each.half().float().cpu().numpy() for each in (mean, reach)))

        with torch.no_grad(), lower_precision(), ExitStack() as hooks:
            for name, step in steps.items():
                hooks.enter_context(step.register_forward_pre_hook(partial(measure, name)))
            states = self._lower(torch.as_tensor(np.concatenate([window.pieces for window in windows])), lengths)
            for layer in self._network.eval().layers.values():
                states = layer(states, lengths)
        if precision() is torch.float32 and torch.get_default_device().type == "cpu":
            for name, step in steps.items():
                step.round(ranges[name])
        return ranges

    def _windows(self, examples: list[Example]) -> list[TextWindow]:
        return [window for example in examples for window in self._pieces.windows(example.forms, example.gaps)]

    def _words(self, batch: list[Example]) -> Tensor:
        windows = self._windows(batch)
        lengths = [len(window.pieces) for window in windows]
        offsets = np.repeat(np.cumsum([0, *lengths[:-1]]), [len(window.first) for window in windows])
        first = torch.as_tensor(np.concatenate([window.first for window in windows]) + offsets)
        last = torch.as_tensor(np.concatenate([window.last for window in windows]) + offsets)
        words: Tensor = self._network(self._frozen.of(windows).to(precision()), lengths, first, last)
        return words

    def _losses(self, batch: list[Example]) -> dict[str, Tensor]:
        losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
        for example, words in zip(batch, self._words(batch).split([len(each.forms) for each in batch]), strict=True):
            sentence_of = np.cumsum(example.starts or [False] * len(words))
            for head, loss in mention_losses(self._network, example, words, example.mentions, sentence_of).items():
                losses[head] = losses[head] + loss / WORDS_PER_BATCH
        return losses
