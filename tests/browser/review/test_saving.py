from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotations.models.decisions import Decision
from tests.conftest import PASSWORD
from tests.support.chains import span_of

STEPS = "**/steps/"


def test_deciding_goes_on_without_a_connection_and_is_saved_when_it_returns(screen):
    screen.page.context.set_offline(True)
    screen.press("Enter", "Enter", "2", "z")
    screen.expect_at("she#2")
    screen.expect_status("4 steps not saved")
    screen.page.context.set_offline(False)
    assert screen.outcomes() == ["entity", "nothing"]


def test_unsaved_decisions_survive_a_reload_and_a_server_that_is_restarting(screen):
    screen.page.route(STEPS, lambda route: route.fulfill(status=502, body="Bad gateway"))
    screen.press("Enter", "Enter")
    screen.page.reload()
    screen.expect_at("she#2")
    screen.expect_label("she", "Jane", "confirmed")
    screen.mark("It").click()
    screen.press("g")
    screen.expect_status("3 steps not saved")
    screen.page.unroute(STEPS)
    assert screen.outcomes() == ["entity", "generic"]


def test_what_was_left_unsaved_in_one_document_is_sent_from_another(screen, review, staged):
    screen.page.route(STEPS, lambda route: route.abort())
    screen.press("Enter")
    screen.page.goto("/projects/tales/")
    screen.page.unroute(STEPS)
    with screen.page.expect_response(STEPS):
        review(staged("[Bill:b] said [he:b] came.", "Other"))
    assert screen.chains() == ["Jane, The girl, she"]


def test_a_decision_whose_answer_was_lost_is_there_once(screen):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    screen.page.route(STEPS, lose_the_answer, times=2)
    screen.press("Enter")
    assert len(screen.outcomes()) == Decision.objects.count() == 1


def test_a_failed_save_is_never_shown_as_saved(screen):
    screen.page.route(STEPS, lambda route: route.fulfill(status=503, json={"detail": "The disk is full."}))
    screen.press("Enter")
    expect(screen.page.locator("#trouble")).to_contain_text("The disk is full.")
    screen.page.route(STEPS, lambda route: route.fulfill(status=200, body="<h1>Welcome to the guest network</h1>"))
    expect(screen.page.locator("#trouble")).to_contain_text("did not confirm")
    screen.expect_status("1 step not saved")


def test_decisions_wait_for_a_new_sign_in(screen, assert_accessible):
    Session.objects.all().delete()
    screen.press("Enter")
    with screen.page.context.expect_page() as opened:
        screen.page.get_by_role("link", name="Sign in again").click()
    assert_accessible(screen.page)
    opened.value.fill("[name=username]", "manager")
    opened.value.fill("[name=password]", PASSWORD)
    opened.value.keyboard.press("Enter")
    assert screen.outcomes() == ["entity"]


def test_a_second_tab_is_told_that_it_would_overwrite_the_first(screen, review):
    other = review(screen.document, page=screen.page.context.new_page())
    screen.press("Enter")
    screen.saved()
    other.press("g")
    expect(other.page.locator("#rejections")).to_contain_text("another tab")
    other.expect_label("she", "Jane", "confirmed")
    assert other.outcomes() == ["entity"]


def test_enter_keeps_what_another_tab_has_decided_under_the_cursor(screen, review):
    other = review(screen.document, page=screen.page.context.new_page())
    screen.press("2")
    chains = screen.chains()
    other.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(other.page.locator("#standing")).to_have_text("Confirmed")
    other.press("Enter")
    other.expect_at("It")
    assert other.chains() == chains


def test_a_late_reply_leaves_the_options_under_the_cursor_alone(screen):
    held = []
    screen.page.route(STEPS, lambda route: held.append(route))
    screen.mark("she#2").click()
    screen.press("2")
    screen.expect_at("her")
    options = screen.page.locator("#options").inner_text()
    screen.page.wait_for_timeout(300)
    held[0].continue_()
    expect(screen.page.locator("#fresher")).to_contain_text("Jane")
    assert screen.page.locator("#options").inner_text() == options
    screen.press("t")
    screen.expect_label("her", "Jane")


def test_steps_that_a_page_of_the_first_release_left_waiting_are_saved(screen):
    span = {words: list(span_of(screen.text, words)) for words in ("she", "The girl", "Jane", "Lydia")}
    jane = {"key": span["Jane"], "label": "Jane"}
    shown = {
        "outcome": "entity",
        "anchors": [{"span": span["The girl"], "text": "The girl", "entity": jane}],
        "note": "",
    }
    sent = {"outcome": "entity", "anchors": [{"span": span["The girl"], "entity": span["Jane"]}]}
    steps = [
        (
            {"kind": "decide", "decisions": [{"span": span["she"], **sent, "offered": [{**sent, "confidence": 0.99}]}]},
            [{"span": span["she"], "open": False, "decision": shown}],
        ),
        ({"kind": "merge", "entity": span["Lydia"], "into": span["Jane"]}, []),
        ({"kind": "rename", "entity": span["Lydia"], "name": "Miss Bennet"}, []),
    ]
    for order, (fields, effects) in enumerate(steps):
        step = {"id": f"old-{order}", "tab": "old", "user": "manager", "digest": screen.document.digest, "revision": 0}
        url = f"/api/documents/{screen.document.pk}/steps/"
        entry = {"url": url, "order": order, "step": step | fields, "effects": effects, "news": "none", "gain": 0}
        screen.page.evaluate(
            "entry => localStorage.setItem(`anaphora.step.${entry.step.id}`, JSON.stringify(entry))", entry
        )
    screen.page.reload()
    screen.expect_label("she", "Miss Bennet", "confirmed")
    assert screen.chains() == ["Jane, Lydia, The girl, she"]


def test_an_entity_is_made_and_used_again_with_no_connection(screen):
    screen.page.context.set_offline(True)
    screen.press("a")
    screen.mark("her").click()
    screen.drag("The girl")
    screen.press("Enter")
    screen.expect_label("her", "The girl", "confirmed")
    screen.page.context.set_offline(False)
    assert screen.chains() == ["The girl, she, her"]
