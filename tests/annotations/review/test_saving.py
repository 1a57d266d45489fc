from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from annotations.models.decisions import Decision, Layer, Standing, Step


def test_a_retried_step_is_there_once_even_after_later_steps(desk):
    desk.decide("she", "Jane", id="one")
    desk.decide("she", "Lydia", id="two")
    reply = desk.decide("she", "Jane", id="one", revision=0)
    assert (reply["id"], Decision.objects.count(), desk.chains) == ("one", 2, ["Lydia, she"])


def test_a_tab_cannot_overwrite_what_it_has_not_seen(desk):
    desk.decide("she", "Jane", tab="left", revision=0)
    desk.decide("she", "Lydia", tab="right", revision=0, status=409)
    assert desk.chains == ["Jane, she"]
    desk.decide("she", "Lydia", tab="right", revision=1)
    assert desk.chains == ["Lydia, she"]


def test_two_tabs_may_decide_different_pronouns_and_one_may_change_its_mind(desk):
    desk.decide("she", "Jane", tab="left", revision=0)
    desk.decide("her", "Jane", tab="right", revision=0)
    desk.decide("she", "Lydia", tab="left", revision=0)
    assert desk.chains == ["Jane, her", "Lydia, she"]


def test_a_tab_cannot_overwrite_a_name_it_has_not_seen(desk):
    desk.step("rename", entity=desk.span("Jane"), name="Miss Bennet", tab="left", revision=0)
    desk.step("rename", 409, entity=desk.span("Jane"), name="Janey", tab="right", revision=0)


def test_a_waiting_step_is_not_saved_for_another_user_or_another_text(desk):
    desk.decide("she", "Jane", user="somebody", status=403)
    desk.decide("she", "Jane", digest="0" * 64, status=400)
    desk.decide("she", "Jane", user="manager", digest=desk.document.digest)
    assert Step.objects.count() == 1


def test_a_full_disk_is_an_error_and_leaves_no_half_step(desk, monkeypatch):
    def fail(document):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr("annotations.actions.record_step.gold_changed", fail)
    desk.decide("she", "Jane", status=503)
    assert [model.objects.count() for model in (Layer, Step, Decision, Standing)] == [0, 0, 0, 0]


def test_saving_takes_as_many_queries_in_a_long_document_as_in_a_short_one(staged, desk_at):
    counts = []
    for paragraphs in (100, 600):
        desk = desk_at(staged("[Jane:j] came home late, and [she:j] sang.\n\n" * paragraphs, f"{paragraphs}"))
        desk.decide("she", "Jane")
        with CaptureQueriesContext(connection) as queries:
            reply = desk.decide("she#2", "Jane#2 = Jane", rerank={"at": 0, "count": 20})
        counts.append(len(queries))
        assert len(reply["items"]) == 20
        assert not any("annotations_content" in query["sql"] for query in queries)
    assert counts[0] == counts[1] < 40


def test_the_next_open_pronoun_is_found_round_the_end(desk):
    for words in ("she", "They"):
        desk.decide(words, "Jane")
    assert desk.get("position", at=desk.span("They")[0], open=True) == {"span": desk.span("It"), "passage": 0}
    for words in ("It", "she#2", "her"):
        desk.decide(words, "Jane")
    assert desk.get("position", open=True)["span"] is None
