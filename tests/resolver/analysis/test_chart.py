import numpy as np
from nltk import Tree

from resolver.analysis.chart import Chart
from resolver.analysis.inputs import spans_within

NAMES = ["", "S", "NP", "VP", "S+VP"]


def parse(words, scored):
    first, last = spans_within([(0, len(words))])
    found = [scored.get(span, ("S", 0.0)) for span in zip(first.tolist(), last.tolist(), strict=True)]
    chances = np.array([chance for _, chance in found], np.float32)
    chart = Chart(first, last, chances, np.array([NAMES.index(label) for label, _ in found]), NAMES)
    return chart.tree([Tree("W", [word]) for word in words], 0, len(words)).pformat(margin=999)


def test_of_two_crossing_phrases_the_likelier_is_kept():
    tree = parse("abc", {(0, 1): ("NP", 0.6), (1, 2): ("VP", 0.9), (0, 0): ("NP", 0.9)})
    assert tree == "(S (NP (W a)) (VP (W b) (W c)))"


def test_unlikely_spans_leave_the_tree_flat():
    assert parse("abc", {(0, 1): ("NP", 0.1)}) == "(S (W a) (W b) (W c))"


def test_stacked_labels_become_nested_nodes():
    assert parse("a", {(0, 0): ("S+VP", 0.9)}) == "(S (VP (W a)))"
