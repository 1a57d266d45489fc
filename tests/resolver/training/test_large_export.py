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
    from resolver.training.large.adapting import input_ranges, standardise
    from resolver.training.large.export import read_adapter, write_adapter
    from resolver.training.large.network import LinkNetwork
    from resolver.training.loop import precision

    base = Pretrained(write_encoder(tmp_path / "base", "roberta", width=64, layers=4))
    words = split_words("Ann met Beth. She waved, and it rained on them.")
    sample = [Example(words.forms, words.gaps, Coverage.DECIDED, [])]
    network = LinkNetwork(base, load_small().labels, precision())
    for adapter in network.adapters.values():
        torch.nn.init.normal_(adapter.up, std=0.1)
    standardise(network, sample)
    write_adapter(network, input_ranges(network, sample), tmp_path)
    prepare(base, tmp_path, lambda *_: None)

    model = LargeModel(tmp_path)
    (window,) = model.pieces.windows(words.forms, words.gaps)
    read_adapter(exact := LinkNetwork(base, network.labels, torch.float32).eval(), tmp_path)
    expected = exact(sample).detach()
    assert expected.std(0).mean() == pytest.approx(1, abs=0.05)
    assert np.abs(model.encode(window) - expected.numpy()).mean() < 0.1


def test_attention_over_padded_windows_is_that_over_each_alone():
    from resolver.training.encoder import Attention

    attention, lengths = Attention(heads=2), [5, 16, 1, 17]
    packed = torch.randn(sum(lengths), 3 * 8, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(attention.all_at_once(packed, lengths), attention(packed, lengths), atol=1e-5)
