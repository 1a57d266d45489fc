from playwright.sync_api import expect

from annotations.models.decisions import Decision
from tests.support.chains import span_of


def test_enter_accepts_a_digit_corrects_and_the_labels_after_it_follow(review, staged):
    screen = review(
        staged("[Jane:j] met [Lydia:l]. [She:l] sat. Then [she:l,j] left, and [her:^] bag and [her:^] hat fell.")
    )
    screen.expect_at("She")
    screen.expect_label("she", "Lydia", "doubtful")
    screen.press("Enter")
    screen.expect_label("She", "Lydia", "confirmed")
    screen.press("2")
    screen.expect_label("her#2", "Jane")
    assert "changed" in screen.mark("her#2").get_attribute("data-look")
    assert screen.chains() == ["Jane, she", "Lydia, She"]


def test_one_key_each_for_the_other_outcomes_and_then_the_next_document(screen, staged):
    following = staged("[Bill:b] said [he:b] came.", "Next")
    screen.press("g", "n", "x", "e", "u")
    screen.page.keyboard.type("Who knows?\n")
    assert screen.outcomes() == ["generic", "nothing", "not-a-mention", "entity", "unsure"]
    assert Decision.objects.get(outcome="unsure").note == "Who knows?"
    expect(screen.page.get_by_text("This document is finished")).to_be_visible()
    screen.press("Enter")
    screen.page.wait_for_url(f"**/review/{following.pk}/")


def test_the_run_key_stops_at_a_doubtful_one_and_is_recorded_as_a_run(screen):
    screen.press("Space")
    screen.expect_at("she#2")
    screen.press("Space")
    assert [verdict.in_run for verdict in screen.saved().verdicts.values()] == [True, True]
    screen.press("z")
    screen.expect_at("she")
    assert screen.chains() == []


def test_a_run_never_confirms_what_is_off_screen(review, staged):
    screen = review(staged("[Jane:j] came home late, and [she:j] sang.\n\n" * 60))
    bottom = screen.page.locator("#scroller").evaluate("node => node.getBoundingClientRect().bottom")
    on_screen = screen.page.locator(".anaphor").evaluate_all(
        f"all => all.filter(each => each.getBoundingClientRect().bottom - 2 <= {bottom}).length"
    )
    screen.press("Space")
    assert 3 < len(screen.outcomes()) == on_screen < 30
    screen.press("ArrowLeft", "ArrowLeft", "j", "f")
    assert on_screen + 3 < len(screen.outcomes()) < 60


def test_search_puts_the_closest_match_first_and_lists_a_group_once(review, staged):
    text = "[Ann:a] and [Eve:e] sold [the mother:m] [the mother piano:p]. [They:a] left, [they:a] ran, and [it:p] fell."
    screen = review(staged(text))
    for _ in range(2):
        for name in ("ann", "eve"):
            screen.press("/", *name, "Shift+Enter")
        screen.press("Enter")
    screen.saved()
    screen.press("/", *"moth")
    expect(screen.page.locator("#search-results .anchor")).to_have_text(["the mother", "the mother piano"])
    screen.page.fill("#search-words", "ann")
    expect(screen.page.locator("#search-results .anchor")).to_have_text(["Ann", "Ann and Eve"])


def test_search_for_a_name_confirms_no_other_mention_that_the_model_joined_to_it(screen):
    screen.press("/", *"jane", "Enter")
    assert screen.chains() == ["Jane, she"]


def test_search_finds_a_phrase_that_the_card_offers_though_it_is_no_mention(screen):
    screen.page.evaluate(
        """async (span) => {
            const { reviewer } = await import("/static/js/review/main.js");
            const anchor = { span, text: "Lydia and the cook", entity: { key: span, label: "Lydia and the cook" } };
            reviewer.session.cursor.item.options.push({ outcome: "entity", anchors: [anchor] });
        }""",
        list(span_of(screen.text, "Lydia and the cook")),
    )
    screen.press("/", *"lydia and")
    expect(screen.page.locator("#search-results .anchor")).to_have_text(["Lydia and the cook"])
    screen.press("Enter")
    assert screen.chains() == ["Lydia and the cook, she"]


def test_a_finished_document_says_that_its_unsure_pronouns_are_not_gold(review, staged):
    screen = review(staged("[Ann:a] sang, and [she:a] left."))
    screen.press("u", "Enter")
    expect(screen.page.locator("#left-unsure")).to_be_visible()


