import pytest
from playwright.sync_api import expect

from tests.support.chains import span_of

LIBRARY = "[The mayor:m] opened [a new library:l]. [She:m] said [the library:l] was large. [It:l] cost little."


@pytest.fixture
def accepted(project, review, staged):
    project.scope = "mentions"
    project.save()
    screen = review(staged(LIBRARY))
    screen.press(*["Enter"] * 5)
    screen.saved()
    screen.mark("a new library").click()
    return screen


def test_a_first_mention_gets_new_bounds_and_stays_in_its_chain(accepted):
    accepted.press("b", "]", "Enter")
    accepted.expect_label("It", "new library", "confirmed")
    assert accepted.chains() == ["The mayor, She", "new library, the library, It"]
    accepted.press("z")
    accepted.expect_label("It", "a new library", "confirmed")


def test_labels_come_from_the_mentions_that_remain(accepted):
    accepted.press("x")
    accepted.expect_label("It", "the library", "confirmed")


def test_a_mistaken_join_is_taken_back_from_its_pronoun(screen):
    screen.press("Enter")
    screen.saved()
    screen.mark("she").click()
    screen.drag("The girl")
    screen.press("a")
    screen.expect_label("she", "The girl", "confirmed")
    assert screen.chains() == ["The girl, she"]


def test_a_merge_leads_to_the_pronoun_that_stood_for_both(screen):
    screen.mark("They").click()
    screen.press("Shift+Digit1", "Shift+Digit2", "Enter")
    screen.saved()
    screen.press("l")
    screen.page.locator(".entity > summary").get_by_text("Lydia", exact=True).click()
    screen.button("Merge into").click()
    screen.page.keyboard.type("Jane\n")
    expect(screen.page.get_by_text("stood for both is open again")).to_be_visible()
    screen.expect_at("They")


def test_the_open_entity_stays_in_sight_after_a_step_far_down_its_mentions(review, staged):
    others = " ".join(
        f"[Tom{letter}:{letter}x] ran, and [he:{letter}x] fell." for letter in "abcdefghijklmnopqrstuvwxyz"
    )
    screen = review(staged("[Jane:j] sang, and [she:j] left.\n\n" * 15 + others))
    screen.press("l")
    screen.page.locator(".entity > summary", has_text="Jane").click()
    screen.page.locator(".mentions input").nth(28).check()
    screen.button("Split off").click()
    summary = screen.page.locator(".entity[open] > summary")
    expect(summary).to_contain_text("29")
    expect(summary).to_be_in_viewport()


def test_an_entitys_mentions_on_screen_are_confirmed_in_one_run_without_those_struck_out(review, staged):
    screen = review(staged("[Jane:j] met [Tom:t], and [she:j] sang to [him:t] until the evening came.\n\n" * 40))
    page = screen.page
    expect(screen.mark("she")).to_have_attribute("data-colour", "1")
    screen.press("l")
    page.locator(".entity > summary", has_text="Jane").click()
    page.locator(".mentions li").nth(3).get_by_role("button", name="Strike out").click()
    screen.button("Confirm those on screen").click()
    screen.expect_label("she#3", "Jane", "confirmed")
    verdicts = screen.saved().verdicts
    assert 2 < len(verdicts) < 20
    assert span_of(screen.text, "she#2") not in verdicts
    assert {(each.in_run, each.shown) for each in verdicts.values()} == {(True, True)}
    expect(page.locator(".entity[open] > summary")).to_contain_text(f"80 · {len(verdicts) + 1} ✓")
    expect(page.locator(".mentions .struck")).to_have_count(1)
    page.get_by_label("Type of Jane").fill("animal")
    screen.press("Enter")
    expect(page.locator(".entity-type:not(.proposed)")).to_have_text("animal")
    screen.press("o")
    page.keyboard.type("evening")
    expect(page.locator("#contents")).to_contain_text("40 places")
