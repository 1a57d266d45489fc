import json

import pytest

from annotations.actions.files.export import export_project
from annotations.models.decisions import Decision, Step
from annotations.queries.files.annotated_texts import Selection
from annotations.queries.review.chains import annotation_of
from resolver.core.annotation import Outcome


def test_an_undecided_document_has_an_empty_layer_and_reading_it_writes_nothing(desk):
    assert [item["open"] for item in desk.items()] == [True] * 5
    assert desk.chains == []
    assert not desk.document.layers.exists()


def test_accepting_confirms_the_pronoun_its_anchor_and_their_join_and_no_more(desk):
    reply = desk.choose("she")
    assert desk.chains == ["Jane, The girl, she"]
    assert reply["progress"] == {"revision": 1, "decided": 1, "total": 5}


def test_an_anchor_taken_alone_is_a_new_entity(desk):
    desk.decide("she", "The girl")
    assert desk.chains == ["The girl, she"]


def test_deciding_again_takes_a_mistaken_join_away(desk):
    desk.choose("she")
    desk.decide("she", "The girl = Lydia")
    assert desk.chains == ["Lydia, The girl, she"]


def test_an_anchor_that_another_decision_confirmed_keeps_its_entity(desk):
    desk.decide("she", "The girl = Lydia")
    desk.decide("her", "The girl = Jane")
    assert desk.chains == ["Lydia, The girl, she, her"]


def test_changing_one_pronoun_never_moves_another(desk):
    desk.decide("she#2", "Lydia")
    desk.decide("her", "she#2 = Lydia")
    desk.decide("she#2", "Jane")
    assert desk.chains == ["Jane, she", "Lydia, her"]
    assert annotation_of(desk.layer).verdicts[tuple(desk.span("her"))].antecedents == (tuple(desk.span("Lydia")),)


def test_a_correction_reranks_the_pronouns_after_it_in_the_same_reply(desk):
    assert desk.options("her")[0] == "Lydia"
    reply = desk.decide("she#2", "Jane", rerank={"at": desk.span("she#2")[0], "count": 2})
    decided, her = reply["items"]
    assert decided["decision"]["entity"]["label"] == "Jane"
    assert her["options"][0]["anchors"][0]["entity"]["label"] == "Jane"


@pytest.mark.parametrize("decided", [(), ("she",), ("she", "she#2")])
def test_ranking_from_the_cursor_on_gives_what_ranking_the_whole_passage_does(desk, decided):
    for words in decided:
        desk.decide(words, "Jane")
    reply = desk.decide("It", outcome="nothing", rerank={"at": desk.span("her")[0], "count": 5})
    assert reply["items"] == [desk.item("her"), desk.item("They")]


def test_a_decision_records_who_what_was_offered_and_whether_the_first_was_taken(desk):
    desk.choose("she#2", 2)
    desk.choose("she", in_run=True)
    second, first = Decision.objects.order_by("pk")
    assert (first.shown, first.in_run, first.took_first, first.step.author_name) == (True, True, True, "manager")
    assert (second.shown, second.in_run, second.took_first) == (True, False, False)
    assert second.offered[0]["anchors"][0]["entity"] == desk.span("Lydia")


@pytest.mark.parametrize("outcome", ["nothing", "generic", "unsure", "not-a-mention"])
def test_other_outcomes_are_decided_and_in_no_chain(desk, outcome):
    assert desk.decide("It", outcome=outcome, note="hm")["progress"]["decided"] == 1
    (verdict,) = annotation_of(desk.layer).verdicts.values()
    assert (verdict.outcome, verdict.note, desk.chains) == (outcome, "hm", [])


def test_a_clause_is_kept_as_words_and_is_no_entity(desk):
    desk.decide("It", "she sang", outcome="clause")
    (verdict,) = annotation_of(desk.layer).verdicts.values()
    assert (verdict.antecedents, desk.chains) == ((tuple(desk.span("she sang")),), [])


def test_pronouns_with_the_same_several_antecedents_share_a_group(desk):
    desk.decide("They", "Jane", "Lydia")
    desk.decide("It", "Lydia", "The girl = Jane")
    assert desk.chains == ["Jane, The girl", "Lydia", "It, They"]
    assert {verdict.outcome for verdict in annotation_of(desk.layer).verdicts.values()} == {Outcome.SPLIT}


def test_an_antecedent_may_be_later_and_any_words(desk):
    desk.decide("she", "her bag")
    assert desk.chains == ["she, her bag"]


