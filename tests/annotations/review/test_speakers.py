import json

import pytest

from annotations.actions.files.export import export_project
from annotations.actions.files.import_annotation import import_annotation
from annotations.actions.gold.refresh_gold import refresh_gold
from annotations.queries.files.annotated_texts import Selection
from annotations.queries.gold.derivation import gold_of
from resolver.formats.reading import read_file
from resolver.formats.support.chains import spans_of
from tests.support.staging import TALK


@pytest.fixture
def talk(project, staged):
    project.scope = "pronouns"
    project.save()
    return staged(TALK)


@pytest.fixture
def desk(desk_at, talk):
    return desk_at(talk)


def turns(desk):
    return [turn for passage in desk.get("passages")["passages"] for turn in passage["turns"]]


def speakers(desk):
    shown = ((turn["decision"] or turn["options"][0], "✓" * bool(turn["decision"])) for turn in turns(desk))
    return [answer["anchors"][0]["entity"]["label"] + mark for answer, mark in shown]


def set_speaker(desk, number, name):
    return set_speaker_at(desk, turns(desk)[number]["quotations"], name)


def set_speaker_at(desk, spans, name):
    anchors = [{"span": desk.span(name)}]
    return desk.step("decide", decisions=[{"span": span, "outcome": "speaker", "anchors": anchors} for span in spans])


def test_each_turn_shows_its_speaker_and_needs_no_decision(desk):
    assert speakers(desk) == ["Nora", "Otto", "Nora", "Otto"]
    assert [len(turn["quotations"]) for turn in turns(desk)] == [2, 1, 1, 1]
    assert [desk.text[slice(*item["span"])] for item in desk.items()] == ["I", "my", "it", "You", "I"]


def test_deciding_one_i_moves_its_voice_and_makes_it_sure(desk):
    desk.step(
        "decide", decisions=[{"span": desk.span("I"), "outcome": "entity", "anchors": [{"span": desk.span("Ida")}]}]
    )
    assert [(desk.options(words)[0], desk.item(words)["sure"]) for words in ("my", "You", "I#2")] == [("Ida", True)] * 3
    assert speakers(desk) == ["Ida", "Otto", "Ida", "Otto"]


def test_a_speaker_that_is_set_moves_the_pronouns_and_can_be_undone(desk):
    reply = set_speaker(desk, 0, "Ida")
    assert (speakers(desk), desk.options("I")[0]) == (["Ida✓", "Otto", "Ida", "Otto"], "Ida")
    assert (reply["progress"]["decided"], desk.chains) == (0, ["Ida"])
    desk.step("undo")
    assert (speakers(desk), desk.options("I")[0], desk.chains) == (["Nora", "Otto", "Nora", "Otto"], "Nora", [])


def test_a_turn_with_no_pronoun_takes_a_speaker_that_follows_a_merge(desk):
    set_speaker(desk, 3, "Ida")
    desk.step("merge", entity=desk.span("Ida"), into=desk.span("Nora"))
    assert speakers(desk)[3] == "Nora✓"


def test_a_pronoun_takes_no_speaker(desk):
    decision = {"span": desk.span("You"), "outcome": "speaker", "anchors": [{"span": desk.span("Ida")}]}
    assert "Only a quotation" in str(desk.step("decide", decisions=[decision], status=400))


def test_no_speaker_is_proposed_where_proposals_are_hidden(project, desk):
    project.hidden_share = 1
    project.save()
    assert {option["confidence"] for turn in turns(desk) for option in turn["options"]} == {None}


def test_a_speaker_is_exported_and_importing_that_changes_nothing(desk, desk_at, member):
    set_speaker(desk, 3, "Ida")
    export = export_project(desk.user, desk.document.project, "jsonl", Selection())
    quotation = turns(desk)[3]["span"]
    assert json.loads(export.data)["quotations"] == [{"span": quotation, "speaker": desk.span("Ida")}]
    assert desk.import_own_export().spans == 0
    other = desk_at(desk.document, member("ann"))
    import_annotation(other.user, desk.document, read_file("gold.jsonl", export.data)[0].annotation)
    assert speakers(other)[3] == "Ida✓"


@pytest.mark.parametrize("name", ["conll2012", "corefud", "webanno", "brat"])
def test_a_format_without_speakers_says_so_and_marks_no_quotation(desk, name):
    set_speaker(desk, 3, "Ida")
    export = export_project(desk.user, desk.document.project, name, Selection())
    assert any("Speakers of quotations left out" in line for line in export.warnings)
    (document,) = read_file(export.name, export.data)
    assert [document.text[slice(*span)] for span in spans_of(document.annotation)] == ["Ida"]


def test_the_rewritten_export_spells_out_the_owner_in_a_quoted_phrase(project, staged, desk_at):
    project.scope = "pronouns"
    project.save()
    desk = desk_at(staged("“[[My:n] son:s] came,” said [Nora:n]. [He:s] sat."))
    desk.decide("My", "Nora")
    desk.decide("He", "My son")
    assert export_project(desk.user, project, "rewritten", Selection()).data.decode().endswith("Nora's son sat.")


def test_two_speakers_for_one_turn_are_a_dispute_that_a_curator_settles(desk, desk_at, member):
    ann, bob = (desk_at(desk.document, member(name)) for name in ("ann", "bob"))
    for each, name in ((ann, "Ida"), (bob, "Nora")):
        set_speaker(each, 1, "Otto")
        set_speaker(each, 3, name)
    agreed, disputed = (tuple(turns(ann)[number]["span"]) for number in (1, 3))
    refresh_gold(desk.document)
    assert gold_of(desk.document).verdicts.keys() == {agreed}
    curator = desk_at(desk.document, curation=True)
    (item,) = [each for each in curator.items() if each["open"]]
    assert item["quotations"] == [list(disputed)]
    assert [(each["outcome"], each["opinions"][0]["person"]) for each in item["options"][:2]] == [
        ("speaker", "ann"),
        ("speaker", "bob"),
    ]
    set_speaker_at(curator, item["quotations"], "Ida")
    assert gold_of(desk.document).verdicts[disputed].antecedents == (tuple(desk.span("Ida")),)


def test_a_stale_tab_cannot_overwrite_a_speaker(desk):
    set_speaker(desk, 3, "Ida")
    decision = {"span": turns(desk)[3]["span"], "outcome": "speaker", "anchors": [{"span": desk.span("Otto")}]}
    desk.step("decide", 409, decisions=[decision], revision=0, tab="other")
    assert speakers(desk)[3] == "Ida✓"


def test_only_whole_mentions_are_offered_as_speakers(desk_at, analysed):
    document = analysed("Tom kept telling his wife that he would stay, and she believed him.\n\n“Go, Paul,” said Tom.")
    (turn,) = turns(desk_at(document))
    assert {each["anchors"][0]["text"] for each in turn["options"]} == {"Tom", "Paul", "his wife"}
