"""The two ways to make a large model: from the public corpora, or by fine-tuning on a team's gold."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from resolver.analysis.analyser import analyse_texts
from resolver.analysis.large.base import checked_folder, fetch_base, in_lines
from resolver.analysis.large.install import base_of, prepare
from resolver.analysis.large.model import LargeModel
from resolver.analysis.model import load_small
from resolver.analysis.model_folder import Size, large_folder, ranker_folder
from resolver.analysis.models import Models, load_models
from resolver.analysis.pretrained import Pretrained
from resolver.formats.support.document import AnnotatedText
from resolver.ranking.weights import load_weights, save_weights
from resolver.training.corpora import read_corpora, write_ranker
from resolver.training.examples import Example, to_example
from resolver.training.large.adapting import Trainer
from resolver.training.large.export import read_adapter, write_adapter
from resolver.training.large.lessons import as_analysed, plan_batches
from resolver.training.large.network import LinkNetwork
from resolver.training.loop import Run, precision
from resolver.training.own_gold import decided_example, structure_example

_REBUILD_PASSES = 3
_FINE_TUNING_PASSES, _FINE_TUNING_PACE = 4, 0.25


def rebuild(corpora: Path, encoder: str | None, run: Run) -> None:
    """Train the adapter on `corpora`, a folder of gold JSONL. `encoder` is a folder with the base's files."""
    training, development = read_corpora(corpora)
    base = _base(encoder, run)
    records = [record for each in training.values() for record in each]
    run.report(f"Finding the mentions of {len(records):,} texts with the small model.")
    analyses = analyse_texts((record["text"] for record in records), models=load_models(Size.SMALL))
    examples = [as_analysed(to_example(record), analysis) for record, analysis in zip(records, analyses, strict=True)]
    write_ranker(development, _adapt(base, plan_batches(examples, _REBUILD_PASSES), run), run)


def fine_tune(documents: Sequence[AnnotatedText], encoder: str | None, run: Run) -> Models:
    """Teach the large model in use the links that were decided in `documents`. Its ranker is kept as it is."""
    base = _base(encoder, run)
    analyses = analyse_texts((document.text for document in documents), models=load_models(Size.SMALL))
    examples = [
        decided_example(document.text, document.annotation, structure_example(analysis))
        for document, analysis in zip(documents, analyses, strict=True)
    ]
    models = _adapt(base, plan_batches(examples, _FINE_TUNING_PASSES), run, start=ranker_folder(Size.LARGE))
    save_weights(load_weights(Size.LARGE), run.folder)
    return models


def _base(encoder: str | None, run: Run) -> Pretrained:
    """Return the base from the folder that is named, else from where it was installed from, else from the hub."""
    progress = in_lines(run.report)
    if encoder:
        return Pretrained(checked_folder(Path(encoder), progress))
    if (installed := large_folder()) and base_of(installed).is_dir():
        return Pretrained(checked_folder(base_of(installed), progress))
    return Pretrained(fetch_base(progress))


def _adapt(base: Pretrained, batches: list[list[Example]], run: Run, start: Path | None = None) -> Models:
    """Train a new adapter, or the one in `start`, and make a model of it."""
    torch.manual_seed(0)
    with run.on_device():
        network = LinkNetwork(base, load_small().labels, precision())
        trainer = Trainer(network, base, run)
        if start:
            read_adapter(network, start)
        input_ranges = trainer.measure_inputs(batches)
        if not start:
            trainer.standardise(batches)
        trainer.train(batches, _FINE_TUNING_PACE if start else 1.0)
        write_adapter(network, input_ranges, run.folder)
    del trainer, network
    shutil.rmtree(run.cache)
    prepare(base, run.folder, in_lines(run.report))
    return Models(load_small(), LargeModel(run.folder))