def test_an_added_mention_is_open_with_nearby_options_and_does_not_count(desk):
    desk.decide("bag", outcome="added")
    assert desk.item("bag")["open"]
    assert desk.options("bag") == ["Lydia", "the cook", "Jane"]
    assert desk.get("position", at=desk.span("fell")[0] - 4, open=True)["span"] == desk.span("bag")
    assert desk.decide("bag", "Lydia")["progress"]["decided"] == 0


def test_in_the_scope_of_all_mentions_a_first_mention_starts_an_entity(project, staged, desk_at):
    project.scope = "mentions"
    project.save()
    desk = desk_at(staged("[Jane:j] came. [The girl:j] said, “[I:j] know.”"))
    assert (desk.options("Jane")[0], desk.options("The girl")[0]) == ("entity", "Jane")
    for words in ("Jane", "The girl", "I"):
        reply = desk.choose(words)
    assert desk.chains == ["Jane, The girl, I"]
    assert reply["progress"]["decided"] == reply["progress"]["total"] == 3


@pytest.mark.parametrize(
    "decision",
    [
        {"span": [0, 9999], "outcome": "nothing"},
        {"span": [5, 5], "outcome": "nothing"},
        {"span": [0], "outcome": "nothing"},
        {"span": [0, 4], "outcome": "anchor"},
        {"span": [0, 4], "outcome": "nothing", "anchors": [{"span": [9, 14]}]},
        {"span": [0, 4], "outcome": "entity", "anchors": [{"span": [0, 4]}]},
        {"span": [0, 4], "outcome": "entity", "anchors": [{"span": [9, 14], "entity": [900, 901]}]},
        {"span": [0, 4], "outcome": "split", "anchors": [{"span": [9, 14]}, {"span": [9, 14]}]},
        {"span": [0, 4], "outcome": "clause"},
        {"span": [0, 4], "outcome": "unsure", "note": "a\0b"},
        {"span": [0, 4], "outcome": "nothing", "offered": [{"outcome": "nothing", "confidence": "nan"}]},
    ],
)
def test_a_senseless_decision_is_refused_and_leaves_nothing(desk, decision):
    desk.step("decide", 400, decisions=[decision])
    assert not Step.objects.exists()


def test_removing_a_user_keeps_their_work(desk_at, desk, member):
    ann = member("ann")
    desk_at(desk.document, ann).choose("she")
    ann.delete()
    layer = desk.document.layers.get()
    assert (layer.name, layer.steps.get().author_name, len(annotation_of(layer).verdicts)) == ("ann", "ann", 1)


def test_a_join_is_taken_back_by_taking_its_anchor_alone_unless_another_decision_uses_it(desk):
    alone = {"span": desk.span("The girl"), "entity": {"id": "made-offline", "key": desk.span("The girl")}}
    decision = {"span": desk.span("she"), "outcome": "entity", "anchors": [alone]}
    desk.decide("she", "The girl = Jane")
    desk.decide("her", "The girl = Jane")
    assert "Split it off" in desk.step("decide", 400, decisions=[decision])["detail"]
    desk.step("undo")
    desk.step("decide", decisions=[decision])
    assert desk.chains == ["The girl, she"]
    assert desk.item("she")["decision"]["entity"]["id"] == "made-offline"


def test_a_document_with_an_added_mention_is_unfinished_until_that_is_decided(desk):
    def finished():
        stage = desk.client.get(f"/api/documents/{desk.document.pk}/").json()["stage"]
        selections = (Selection(), Selection(person="manager"))
        exports = (export_project(desk.user, desk.document.project, "jsonl", each) for each in selections)
        return {stage == "finished", *(json.loads(export.data)["complete"] for export in exports)}

    for words in ("she", "It", "she#2", "her", "They"):
        desk.choose(words)
    assert finished() == {True}
    assert desk.decide("bag", outcome="added")["progress"]["total"] == 6
    assert finished() == {False}
    desk.decide("bag")
    assert finished() == {True}


def test_only_a_curator_closes_a_pronoun_as_ambiguous(desk, desk_at):
    desk.decide("she#2", "Jane", "Lydia", outcome="ambiguous", status=400)
    curator = desk_at(desk.document, curation=True)
    curator.decide("she#2", "Jane", "Lydia", outcome="ambiguous")
    (verdict,) = annotation_of(curator.layer).verdicts.values()
    assert (verdict.outcome, len(verdict.antecedents), curator.chains) == ("ambiguous", 2, ["Jane", "Lydia"])
