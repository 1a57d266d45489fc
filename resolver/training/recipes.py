"""The two ways to make a model: from the public corpora, or by fine-tuning on a team's gold."""

import json
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer

from resolver.analysis.analyser import analyse_texts
from resolver.analysis.inputs import Pieces
from resolver.analysis.model import Model
from resolver.formats.document import AnnotatedText
from resolver.model_folder import model_folder
from resolver.training.batches import Source
from resolver.training.encoder import load_pretrained, read_shape
from resolver.training.examples import Example, collect_labels, read_records, to_example, unlabelled_example
from resolver.training.export import read_model, write_model
from resolver.training.loop import fit
from resolver.training.network import Network
from resolver.training.own_gold import decided_example, structure_example
from resolver.training.ranker import fit_ranker
from resolver.training.teacher import Teacher

_HELD_OUT = ("litbank-dev", "gum-dev", "gap-dev", "gicoref-dev")
_FINE_TUNING_PASSES, _FINE_TUNING_PACE = 8, 0.15
_DECIDED_WORDS, _STRUCTURE_WORDS = 700, 300
_UNLABELLED_WORDS = 850
_TEACHER_FROZEN_SHARE = 1 / 3


@dataclass(frozen=True)
class Stage:
    """A stretch of training with a checkpoint of its own."""

    name: str
    steps: int
    pace: float
    words_per_batch: dict[str, int] = field(default_factory=dict)
    """By corpus."""

    def sources(self, examples: dict[str, list[Example]]) -> list[Source]:
        return [Source(examples[name], words) for name, words in self.words_per_batch.items()]


_GOLD = Stage("gold", 4600, 1.0, {"gum-train": 480, "litbank-train": 400, "gap-train": 220})
_TEACHER = Stage("teacher", 1400, 0.45, {"gum-train": 380, "litbank-train": 480, "gap-train": 260})
_TAUGHT = Stage("taught", 2200, 0.7, {"gum-train": 180, "litbank-train": 110, "gap-train": 70})


@dataclass(frozen=True)
class Run:
    """Where a model and its checkpoints go, and how training tells of its progress."""

    folder: Path
    report: Callable[[str], None]
    steps: int | None = None
    device: str | None = None

    def train(
        self, stage: Stage, network: Network, start: Path, sources: list[Source], teacher: Teacher | None = None
    ) -> None:
        """Train a network that came from the folder `start`."""
        self.folder.mkdir(parents=True, exist_ok=True)
        device = self.device or ("cuda" if torch.cuda.is_available() else "cpu")
        steps, checkpoint = self.steps or stage.steps, self.folder / f"{stage.name}.pt"
        self.report(f"Training on the {device}, stage “{stage.name}”: {steps} steps.")
        with torch.device(device):
            network, pieces = network.to(device), Pieces(_tokenizer(start))
            fit(network, pieces, sources, steps, checkpoint, self.report, stage.pace, teacher)

    def write(self, network: Network, start: Path) -> None:
        write_model(network, self.folder)
        _tokenizer(start).save(str(self.folder / "tokenizer.json"), pretty=False)


def rebuild(corpora: Path, unlabelled: Path | None, encoder: str, teacher: str, run: Run) -> None:
    """Train every head on `corpora`, a folder of gold JSONL, and then under a teacher on `unlabelled`, if given."""
    gold = {name: list(map(to_example, read_records(corpora / f"{name}.jsonl"))) for name in _GOLD.words_per_batch}
    held_out = [record for name in _HELD_OUT for record in read_records(corpora / f"{name}.jsonl")]
    texts = _unlabelled_sources(unlabelled) if unlabelled else []
    network, start = _pretrained(encoder, gold)
    run.train(_GOLD, network, start, _GOLD.sources(gold))
    if texts:
        run.train(_TAUGHT, network, start, _TAUGHT.sources(gold), _teacher(teacher, gold, texts, run))
    run.write(network, start)
    run.report("Fitting the ranker.")
    analyses = list(analyse_texts((record["text"] for record in held_out), model=Model(run.folder)))
    weights = fit_ranker(held_out, analyses)
    content = json.dumps({"ranking": weights.ranking, "confidence": weights.confidence}, indent=1, sort_keys=True)
    (run.folder / "ranker.json").write_text(content + "\n", encoding="utf-8")


def _pretrained(name: str, gold: dict[str, list[Example]]) -> tuple[Network, Path]:
    """Return a network with new heads on the encoder of that name or in that folder, and the encoder's folder."""
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    folder = Path(name if Path(name).is_dir() else snapshot_download(name, allow_patterns=files))
    torch.manual_seed(0)
    network = Network(read_shape(folder), collect_labels(each for group in gold.values() for each in group))
    load_pretrained(network.encoder, folder)
    return network, folder


def _tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / "tokenizer.json"))


def _teacher(name: str, gold: dict[str, list[Example]], texts: list[Source], run: Run) -> Teacher:
    """It teaches no trees, so it learns none."""
    network, start = _pretrained(name, gold)
    network.encoder.freeze_below(int(network.shape.layers * _TEACHER_FROZEN_SHARE))
    treeless = {corpus: [replace(each, phrases={}) for each in group] for corpus, group in gold.items()}
    run.train(_TEACHER, network, start, _TEACHER.sources(treeless))
    return Teacher(network.requires_grad_(False), Pieces(_tokenizer(start)), texts)


def _unlabelled_sources(path: Path) -> list[Source]:
    """Each kind of text gets a share by the root of its size, so that the largest does not drown the others."""
    kinds = defaultdict(list)
    for record in read_records(path):
        kinds[record.get("source")].append(unlabelled_example(record["text"]))
    shares = {kind: sum(len(each.forms) for each in group) ** 0.5 for kind, group in kinds.items()}
    total = sum(shares.values())
    return [Source(kinds[kind], round(_UNLABELLED_WORDS * share / total)) for kind, share in shares.items() if share]


def fine_tune(documents: Sequence[AnnotatedText], run: Run) -> None:
    """Teach the model in use the links that were decided in `documents`. Its ranker is kept as it is."""
    start = model_folder()
    structures = [structure_example(each) for each in analyse_texts(document.text for document in documents)]
    decided = [
        decided_example(document.text, document.annotation, structure)
        for document, structure in zip(documents, structures, strict=True)
    ]
    steps = max(20, _FINE_TUNING_PASSES * sum(len(each.forms) for each in decided) // _DECIDED_WORDS)
    sources = [Source(decided, _DECIDED_WORDS), Source(structures, _STRUCTURE_WORDS)]
    network = read_model(start)
    run.train(Stage("own-gold", steps, _FINE_TUNING_PACE), network, start, sources)
    run.write(network, start)
    shutil.copyfile(start / "ranker.json", run.folder / "ranker.json")
