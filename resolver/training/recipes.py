"""The two ways to make a small model: from the public corpora, or by fine-tuning on a team's gold."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from torch import Tensor, nn

from resolver.analysis.analyser import analyse_texts
from resolver.analysis.inputs import Pieces
from resolver.analysis.model import SmallModel
from resolver.analysis.model_folder import Size, small_folder
from resolver.analysis.models import Models, load_models
from resolver.analysis.pretrained import FILES, Pretrained
from resolver.formats.support.document import AnnotatedText
from resolver.ranking.weights import load_weights, save_weights
from resolver.training.batches import ExamplePool, draw_batch
from resolver.training.corpora import read_corpora, write_ranker
from resolver.training.encoder import load_pretrained
from resolver.training.examples import collect_labels, fingerprint, to_example
from resolver.training.export import read_model, write_model
from resolver.training.loop import Run, Schedule, fit
from resolver.training.losses import batch_losses
from resolver.training.network import Network
from resolver.training.own_gold import decided_example, structure_example

_ENCODER = "intfloat/e5-small-v2"
_WORDS_PER_BATCH = {"gum-train": 480, "litbank-train": 400, "gap-train": 220}
_REBUILD_STEPS = 4600
_FINE_TUNING_PASSES, _FINE_TUNING_PACE = 8, 0.15
_DECIDED_WORDS, _STRUCTURE_WORDS = 700, 300
_ENCODER_RATE, _HEAD_RATE = 2e-4, 1e-3


def rebuild(corpora: Path, encoder: str | None, run: Run) -> None:
    """Train every head on `corpora`, a folder of gold JSONL, starting from a BERT model's name or folder."""
    training, development = read_corpora(corpora)
    examples = {name: [to_example(each) for each in records] for name, records in training.items()}
    encoder = encoder or _ENCODER
    base = Pretrained(Path(encoder if Path(encoder).is_dir() else snapshot_download(encoder, allow_patterns=[*FILES])))
    torch.manual_seed(0)
    network = Network(base.shape, collect_labels(each for group in examples.values() for each in group))
    load_pretrained(network.encoder, base)
    sources = [ExamplePool(group, _WORDS_PER_BATCH[name]) for name, group in examples.items()]
    train(network, base.folder, sources, run, _REBUILD_STEPS)
    write_ranker(development, Models(SmallModel(run.folder)), run)


def fine_tune(documents: Sequence[AnnotatedText], run: Run) -> Models:
    """Teach the small model in use the links that were decided in `documents`. Its ranker is kept as it is."""
    analyses = analyse_texts((document.text for document in documents), models=load_models(Size.SMALL))
    structures = [structure_example(each) for each in analyses]
    decided = [
        decided_example(document.text, document.annotation, structure)
        for document, structure in zip(documents, structures, strict=True)
    ]
    steps = max(20, _FINE_TUNING_PASSES * sum(len(each.forms) for each in decided) // _DECIDED_WORDS)
    sources = [ExamplePool(decided, _DECIDED_WORDS), ExamplePool(structures, _STRUCTURE_WORDS)]
    train(read_model(small_folder()), small_folder(), sources, run, steps, _FINE_TUNING_PACE)
    save_weights(load_weights(Size.SMALL), run.folder)
    return Models(SmallModel(run.folder))


def train(network: Network, start: Path, sources: list[ExamplePool], run: Run, steps: int, pace: float = 1.0) -> None:
    """Train `network`, which came from the folder `start`, and write it. `pace` scales the learning rates."""
    tokenizer = str(start / "tokenizer.json")
    pieces, words = Pieces(Tokenizer.from_file(tokenizer)), sum(source.words_per_batch for source in sources)

    def losses_at(step: int) -> dict[str, Tensor]:
        losses = batch_losses(network, pieces, draw_batch(sources, Random(step)))
        return {head: loss / words for head, loss in losses.items()}

    with run.on_device() as device:
        schedule = Schedule(_peak_rates(network.to(device), pace), run.steps or steps, 150, 0.6, 0.02)
        fit(network, losses_at, schedule, run, fingerprint(each for source in sources for each in source.examples))
    write_model(network, run.folder)
    Tokenizer.from_file(tokenizer).save(str(run.folder / "tokenizer.json"), pretty=False)


def _peak_rates(network: Network, pace: float) -> dict[float, list[nn.Parameter]]:
    """Lower layers learn more slowly than upper ones, and the new heads fastest."""
    layers = list(network.encoder.layers)
    rates = {
        parameter: _ENCODER_RATE * 0.92 ** (len(layers) - 1 - depth)
        for depth, layer in enumerate(layers)
        for parameter in layer.parameters()
    }
    for module in (network.encoder.positions, network.encoder.norm):
        rates |= dict.fromkeys(module.parameters(), min(rates.values()))
    groups: dict[float, list[nn.Parameter]] = {}
    for parameter in network.parameters():
        if parameter.requires_grad:
            groups.setdefault(rates.get(parameter, _HEAD_RATE) * pace, []).append(parameter)
    return groups