def test_an_anchor_can_be_taken_alone_found_by_search_or_adjusted_from_the_keyboard(screen):
    screen.press("a", "n", "/")
    screen.page.keyboard.type("coo\n")
    screen.press("s", "Escape", ",", "[")
    assert screen.highlighted("selected") == [", and"]
    screen.press("ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "]", "Shift+ArrowRight")
    assert screen.highlighted("selected") == ["girl smiled"]
    screen.press("Shift+ArrowLeft", "1")
    assert screen.chains() == ["the cook, she", "The girl, she", "girl, her"]


def test_the_mouse_selects_any_words_also_later_or_nested_ones(review, staged):
    screen = review(staged("[[Kim:k]'s sister:s] rang. When [she:k] came, [he:k] and [it:k] met the new doctor."))
    screen.click("Kim")
    assert screen.highlighted("selected") == ["Kim"]
    screen.click("Kim")
    screen.button("Take as the antecedent").click()
    screen.drag("the new doctor")
    screen.press("Enter")
    screen.page.locator(".option", has_text="Kim").filter(has_not_text="sister").click()
    assert screen.chains() == ["Kim, it", "Kim's sister, she", "he, the new doctor"]


def test_several_antecedents_and_a_clause(screen):
    screen.mark("They").click()
    screen.drag("the cook")
    screen.button("One of several").click()
    screen.press("Shift+Digit1", "Enter")
    screen.expect_label("They", "the cook + Jane", "confirmed")
    screen.mark("It").click()
    screen.press("c", "Enter")
    verdicts = screen.saved().verdicts
    assert verdicts[span_of(screen.text, "They")].outcome == "split"
    assert verdicts[span_of(screen.text, "It")].antecedents == (span_of(screen.text, "The girl smiled, and she sang"),)


def test_a_missed_mention_is_added_decided_and_given_other_bounds(screen):
    screen.drag("bag")
    screen.press("m")
    screen.expect_at("bag")
    screen.page.locator(".option", has_text="the cook").click()
    screen.mark("bag").click()
    screen.press("b", "[", "Enter")
    screen.expect_label("her bag", "the cook", "confirmed")
    assert screen.chains() == ["the cook, her bag"]


def test_undo_and_redo_work_at_once_and_after_a_reload(screen):
    screen.press("Enter", "Enter", "z")
    screen.expect_at("It")
    screen.press("y")
    assert screen.outcomes() == ["entity", "nothing"]
    screen.page.reload()
    screen.expect_at("she#2")
    screen.press("Control+z", "z")
    screen.expect_at("she")
    assert screen.outcomes() == []
    screen.page.reload()
    screen.button("Redo").click()
    screen.expect_label("she", "Jane", "confirmed")


def test_one_correction_changes_the_label_in_another_document_until_it_is_undone(review, staged):
    first = review(staged("[Zorvath:z] met [Mary:m]. [She:m,z] smiled.", "First"))
    second = staged("[Zorvath:z] met [Quillon:q]. [He:z,q] smiled.", "Second")
    first.expect_label("She", "Mary")
    first.page.locator(".option", has_text="Zorvath").click()
    first.saved()
    taught = review(second)
    taught.expect_label("He", "Quillon")
    review(first.document).press("z")
    first.expect_label("She", "Mary")
    review(second).expect_label("He", "Zorvath")


def test_an_unsure_pronoun_is_found_again_from_the_list_of_documents(screen, assert_accessible):
    page = screen.page
    screen.press("u")
    page.keyboard.type("which sister?\n")
    screen.saved()
    page.get_by_role("link", name="Documents").click()
    page.get_by_role("link", name="1 unsure").click()
    expect(page.get_by_text("which sister?")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Decide").click()
    screen.expect_at("she")
    screen.press("n")
    screen.saved()
    page.goto("/projects/tales/review/unsure/")
    expect(page.get_by_text("Nothing is marked unsure")).to_be_visible()


def test_a_selected_name_can_be_told_from_a_new_entity_of_that_name(review, staged):
    screen = review(staged("[Jane:j] came. [Jane:j] said [she:j] was late."))
    screen.drag("Jane#2")
    expect(screen.page.locator(".option-words")).to_have_text(["Jane", "Jane alone, as a new entity"])


def test_an_apostrophe_is_kept_from_the_browsers_own_search(review, staged):
    page = review(staged("[Jane:j] came home late, and [she:j] sang.")).page
    press = """key => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })
    )"""
    assert [page.evaluate(press, key) for key in ("'", ";")] == [False, True]
