import numpy as np
import pytest

from resolver.analysis.large.rounding import InputRange

torch = pytest.importorskip("torch", reason="Training needs the train extra.")


def test_a_rounded_step_gives_nearly_the_same_values_and_gradients():
    from resolver.training.large.frozen import Frozen

    torch.manual_seed(0)
    step, values, upstream = Frozen(torch.nn.Linear(96, 64)), torch.randn(30, 96), torch.randn(30, 64)
    values[:, 7] *= 100
    upstream *= torch.logspace(-8, 0, 30)[:, None]
    upstream[3] = 0

    def run():
        given = values.clone().requires_grad_()
        (result := step(given)).backward(upstream)
        return result.detach(), given.grad

    exact = run()
    step.round(InputRange(np.zeros(96, np.float32), values.abs().amax(0).numpy()))
    for wanted, found in zip(exact, run(), strict=True):
        assert not torch.equal(found, wanted)
        assert ((found - wanted).norm(dim=1) <= 0.05 * wanted.norm(dim=1)).all()
