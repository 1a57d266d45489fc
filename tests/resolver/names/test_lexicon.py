import pytest

from resolver.names import Basis, NameLexicon, Usage


def takes(name, **lexicon):
    return sorted(NameLexicon(**lexicon).usage(name).takes)


@pytest.mark.parametrize("name", ["Elizabeth", "ELIZABETH BENNET", "Zoë", "Zoe\u0308", "Dr. Mary Kell"])
def test_the_table_knows_a_given_name_however_it_is_written(name):
    assert NameLexicon().usage(name) == Usage(frozenset({"she"}), Basis.TABLE)


@pytest.mark.parametrize("name", ["Zorvath", "Jordan", "Dr. Emma", "Doctor", "Virginia Corp.", ""])
def test_the_table_is_silent_on_unknown_and_shared_names_surnames_and_firms(name):
    assert NameLexicon().usage(name) == Usage()


def test_a_title_goes_before_the_given_name():
    assert NameLexicon().usage("Mrs. John Dashwood") == Usage(frozenset({"she"}), Basis.TITLE)
    assert takes("Mr. Kim Lee", votes={"kim": {"she": 9}}) == ["he"]


def test_one_vote_settles_a_name_that_the_table_does_not_know():
    names = NameLexicon(votes={"zorvath": {"xe": 1}})
    assert names.usage("Zorvath") == names.usage("Zorvath Kell") == Usage(frozenset({"xe"}), Basis.EVIDENCE)


def test_a_given_name_says_nothing_of_the_same_word_as_a_surname():
    assert takes("Ythrane Zorvath", votes={"zorvath": {"she": 1}}) == []
    assert takes("Dr. Zorvath", votes={"zorvath": {"she": 1}}) == []


@pytest.mark.parametrize(("votes", "expected"), [(1, ["she"]), (2, ["she"]), (3, ["he"])])
def test_overturning_a_strong_entry_takes_three_votes(votes, expected):
    assert takes("Mary", votes={"mary": {"he": votes}}) == expected


def test_one_vote_settles_a_full_name_against_its_given_name():
    votes = {"george eliot": {"she": 1}, "george": {"she": 1}}
    assert (takes("George Eliot", votes=votes), takes("George Smith", votes=votes)) == (["she"], ["he"])


def test_mixed_evidence_allows_either():
    assert takes("Zorvath", votes={"zorvath": {"he": 4, "she": 1}}) == ["he", "she"]
    assert takes("Mary", votes={"mary": {"he": 1, "she": 1}}) == ["he", "she"]
    assert takes("Mary", votes={"mary": {"he": 1, "they": 1}}) == ["he", "she", "they"]


def test_a_pin_goes_before_votes_and_the_table():
    assert takes("Mary", votes={"mary": {"she": 9}}, pins={"mary": frozenset({"they"})}) == ["they"]


def test_what_is_confirmed_in_the_document_comes_first():
    names = NameLexicon(pins={"mary": frozenset({"she"})}).with_confirmed([("poor Mary Zorvath", {"he"})])
    assert names.usage("Mary") == Usage(frozenset({"he"}), Basis.DOCUMENT)
    assert names.usage("Zorvath") == Usage()


def test_a_thing_with_a_given_name_says_nothing_of_people():
    assert takes("Victoria Jones", votes={"victoria": {"it": 5}}) == ["she"]
