import pytest


@pytest.fixture
def asked(api, analysed, desk_at):
    """Change the project's settings, and return the words that a reviewer is then asked about."""
    desk = desk_at(analysed("Marta bought a bicycle in Lisbon. She rode it all night, and a porter waved."))

    def change(**settings):
        assert api.patch("/api/projects/tales/", {"scope": "mentions", **settings}).status_code == 200
        items = [desk.text[slice(*item["span"])] for item in desk.items() if item["counts"]]
        assert desk.get("passages")["progress"]["total"] == len(items)
        return items

    change.desk = desk
    return change


def test_a_project_chooses_which_types_count_and_whether_singletons_do(asked):
    assert {"a bicycle", "Lisbon", "it"} < set(asked())
    assert asked(entity_types=["person", "place"]) == ["Marta", "Lisbon", "She", "a porter"]
    assert asked(entity_types=["person"], singletons=False) == ["Marta", "She"]
    assert asked(entity_types=[]) == ["Marta", "a bicycle", "She", "it"]


def test_a_decision_on_a_type_that_no_longer_counts_is_kept_and_shown(asked):
    asked()
    asked.desk.decide("it", "a bicycle")
    asked(entity_types=["person"])
    assert (asked.desk.item("it")["open"], asked.desk.layer.decided) == (False, 0)
    asked(entity_types=[])
    assert asked.desk.layer.decided == 1


def test_with_litbanks_types_a_doubtful_phrase_is_not_sure_and_an_unlikely_one_is_not_asked(asked):
    desk = asked.desk
    asked(entity_types=["person", "place"])
    desk.decide("Marta")
    assert desk.item("She")["sure"]
    for words, chance in (("Lisbon", 0.1), ("She", 0.6)):
        desk.document.mentions.filter(start=desk.span(words)[0]).update(as_litbank=chance)
    assert asked(entity_types=["person", "place", "vehicle"]) == ["Marta", "a bicycle", "She", "it", "a porter"]
    assert not desk.item("She")["sure"]
    assert "Lisbon" in asked(entity_types=["person", "place", "animal"])
    assert desk.item("She")["sure"]
