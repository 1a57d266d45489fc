"""The trained models, as ONNX Runtime runs them."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import onnxruntime
from tokenizers import Tokenizer

from resolver.analysis.inputs import EncoderWindow, Floats, Ints, Pieces
from resolver.analysis.labels import Labels
from resolver.analysis.model_folder import small_folder, version_of


def open_graph(graph: Path | bytes, threads: int = 1, *, keeps_memory: bool = True) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = keeps_memory
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(
        graph,
        options,
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # The fused step is ten times slower than its parts.
        enable_fallback=False,  # It would only try the CPU again, and say so on standard output.
    )


class LinkModel:
    """What both models can do. Each call runs on one core and lets go of the interpreter lock."""

    graph_names: tuple[str, ...] = ("encoder", "mentions", "links")

    def __init__(self, folder: Path) -> None:
        self.version = version_of(folder)
        self.tokenizer = Tokenizer.from_file(os.fspath(folder / "tokenizer.json"))
        self._graphs = {name: open_graph(folder / f"{name}.onnx") for name in self.graph_names}

    def read_mentions(self, words: Floats, first: Ints, last: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Return each mention's vectors as anaphor and as antecedent, its score for having none, and its types."""
        return self._run("mentions", words=words, first=first, last=last)

    def score_links(self, anaphors: Floats, candidates: Floats, place: Ints, relation: Ints) -> Floats:
        scores: Floats = self._run("links", anaphors=anaphors, candidates=candidates, place=place, relation=relation)[0]
        return scores

    def _run(self, graph: str, **inputs: Floats | Ints) -> tuple[Any, ...]:
        return tuple(self._graphs[graph].run(None, inputs))


class SmallModel(LinkModel):
    """It also finds sentences, tags, phrases and mentions."""

    graph_names = (*LinkModel.graph_names, "spans")

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.labels = Labels(**json.loads((folder / "model.json").read_text(encoding="utf-8"))["labels"])
        self.pieces = Pieces(self.tokenizer)

    def encode(self, window: EncoderWindow) -> tuple[Floats, Ints, Floats]:
        """Return each word's vector, its tag, and the log odds that it starts a sentence."""
        return self._run("encoder", pieces=window.pieces, looks=window.looks, first=window.first, last=window.last)

    def score_spans(self, words: Floats, first: Ints, last: Ints) -> tuple[Floats, Ints, Floats]:
        """Return each span's chance of being a phrase, its best label, and its two chances of being a mention."""
        return self._run("spans", words=words, first=first, last=last)


def load_small() -> SmallModel:
    return _load(small_folder())


@cache
def _load(folder: Path) -> SmallModel:
    return SmallModel(folder)
