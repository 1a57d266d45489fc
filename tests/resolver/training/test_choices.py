from random import Random

import pytest

from resolver.training.choices import Choice, fit_choices


def corpus(seed, habit):
    """Choices in which `sign` is right nine times in ten, and `habit` tells the answer with the given sign."""
    random = Random(seed)
    answers = [random.random() < 0.5 for _ in range(1000)]

    def hint(answer, chance):
        return 1.0 if answer == (random.random() < chance) else -1.0

    return [
        Choice(
            [{"sign": hint(each, 0.9), "habit": habit * hint(each, 0.8), "noise": random.random()}, {}],
            [each, not each],
        )
        for each in answers
    ]


def test_a_weight_leaves_its_prior_only_as_far_as_the_choices_insist():
    corpora = {"novels": corpus(0, habit=1), "news": corpus(1, habit=0), "speech": corpus(2, habit=0)}
    free, held = (fit_choices(corpora, {"rule": -5.0, "sign": 1.0}, pull) for pull in (1.0, 1e6))
    assert (free["rule"], free["sign"]) == (-5.0, pytest.approx(2.2, abs=0.2))
    assert free["noise"] == pytest.approx(0, abs=0.3)
    assert held["sign"] == pytest.approx(1.0, abs=0.01)


def test_a_large_corpus_counts_no_more_than_a_small_one():
    always, never = ([Choice([{"bias": 1.0}, {}], [each, not each])] for each in (True, False))
    assert fit_choices({"large": always * 900, "small": never * 100}, {"bias": 0.0}, pull=1.0) == {"bias": 0.0}
