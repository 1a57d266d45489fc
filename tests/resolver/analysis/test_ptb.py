import pytest

from resolver.analysis.ptb import LONGEST_SENTENCE, TreeError, read_trees


def test_the_text_is_the_leaves_joined_by_spaces():
    analysis = read_trees("(ROOT (S (NP (NNP Zoë))\r\n (VP (VBD left))))\n\n( (S (NP (PRP She)) (VP (VBD ran))) )")
    assert analysis.text == "Zoë left She ran"
    assert [sentence.words for sentence in analysis.sentences] == [[(0, 3), (4, 8)], [(9, 12), (13, 16)]]
    assert [(sentence.tree.label(), sentence.tree[0].label()) for sentence in analysis.sentences] == [("ROOT", "S")] * 2


def test_traces_and_the_phrases_over_them_are_dropped():
    analysis = read_trees("(S (NP-SBJ-1 (PRP We)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to)))))")
    assert analysis.text == "We tried to"
    assert str(analysis.sentences[0].tree[0][1][1]) == "(S (VP (TO to)))"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("no trees here", "line 1: there is no bracketed tree"),
        ("(S (NN a))\n(S (NN b)", "line 2: the tree that starts here is never closed"),
        ("(S (NN a))\n\n)", "line 3: this closing bracket"),
        ("(S (NP the man))", "line 1: each word needs a tag"),
        ("(S " * 5000 + "(NN a)" + ")" * 5000, "nested too deeply"),
        ("(S " + "(NN a)" * (LONGEST_SENTENCE + 1) + ")", "more than 2,000 words"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(TreeError, match=message):
        read_trees(text)


def test_real_trees_are_read(corpora):
    analysis = read_trees((corpora / "gum/const/GUM_bio_byron.ptb").read_text("utf-8"))
    for sentence in analysis.sentences:
        assert [analysis.text[start:end] for start, end in sentence.words] == sentence.tree.leaves()
