import shutil

import pytest

import resolver
from resolver.analysis.model_folder import SHIPPED_MODEL, Size
from resolver.core.mentions import Scope
from resolver.names import NameLexicon
from resolver.ranking.entities import link_phrases
from resolver.ranking.options import Confirmed
from resolver.ranking.rank import rank
from resolver.ranking.weights import Weights, load_weights
from tests.resolver.ranking.stories import Story


@pytest.fixture
def story():
    return Story()


def test_an_entity_gathers_the_probability_of_all_its_mentions(story):
    ann = story.say("Ann")
    first = story.say("she", {ann: 9})
    beth = story.say("Beth")
    assert story.label(story.say("she", {ann: 4, first: 4, beth: 4.3})) == "Ann"


def test_an_option_is_anchored_on_a_noun_phrase_not_on_the_previous_pronoun(story):
    ann = story.say("Ann")
    first = story.say("she", {ann: 9})
    (referent,) = story.options(story.say("her", {first: 9}))[0].anchors
    assert referent.span == ann.span


def test_an_option_is_anchored_on_the_nearest_short_form_of_a_name(story):
    full = story.say("Ann Kell")
    first = story.say("she", {full: 9})
    short = story.say("Ann", {full: 9})
    (referent,) = story.options(story.say("her", {first: 9, short: 5}))[0].anchors
    assert (referent.span, referent.entity.key) == (short.span, full.span)


def test_a_possessive_is_not_offered_the_phrase_that_it_opens():
    (passage,) = resolver.resolve("Zephy waited, and their hair was wet.").passages
    (ranking,) = rank([passage], NameLexicon(), Confirmed(), Scope.THIRD_PERSON)
    anchors = [each.text for option in ranking.options for each in option.anchors]
    assert "Zephy" in anchors
    assert "their hair" not in anchors


def test_one_correction_carries_the_next_ten_pronouns_with_it(story):
    ann, beth = story.say("Ann"), story.say("Beth")
    pronouns = [story.say("she", {ann: 5, beth: 3})]
    for _ in range(10):
        pronouns.append(story.say("she", {ann: 4, beth: 1} | dict.fromkeys(pronouns[-3:], 5)))
    assert {story.label(each, weights=load_weights()) for each in pronouns} == {"Ann"}
    corrected = Confirmed({pronouns[0].span: story.referent(beth)}, takes={beth.span: frozenset({"she"})})
    assert {story.label(each, confirmed=corrected, weights=load_weights()) for each in pronouns[1:]} == {"Beth"}


def test_what_was_confirmed_about_a_name_outweighs_the_model(story):
    zorvath, quill = story.say("Zorvath"), story.say("Quillon")
    she = story.say("she", {zorvath: -4, quill: 8})
    names = NameLexicon(votes={"zorvath": {"she": 1}, "quillon": {"he": 1}})
    assert story.label(she, weights=load_weights()) == "Quillon"
    assert story.label(she, names=names, weights=load_weights()) == "Zorvath"


def test_an_object_pronoun_is_not_its_own_subject(story):
    guard, visitor = story.say("the guard"), story.say("the visitor")
    him = story.say("him", {guard: 6, visitor: 4}, subject=guard, binding="barred")
    assert story.label(him, weights=load_weights()) == "the visitor"


def test_a_rule_does_not_overrule_the_large_model_where_that_is_sure(story):
    guard, visitor = story.say("the guard"), story.say("the visitor")
    sure = story.say("him", {guard: 10, visitor: 1}, subject=guard, binding="barred")
    assert story.label(sure, weights=load_weights(Size.LARGE)) == "the guard"
    torn = story.say("him", {guard: 5, visitor: 4}, subject=guard, binding="barred")
    assert story.label(torn, weights=load_weights(Size.LARGE)) == "the visitor"


def test_a_short_name_that_the_model_does_not_link_is_no_anchor(story):
    full = story.say("Ann Kell")
    short = story.say("Kell", {full: 9})
    (referent,) = story.options(story.say("she", {full: 9, short: -2}))[0].anchors
    assert referent.span == full.span


def test_the_large_model_anchors_each_pronoun_by_its_own_link_to_a_phrase(story):
    widow = story.say("the widow")
    woman = story.say("the woman", {widow: 9})
    first = story.say("she", {woman: 9})
    her = story.say("her", {first: 9, widow: 7, woman: 1})
    anchors = [story.options(her, weights=load_weights(size))[0].anchors[0].text for size in (Size.SMALL, Size.LARGE)]
    assert anchors == ["the woman", "the widow"]


def test_an_option_is_not_sure_until_the_join_that_it_would_confirm_is(story):
    chen = story.say("Chen")
    keeper = story.say("the keeper", {chen: 1.5})
    he, weights = story.say("he", {keeper: 12}), load_weights()
    assert story.label(he, weights=weights) == "Chen"
    his = story.say("his", {he: 12, keeper: 12})
    first, later = (story.options(each, weights=weights)[0].confidence for each in (he, his))
    join = link_phrases(story.questions, Weights())[keeper.span].confidence
    assert first == join < later
    joined = Confirmed({keeper.span: story.referent(chen)})
    assert story.options(he, confirmed=joined, weights=weights)[0].confidence > 0.95


def test_a_phrase_that_is_confirmed_as_an_anchor_is_first_offered_that_entity(story):
    jane, sister = story.say("Jane"), story.say("her sister")
    assert story.label(sister, confirmed=Confirmed({sister.span: story.referent(jane)})) == "Jane"


def test_an_it_with_no_likely_antecedent_refers_to_nothing(story):
    house = story.say("the house")
    assert story.options(story.say("it", {house: -5}), weights=load_weights())[0].anchors == ()


def test_a_confirmed_join_renames_the_entity_in_later_options(story):
    jane, sister = story.say("Jane"), story.say("her sister")
    she = story.say("she", {sister: 8})
    assert story.label(she, confirmed=Confirmed({sister.span: story.referent(jane)})) == "Jane"


def test_the_members_of_a_decided_split_are_offered_to_the_next_they(story):
    bill, nik, they = story.say("Bill"), story.say("Nik"), story.say("they")
    confirmed = Confirmed(groups={they.span: (story.referent(bill), story.referent(nik))})
    assert story.label(story.say("their", {they: 8}), confirmed=confirmed) == "Bill + Nik"


def test_confidences_fall_down_the_list_and_add_up_to_one_at_most(story):
    ann, beth, cara = story.say("Ann"), story.say("Beth"), story.say("Cara")
    confidences = [each.confidence for each in story.options(story.say("she", {ann: 3, beth: 2, cara: 1}))]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < sum(confidences) <= 1.01


def test_a_model_from_the_first_release_borrows_the_ranker_that_ships(tmp_path, monkeypatch):
    shipped = load_weights()
    shutil.copytree(SHIPPED_MODEL, tmp_path / "ours", ignore=shutil.ignore_patterns("large"))
    (tmp_path / "ours" / "ranker.json").write_text('{"ranking": {"third-person": {"same_role": 1}}, "confidence": {}}')
    monkeypatch.setenv("ANAPHORA_MODEL", str(tmp_path / "ours"))
    assert load_weights() == shipped
