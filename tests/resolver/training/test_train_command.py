import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

import resolver
from resolver.analysis.model_folder import SHIPPED_MODEL
from tests.resolver.analysis.large.tiny_models import expect_base, write_encoder

torch = pytest.importorskip("torch", reason="Training needs the train extra.")

TEXT = "Ann met Beth. She waved."
TAGS = [[0, 3, "NNP"], [4, 7, "VBD"], [8, 12, "NNP"], [12, 13, "."], [14, 17, "PRP"], [18, 23, "VBD"], [23, 24, "."]]
RECORD = {
    "id": "tale",
    "corpus": "gum",
    "text": TEXT,
    "chains": [[[0, 3], [14, 17]], [[8, 12]]],
    "types": ["person", "person"],
    "sentences": [[0, 13], [14, 24]],
    "tags": TAGS,
    "brackets": [
        [0, 3, "NP"],
        [8, 12, "NP"],
        [4, 12, "VP"],
        [0, 13, "S"],
        [14, 17, "NP"],
        [18, 23, "VP"],
        [14, 24, "S"],
    ],
}


def train(*arguments):
    output = StringIO()
    call_command("train", *map(str, arguments), "--device", "cpu", stdout=output, stderr=output)
    return output.getvalue()


def favourite_name():
    """Return the name that the model links "She" to more strongly."""
    (passage,) = resolver.resolve(TEXT).passages
    she = next(question for question in passage.questions if question.anaphor.text == "She")
    return next(name for mention, _ in she.candidates["neural"] for name in ("Ann", "Beth") if name in mention.text)


@pytest.fixture
def corpora_folder(tmp_path, monkeypatch):
    from resolver.training import corpora

    monkeypatch.setattr(corpora, "TRAINING", ["gum-train"])
    monkeypatch.setattr(corpora, "DEVELOPMENT", ["gum-train"])
    (tmp_path / "gum-train.jsonl").write_text((json.dumps(RECORD) + "\n") * 20)
    return tmp_path


@pytest.fixture
def gold(tmp_path):
    """Five documents in which a team took "She" for Beth."""
    decision = {"span": [14, 17], "outcome": "entity", "antecedents": [[8, 12]]}
    record = {"chains": [[[0, 3]], [[8, 12], [14, 17]]], "decisions": [decision]}
    lines = [json.dumps({"id": f"tale{number}", "text": TEXT + " " * number, **record}) for number in range(5)]
    (tmp_path / "gold.jsonl").write_text("\n".join(lines))
    return tmp_path / "gold.jsonl"


def test_a_small_model_is_rebuilt_resumed_and_fine_tuned(corpora_folder, gold, tmp_path, monkeypatch):
    from resolver.training import recipes

    monkeypatch.setattr(recipes, "_WORDS_PER_BATCH", {"gum-train": 14})
    monkeypatch.setattr(recipes, "_DECIDED_WORDS", 14)
    monkeypatch.setattr(recipes, "_STRUCTURE_WORDS", 7)
    monkeypatch.setattr(recipes, "_FINE_TUNING_PACE", 1.0)
    bert = write_encoder(tmp_path / "bert", "bert")
    rebuild = ["--corpora", corpora_folder, "--encoder", bert, "-o", tmp_path / "model"]
    train(*rebuild, "--steps", 10)
    assert "Resuming after step 10" in train(*rebuild, "--steps", 200)
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "model"))
    assert favourite_name() == "Ann"

    assert "held-out pronouns: 0.0% before" in train("--gold", gold, "-o", tmp_path / "tuned", "--steps", 60)
    gold.write_text(gold.read_text().splitlines()[0])
    again = train("--gold", gold, "-o", tmp_path / "tuned", "--steps", 60)
    assert ("starts afresh" in again, "untested" in again) == (True, True)
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "tuned"))
    assert favourite_name() == "Beth"


def test_a_large_model_is_rebuilt_resumed_and_fine_tuned(corpora_folder, gold, tmp_path, monkeypatch):
    from resolver.training.large import recipes

    monkeypatch.setattr(recipes, "_FINE_TUNING_PACE", 4.0)
    base = write_encoder(tmp_path / "base", "roberta", layers=4)
    expect_base(base, monkeypatch)
    rebuild = ["--corpora", corpora_folder, "--model", "large", "--encoder", base, "-o", tmp_path / "model"]
    train(*rebuild, "--steps", 5)
    assert "Resuming after step 5" in train(*rebuild, "--steps", 20)
    assert not (tmp_path / "model" / "cache").exists()
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "model"))
    assert favourite_name() == "Ann"

    report = train("--gold", gold, "-o", tmp_path / "tuned", "--steps", 60)
    assert "Accuracy on 1 held-out pronouns: 0.0% before, 100.0% after." in report
    with pytest.raises(CommandError, match="holds a large model"):
        train("--gold", gold, "--model", "small", "-o", tmp_path / "tuned")
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "tuned"))
    assert favourite_name() == "Beth"


def test_gold_with_no_decisions_is_refused(tmp_path):
    (tmp_path / "gold.jsonl").write_text(json.dumps({"id": "tale", "text": TEXT}))
    with pytest.raises(CommandError, match="no decisions"):
        train("--gold", tmp_path / "gold.jsonl", "-o", tmp_path / "tuned")


def test_the_model_in_use_is_never_overwritten(gold):
    with pytest.raises(CommandError, match="model in use"):
        train("--gold", gold, "-o", SHIPPED_MODEL)


def test_only_the_documents_that_meet_a_condition_are_learned_from(gold, tmp_path):
    gold.write_text(gold.read_text() + "\n" + json.dumps({"id": "undecided", "text": "He left.", "split": "train"}))
    with pytest.raises(CommandError, match="no decisions"):
        train("--gold", gold, "--where", "split=train", "-o", tmp_path / "tuned")


def test_the_cues_of_speakers_are_fitted_by_the_command(tmp_path):
    text = 'Ann met Tom. "I am cold." Then Ann left.'
    record = {"corpus": "litbank", "text": text, "chains": [[[0, 3], [14, 15], [31, 34]], [[8, 11]]]}
    (tmp_path / "litbank-train.jsonl").write_text(json.dumps({**record, "quotations": [[13, 25, 0]]}))
    train("--speakers", tmp_path, "-o", tmp_path / "cues")
    fitted = json.loads((tmp_path / "cues" / "cue_weights.json").read_text())
    assert any(weight for cues in fitted.values() for weight in cues.values())
