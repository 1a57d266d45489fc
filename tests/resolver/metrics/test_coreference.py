import json
from dataclasses import astuple
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from resolver.metrics.coreference import score_chains


def chains(*entities):
    return [[(ord(letter), ord(letter) + 1) for letter in entity] for entity in entities]


def score(*arguments):
    out, err = StringIO(), StringIO()
    call_command("score", *map(str, arguments), "--json", stdout=out, stderr=err)
    return json.loads(out.getvalue()), err.getvalue()


@pytest.fixture
def jsonl(tmp_path):
    def write(name, *documents):
        records = ({"id": title, "text": text, "chains": chains} for title, text, chains in documents)
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return write


ANN = ("ann", "Ann said she won.", [[[0, 3], [9, 12]]])
BOB = ("bob", "Bob said he lost.", [[[0, 3], [9, 11]]])


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", 35 / 84, 1 / 2),
        ("ceafm", 4 / 7, 4 / 8),
        ("ceafe", 1.3 / 2, 1.3 / 3),
        ("blanc", (2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        ("lea", (3 / 3 + 4 / 6) / 7, (2 + 4 / 6) / 8),
    ],
)
def test_a_worked_example_with_missing_and_spurious_mentions(metric, recall, precision):
    scores = score_chains([(chains("abc", "defg"), chains("ab", "cd", "fghi"))])

    assert astuple(scores[metric])[:2] == pytest.approx((recall, precision))


def test_the_conll_average_is_that_of_three_metrics():
    scores = score_chains([(chains("abc", "defg"), chains("ab", "cd", "fghi"))])

    assert scores["conll"].f1 == pytest.approx((scores["muc"].f1 + scores["bcub"].f1 + scores["ceafe"].f1) / 3)


def test_lea_credits_a_singleton_only_if_the_response_has_it_alone():
    assert score_chains([(chains("a", "b", "c"), chains("a", "bc"))])["lea"].recall == pytest.approx(1 / 3)


def test_documents_are_pooled_and_not_averaged():
    scores = score_chains([(chains("abcd"), chains("abcd")), (chains("ab"), chains("a", "b"))])

    assert scores["muc"].recall == 3 / 4


def test_an_empty_response_scores_zero():
    assert {astuple(each) for each in score_chains([(chains("ab"), [])]).values()} == {(0, 0, 0)}


def test_every_case_of_the_reference_scorer_matches(corpora):
    folder = corpora / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())

    assert len(cases) == 36
    for case in cases:
        scores, _ = score(folder / case["key"], folder / case["response"])
        for metric, expected in case["expected"].items():
            assert list(scores[metric].values()) == pytest.approx(expected, abs=1e-4), (case["response"], metric)


def test_documents_are_paired_whatever_their_order_or_ids(jsonl):
    scores, warnings = score(jsonl("key.jsonl", ANN, BOB), jsonl("response.jsonl", ("other", *BOB[1:]), ANN))

    assert (scores["lea"]["f1"], warnings) == (1, "")


def test_a_document_missing_from_the_response_costs_recall_and_is_reported(jsonl):
    scores, warnings = score(jsonl("key.jsonl", ANN, BOB), jsonl("response.jsonl", ANN))

    assert (scores["muc"]["recall"], scores["muc"]["precision"]) == (0.5, 1)
    assert "scored as empty: 1" in warnings


def test_a_tokenised_file_is_scored_against_raw_text(jsonl, tmp_path):
    rows = [("Ann", "(7)"), ("said", "-"), (",", "-"), ("she", "(7)"), ("won", "-")]
    lines = "".join(f"ann\t0\t{number}\t{word}\t{mark}\n" for number, (word, mark) in enumerate(rows))
    (tmp_path / "response.conll").write_text(f"#begin document (ann); part 000\n{lines}\n#end document\n")

    scores, _ = score(
        jsonl("key.jsonl", ("ann", "Ann said,\nshe won", [[[0, 3], [10, 13]]])), tmp_path / "response.conll"
    )

    assert scores["conll"]["f1"] == 1


def test_singletons_can_be_left_out(jsonl):
    key, response = jsonl("key.jsonl", (*ANN[:2], [*ANN[2], [[13, 16]]])), jsonl("response.jsonl", ANN)

    assert score(key, response)[0]["bcub"]["recall"] == pytest.approx(2 / 3)
    assert score(key, response, "--no-singletons")[0]["bcub"]["recall"] == 1


def test_files_of_different_texts_are_refused_and_not_scored(jsonl):
    with pytest.raises(CommandError, match=r"response\.jsonl.*the words of 'bob' are not those of 'ann'"):
        score(jsonl("key.jsonl", ANN), jsonl("response.jsonl", BOB))


def test_a_key_without_chains_is_refused(jsonl):
    with pytest.raises(CommandError, match="no chains"):
        score(jsonl("key.jsonl", (*ANN[:2], [])), jsonl("response.jsonl", ANN))
