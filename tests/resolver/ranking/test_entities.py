import pytest

from tests.resolver.ranking.stories import Story


def test_a_name_returns_to_its_entity_after_any_absence():
    story = Story()
    first = story.say("Elizabeth")
    for _ in range(500):
        story.say("the house")
    assert story.entity(story.say("Elizabeth")).key == first.span


def test_short_and_long_forms_of_a_name_are_one_entity_under_the_commonest():
    story = Story()
    mentions = [story.say(name) for name in ("Miss Elizabeth Bennet", "Elizabeth", "Elizabeth")]
    assert {story.entity(mention).label for mention in mentions} == {"Elizabeth"}


def test_a_bare_surname_does_not_bridge_husband_and_wife():
    story = Story()
    husband = story.say("Mr. Bennet")
    wife = story.say("Mrs. Bennet", {husband: 6})
    story.say("Bennet", {husband: 6, wife: 6})
    assert story.entity(husband) != story.entity(wife)


def test_one_bad_link_does_not_fuse_two_characters():
    story = Story()
    for _ in range(5):
        jane, lydia = story.say("Jane"), story.say("Lydia")
    story.say("Lydia", {jane: 9})
    assert story.entity(jane) != story.entity(lydia)


def test_a_nickname_joins_the_name_that_it_is_always_linked_to():
    story = Story()
    for _ in range(4):
        full = story.say("Elizabeth")
        short = story.say("Lizzy", {full: 4})
    assert story.entity(short) == story.entity(full)


def test_a_description_takes_the_name_that_is_given_later():
    story = Story()
    stranger = story.say("a stranger")
    story.say("Tom", {stranger: 3})
    assert story.entity(stranger).label == "Tom"


def test_a_wife_is_not_taken_for_her_daughter():
    story = Story()
    for _ in range(6):
        daughter, mother = story.say("Charlotte Lucas"), story.say("Lady Lucas")
    story.say("Lady Lucas", {daughter: 9})
    assert story.entity(daughter) != story.entity(mother)


@pytest.mark.parametrize(
    "names", [("Tom Vane Sr.", "Tom Vane Jr."), ("Tom Vane Jr", "Tom Vane III"), ("Tom Vane", "Tom Vane, Jr.")]
)
def test_father_and_son_of_one_name_stay_apart(names):
    story = Story()
    father, son = map(story.say, names)
    assert story.entity(father) != story.entity(son)


def test_a_name_that_drops_its_suffix_follows_its_link():
    story = Story()
    junior = story.say("Tom Vane Jr.")
    plain, short = story.say("Tom Vane", {junior: 4}), story.say("Vane")
    assert story.entity(junior) == story.entity(plain) == story.entity(short)


def test_a_likely_link_joins_a_repeated_description_but_not_a_new_one():
    story = Story()
    first = story.say("the clerk")
    again, other = story.say("the clerk", {first: 0.4}), story.say("the judge", {first: 0.4})
    assert story.entity(first) == story.entity(again) != story.entity(other)
