"""On a phone, the few lines of text that show are the ones needed for a decision."""

from playwright.sync_api import expect

from tests.support.staging import SISTERS


def test_words_are_selected_and_taken_with_nothing_over_the_text(review, staged, page_as, manager):
    page = page_as(manager, viewport={"width": 375, "height": 700})
    screen = review(staged(SISTERS), page=page)
    screen.drag("Jane")
    assert screen.highlighted("selected") == ["Jane"]
    expect(page.locator("#selection-tools")).to_be_hidden()
    screen.button("Take as the antecedent").click()
    assert screen.outcomes() == ["entity"]


def test_a_text_cannot_scroll_away_into_the_margin_below_it(review, staged, page_as, manager):
    page = page_as(manager, viewport={"width": 375, "height": 700})
    review(staged(SISTERS), page=page)
    page.evaluate("document.querySelector('#scroller').scrollTop = 10000")
    frame, last = page.locator("#scroller").bounding_box(), page.locator("#text p").last.bounding_box()
    is_scrolled = page.evaluate("document.querySelector('#scroller').scrollTop > 0")
    assert not is_scrolled or last["y"] + last["height"] > frame["y"] + frame["height"] * 0.6
