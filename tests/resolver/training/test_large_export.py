import numpy as np
import pytest

from resolver.analysis.large.install import prepare
from resolver.analysis.large.model import LargeModel
from resolver.analysis.model import load_small
from resolver.analysis.pretrained import Pretrained
from resolver.analysis.words import split_words
from resolver.training.examples import Coverage, Example
from tests.resolver.analysis.large.tiny_models import write_encoder

torch = pytest.importorskip("torch", reason="Training needs the train extra.")


def test_the_graph_that_is_installed_computes_what_was_trained(tmp_path):
    from resolver.training.large.adapting import Trainer
    from resolver.training.large.export import read_adapter, write_adapter
    from resolver.training.large.network import LinkNetwork, LowerLayers
    from resolver.training.loop import Run, precision

    base = Pretrained(write_encoder(tmp_path / "base", "roberta", width=64, layers=6))
    words = split_words("Ann met Beth. She waved, and it rained on them.")
    batches = [[Example(words.forms, words.gaps, Coverage.DECIDED, [])]]
    network = LinkNetwork(base, load_small().labels, precision())
    for name, parameter in network.named_parameters():
        if name.endswith(".up"):
            torch.nn.init.normal_(parameter, std=0.2)
    trainer = Trainer(network, base, Run(tmp_path, print))
    trainer.standardise(batches)
    write_adapter(network, trainer.measure_inputs(batches), tmp_path)
    prepare(base, tmp_path, lambda *_: None)

    model = LargeModel(tmp_path)
    (window,) = model.pieces.windows(words.forms, words.gaps)
    read_adapter(exact := LinkNetwork(base, network.labels, torch.float32).eval(), tmp_path)
    pieces, first, last = map(torch.tensor, (window.pieces, window.first, window.last))
    expected = exact(LowerLayers(base, torch.float32)(pieces, [len(pieces)]), [len(pieces)], first, last).detach()
    assert expected.std(0).mean() == pytest.approx(1, abs=0.05)
    assert np.abs(model.encode(window) - expected.numpy()).mean() < 0.1
