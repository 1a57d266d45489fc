"""Chat, mail and scanned pages, through the shipped model. A word in square brackets is the one that is tested."""

import re

import pytest

import resolver
from resolver.analysis.words import split_tokens
from resolver.reports import as_rewritten


def resolved(marked):
    start, end = re.search(r"\[[^\]\d]+\]", marked).span()
    return resolver.resolve(marked[:start] + marked[start + 1 : end - 1] + marked[end:]), (start, end - 2)


@pytest.mark.parametrize(
    "marked",
    [
        "The form is new. See www.example.org/[it]/form today.",
        "Otto left. Write to lin.[he]@example.org instead.",
        "The log is in /var/[it]/log now.",
        "The farmer shot a [she]-bear.",
        "Otto is a know-[it]-all.",
        "Ida thanked her fat-\n[her] warmly.",
        "The firm made a prof- [it] last year.",
        "My screen froze, so I rang [IT].",
        "The fees in [HE] have risen.",
        "They drove to Bangor, [ME], last week.",
        "Otto spoke first. Professor [He] replied.",
        "The hall was built by [I]. M. Pei.",
        "Otto met Xiaoming [He] in May.",
    ],
)
def test_a_word_that_only_looks_like_a_pronoun_is_never_asked_about(marked):
    resolution, span = resolved(marked)
    assert span not in {proposal.anaphor for proposal in resolution.proposals}


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("Otto called, [hes] on the train.", "Otto"),
        ("Otto called. [He]´ll be late.", "Otto"),
        ("A tenant must lock [his/her] door.", "A tenant"),
        ("Ida bought a boat. She was VERY proud of [IT].", "a boat"),
        ("OTTO LOST THE KEY AND [HE] IS ANGRY.", "OTTO"),
        ("The tenant knocks, and [(s)he] waits.", "The tenant"),
        ("Henrietta “Hetty” Marsh keeps bees. [She] is ninety.", "Henrietta Marsh"),
        ("Edward (Ted) Marsh keeps bees. [He] is ninety.", "Edward Marsh"),
        ("The dentist came in late with her bag. Her assistant said [he] cycles.", "Her assistant"),
        ("Otto Holm came in with Paul. [He] was much taller than Otto Holm.", "Paul"),
        ("Greta Holm hired Nora. [She] admired Greta.", "Nora"),
        ("Farmers fence their fields to guard [them].", "their fields"),
        ("The porter shut the door. He slept. The baker woke at four. [He] lit the oven.", "The baker"),
        ("The Buyer shall collect the Goods at [its] own expense.", "the Buyer"),
        ("Ida: My sister rang.\nNora: What did [she] want?", "My sister"),
    ],
)
def test_a_pronoun_finds_its_entity(marked, label):
    resolution, span = resolved(marked)
    assert [each.entity.label for each in resolution.options[span].anchors] == [label]


def test_a_clause_is_offered_first_for_an_it_that_is_judged_as_a_fact():
    resolution, span = resolved("The mayor resigned, and [it] surprised everyone.")
    assert [(each.text, each.entity) for each in resolution.options[span].anchors] == [("The mayor resigned", None)]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Nora parked outside. Her van was old, and it leaked.", "Nora's van was old, and Nora's van leaked."),
        ('"My uncle is late," said Nora. We waited for him.', "We waited for Nora's uncle."),
        ("I rang my mother. She was out.", "My mother was out."),
        ("The coun-\ncil met. It voted.", "The council voted."),
        ("The band rehearsed. They write songs and play gigs.", "The band writes songs and plays gigs."),
    ],
)
def test_rewriting_gives_true_sentences(text, ending):
    assert as_rewritten(resolver.resolve(text)).endswith(ending)


def test_the_tokens_of_exports_are_not_those_that_analysis_joins():
    assert split_tokens("Shes at a.org/it, his/her").forms == "Shes at a . org / it , his / her".split()


NOVEL = (
    "The old man in the black coat, who had driven the carriage from London, stood by the gate. His zeal had left him, "
    "and the excess of his grief was plain to Mrs. Holm, the widow of his oldest friend."
)


def mentions_in(text):
    return [question.anaphor for passage in resolver.resolve(text).passages for question in passage.questions]


def test_a_phrase_is_asked_about_once_however_it_could_be_cut():
    heads = [mention.head for mention in mentions_in(NOVEL)]
    assert len(heads) == len(set(heads)) > 8


def test_only_people_are_people_and_a_carriage_is_a_vehicle():
    types = {NOVEL[slice(*mention.head)]: mention.type for mention in mentions_in(NOVEL)}
    assert (types["man"], types["Holm"], types["London"], types["carriage"]) == ("person", "person", "place", "vehicle")
    assert {types["zeal"], types["excess"], types["grief"]} <= {"abstract", "event"}


@pytest.mark.parametrize(
    "text", ["Google bought the startup because it needed better maps.", "Nora Holm thanked the woman, and she left."]
)
def test_an_object_is_not_joined_to_its_own_subject(text):
    (passage,) = resolver.resolve(text).passages
    subject, acted_on = (passage.links[each.anaphor.span].entity for each in passage.questions[:2])
    assert subject != acted_on


def test_a_name_in_a_quotation_is_not_the_subject_of_said():
    text = "“My dear Mr. Holm,” said his lady to him one day, “have you heard?”"
    (him,) = (each for each in resolver.resolve(text).passages[0].questions if each.anaphor.text == "him")
    assert him.subject is None or text[slice(*him.subject)] == "lady"
