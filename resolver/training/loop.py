"""The optimisation loop, with a checkpoint that a later run resumes from."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

_REPORT_EVERY, _SAVE_EVERY = 50, 100


@dataclass(frozen=True)
class Run:
    """Where a model and its checkpoint go, and how training tells of its progress."""

    folder: Path
    report: Callable[[str], None]
    steps: int | None = None
    device: str | None = None

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint.pt"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    def on_device(self) -> torch.device:
        """Return the device, to be entered with `with` so that new tensors are made on it."""
        return torch.device(self.device or ("cuda" if torch.cuda.is_available() else "cpu"))


@dataclass(frozen=True)
class Schedule:
    """Each rate climbs to its peak, stays there, and falls to nothing over the last `decay_share` of the steps."""

    peak_rates: dict[float, list[nn.Parameter]]
    steps: int
    warm_up: int
    decay_share: float
    weight_decay: float

    def share(self, step: int) -> float:
        climbing = step / min(self.warm_up, 0.1 * self.steps)
        return min(1.0, climbing, (self.steps + 1 - step) / (self.decay_share * self.steps))


def fit(
    network: nn.Module, losses_at: Callable[[int], dict[str, Tensor]], schedule: Schedule, run: Run, lessons: str
) -> None:
    """Train until the schedule's steps are done, counting those in a checkpoint with the same `lessons` fingerprint."""
    groups = [{"params": parameters, "peak": rate} for rate, parameters in schedule.peak_rates.items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
    done, steps = 0, schedule.steps
    run.folder.mkdir(parents=True, exist_ok=True)
    run.report(f"Training on the {torch.get_default_device().type} for {steps} steps.")
    saved = torch.load(run.checkpoint, map_location=torch.get_default_device()) if run.checkpoint.exists() else {}
    if saved and (saved.get("lessons") != lessons or saved["network"].keys() != network.state_dict().keys()):
        run.report("The checkpoint is from other data, so training starts afresh.")
    elif saved:
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
        run.report(f"Resuming after step {done}.")
    del saved
    network.train()
    totals: Counter[str] = Counter()
    began = time.monotonic()
    for step in range(done + 1, steps + 1):
        torch.manual_seed(step)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * schedule.share(step)
        with lower_precision():
            losses = losses_at(step)
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        totals.update({head: loss.item() / _REPORT_EVERY for head, loss in losses.items()})
        if step % _REPORT_EVERY == 0:
            minutes = (time.monotonic() - began) / (step - done) * (steps - step) / 60
            figures = ", ".join(f"{head} {loss:.3f}" for head, loss in sorted(totals.items()))
            run.report(f"Step {step} of {steps}, {minutes:.0f} min left. Losses: {figures}")
            totals.clear()
        if step % _SAVE_EVERY == 0 or step == steps:
            draft = run.checkpoint.with_suffix(".part")
            states = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({**states, "step": step, "lessons": lessons}, draft)
            draft.replace(run.checkpoint)
    network.eval()


def precision() -> torch.dtype:
    """Return bfloat16 where the device computes with it, which is four times as quick, and else 32-bit floats."""
    if torch.get_default_device().type == "cuda":
        has_bfloat16 = torch.cuda.is_bf16_supported()
    else:
        has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if has_bfloat16 else torch.float32


def lower_precision() -> torch.autocast:
    return torch.autocast(torch.get_default_device().type, torch.bfloat16, enabled=precision() is torch.bfloat16)
