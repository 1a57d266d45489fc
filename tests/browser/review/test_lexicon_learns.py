from playwright.sync_api import expect


def expect_hobbs_and_saga3_to_say(screen, name):
    for resolver in ("Hobbs", "SAGA3"):
        expect(screen.page.locator("#proposals div", has_text=resolver).locator("dd")).to_have_text(name)


def press_and_save(screen, key):
    with screen.page.expect_response(lambda response: response.url.endswith("/steps/") and response.ok):
        screen.press(key)


def test_one_correction_teaches_another_document_and_undo_takes_it_back(review, page_as, manager, analysed):
    first = analysed("Ythrane greeted Zorvath at the gate. She had travelled all night.", "First")
    second = analysed("Zorvath met Brennik at the market. He bought apples.", "Second")
    other = page_as(manager)
    expect_hobbs_and_saga3_to_say(review(second, page=other), "Zorvath")

    screen = review(first)
    expect_hobbs_and_saga3_to_say(screen, "Ythrane")
    screen.drag("Zorvath")
    press_and_save(screen, "Enter")

    expect_hobbs_and_saga3_to_say(review(second, page=other), "Brennik")
    other.goto("/projects/tales/lexicon/")
    expect(other.get_by_role("row", name="Zorvath")).to_contain_text("she ×1")

    press_and_save(screen, "z")
    expect_hobbs_and_saga3_to_say(review(second, page=other), "Zorvath")
    other.goto("/projects/tales/lexicon/")
    expect(other.get_by_role("heading", name="No names learned yet")).to_be_visible()
