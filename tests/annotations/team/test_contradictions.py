"""Two people who contradict each other, from their steps to the export."""

import json

import pytest

from annotations.actions.corpus.link_entity import link_entity
from annotations.actions.files.export import export_project
from annotations.actions.files.import_annotation import import_annotation
from annotations.actions.review.decide import Choice, decide
from annotations.actions.review.describe_entity import describe_entity
from annotations.actions.review.take_step import Origin
from annotations.core.errors import Refusal
from annotations.queries.accounts.access import OPERATOR
from annotations.queries.files.annotated_texts import Selection
from annotations.queries.gold.derivation import gold_of
from resolver.core.annotation import Outcome
from resolver.core.entities import Anchor, Entity
from tests.support.chains import imported, span_of

API = "/api/projects/tales"
SAILORS = "John met Bill. The sailors were on the quay. They were tired. Nobody helped them."
DOOR = "John opened the door. He stood in the rain. Nobody knew him."
CAPTAIN = "John met Bill. The captain was tired. He sat down. He drank. He slept well."
BENNETS = (
    "Jane Bennet visited Mary. Miss Bennet was tired, and she sat down. Then she drank some tea. "
    "Elizabeth Bennet came in, and she smiled."
)
THRICE = ("He", "He#2", "He#3")


def answer(user, document, answers, curation=False):
    """`answers` gives each pronoun words like "The captain = John" or "John + Bill", or none for a new entity."""
    text = document.content.text
    for pronoun, words in answers.items():
        named = [each.split(" = ") for each in words.split(" + ") if each]
        anchors = [Anchor(span_of(text, each[0]), "", Entity(span_of(text, each[-1]), "")) for each in named]
        outcome = Outcome.SPLIT if len(anchors) > 1 else Outcome.ENTITY
        decide(Origin(user, document, curation), [Choice(span_of(text, pronoun), outcome, anchors)])


def gold_words(document):
    return [" ".join(document.content.text[start:end] for start, end in chain) for chain in gold_of(document).chains]


def is_complete(project, api):
    exported = json.loads(export_project(OPERATOR, project, "jsonl", Selection()).data)["complete"]
    assert api.get(f"{API}/dashboard/").json()["progress"]["complete"] == exported
    return exported


def questions(api):
    return api.get(f"{API}/disputes/?show=open").json()["results"]


def side_with(api, item, person):
    said = next(each for each in item["answers"] if each["person"] == person)
    anchors = [{"span": each["anchor"], "entity": each["entity"]} for each in said["referents"]]
    decisions = [{"span": item["span"], "outcome": said["outcome"], "anchors": anchors}]
    step = {"id": str(item["span"][0]), "kind": "decide", "decisions": decisions}
    assert api.post(f"/api/documents/{item['document']}/steps/?layer=curation", step).status_code < 300


def thrice(*words):
    return dict(zip(THRICE, words, strict=True))


@pytest.mark.parametrize(
    ("text", "anns", "bobs", "asked", "disagreements", "gold"),
    [
        (
            SAILORS,
            dict.fromkeys(("They", "them"), "John + Bill"),
            dict.fromkeys(("They", "them"), "The sailors"),
            ["They"],
            2,
            {"ann": ["John", "Bill", "They them"], "bob": ["The sailors They them"]},
        ),
        (
            DOOR,
            {"He": "", "him": "He"},
            {"He": "John", "him": "John"},
            ["He"],
            2,
            {"ann": ["He him"], "bob": ["John He him"]},
        ),
        (
            CAPTAIN,
            dict.fromkeys(THRICE, "The captain = John"),
            dict.fromkeys(THRICE, "The captain = Bill"),
            ["The captain"],
            3,
            {"ann": ["John The captain He He He"], "bob": ["Bill The captain He He He"]},
        ),
        (
            CAPTAIN,
            thrice("The captain = John", "John", "John"),
            thrice("The captain = Bill", "Bill", "Bill"),
            ["The captain", "He#2", "He#3"],
            3,
            {"ann": ["John The captain He He He"], "bob": ["Bill The captain He He He"]},
        ),
        (
            CAPTAIN,
            thrice("The captain = John", "John", "John"),
            thrice("The captain = Bill", "Bill", "John"),
            ["The captain", "He#2"],
            2,
            {"ann": ["John The captain He He He"], "bob": ["John He", "Bill The captain He He"]},
        ),
    ],
    ids=["group", "new entity", "one anchor", "anchor and names", "one agreed"],
)
@pytest.mark.parametrize("winner", ["ann", "bob"])
def test_a_contradiction_reaches_the_curator_once(
    project, ready, ann, bob, api, text, anns, bobs, asked, disagreements, gold, winner
):
    document = ready(text)
    answer(ann, document, anns)
    answer(bob, document, bobs)

    assert [tuple(item["span"]) for item in questions(api)] == [span_of(text, each) for each in asked]
    assert api.get(f"{API}/agreement/").json()["disagreements"] == disagreements
    assert api.get(f"{API}/disputes/?show=disagreements").json()["count"] == disagreements
    assert not is_complete(project, api)

    for item in questions(api):
        side_with(api, item, winner)

    assert (questions(api), gold_words(document), is_complete(project, api)) == ([], gold[winner], True)


def test_a_contested_phrase_keeps_a_document_unfinished_though_every_pronoun_is_agreed(project, ready, ann, bob, api):
    document = ready(CAPTAIN)
    import_annotation(ann, document, imported(CAPTAIN, "John, The captain, He, He#2, He#3", "Bill"))
    import_annotation(bob, document, imported(CAPTAIN, "John, He, He#2, He#3", "Bill, The captain"))

    assert (gold_words(document), len(questions(api))) == (["John He He He", "Bill"], 1)
    assert not is_complete(project, api)


@pytest.fixture
def bennets(ready, ann, bob):
    document = ready(BENNETS)
    for user, second in ((ann, "Mary"), (bob, "Miss Bennet = Elizabeth Bennet")):
        answer(user, document, dict.fromkeys(("she", "she#3"), "Miss Bennet = Elizabeth Bennet") | {"she#2": second})
    return document


def test_a_ruling_through_an_agreed_anchor_changes_its_own_pronoun_alone(bennets, curator):
    answer(curator, bennets, {"she#2": "Miss Bennet = Jane Bennet"}, curation=True)

    assert gold_words(bennets) == ["Jane Bennet she", "Miss Bennet she Elizabeth Bennet she"]


def test_an_answer_is_listed_whole(bennets, api):
    assert [each["label"] for each in questions(api)[0]["answers"]] == ["Mary", "Miss Bennet = Elizabeth Bennet"]


@pytest.mark.parametrize(("words", "state"), [("Mary", "settled"), ("Jane Bennet", "reopened")])
def test_a_newcomer_reopens_a_ruling_only_by_differing_from_it(bennets, member, api, words, state):
    side_with(api, questions(api)[0], "ann")
    answer(member("cy"), bennets, {"she#2": words})

    assert [item["state"] for item in api.get(f"{API}/disputes/").json()["results"]] == [state]


def test_a_pronoun_closed_as_ambiguous_finishes_its_document_and_keeps_its_readings(project, bennets, curator, api):
    span, readings = span_of(BENNETS, "she#2"), (span_of(BENNETS, "Mary"), span_of(BENNETS, "Elizabeth Bennet"))
    choice = Choice(span, Outcome.AMBIGUOUS, [Anchor(each, "") for each in readings])
    decide(Origin(curator, bennets, True), [choice])

    assert gold_of(bennets).verdicts[span].antecedents == readings
    assert gold_words(bennets) == ["Mary", "Miss Bennet she Elizabeth Bennet she"]
    assert is_complete(project, api)
    assert api.get(f"{API}/disputes/").json()["results"][0]["ruling"]["label"].startswith("ambiguous: Mary or ")


def describe(user, document, words, type=None, curation=False, **attributes):
    entity = Entity(span_of(document.content.text, words), "")
    describe_entity(Origin(user, document, curation), entity, type, attributes or None)


def details_in_gold(document):
    return [(each.type, dict(each.attributes)) for each in gold_of(document).details.values()]


@pytest.fixture
def agreed(ready, ann, bob):
    document = ready(DOOR)
    for user in (ann, bob):
        answer(user, document, {"He": "John", "him": "John"})
    return document


def test_a_type_and_an_attribute_on_which_people_differ_wait_for_a_curator(project, agreed, ann, bob, api):
    describe(ann, agreed, "John", "person", role="son", age="9")
    describe(bob, agreed, "him", "animal", role="dog", age="9")
    listed = api.get(f"{API}/disputes/details/").json()["results"]
    assert [(each["attribute"], [said["value"] for said in each["answers"]]) for each in listed] == [
        (None, ["person", "animal"]),
        ("role", ["son", "dog"]),
    ]
    assert "Take “animal”" in api.get("/projects/tales/adjudication/").text
    for dispute, value in zip(listed, ("animal", "cat"), strict=True):
        assert not is_complete(project, api)
        assert api.post(f"{API}/disputes/details/", {**dispute, "value": value}).status_code == 204
        assert api.post(f"{API}/disputes/details/", {**dispute, "value": "late"}).status_code == 409
    assert is_complete(project, api)
    assert details_in_gold(agreed) == [("animal", {"age": "9", "role": "cat"})]
    assert gold_words(agreed) == ["John He him"]


def test_one_documents_disputed_types_are_not_counted_with_anothers(agreed, ready, ann, bob, api):
    other = ready(DOOR)
    for user, kind in ((ann, "person"), (bob, "animal")):
        answer(user, other, {"He": "John"})
        for document in (agreed, other):
            describe(user, document, "John", kind)
    page = api.get(f"/projects/tales/adjudication/?document={other.pk}").text
    assert page.count("Take “animal”") == 1
    assert "These are the first of" not in page


def test_a_curator_describes_and_links_an_agreed_entity_without_moving_its_mentions(agreed, curator):
    john = Entity(span_of(DOOR, "John"), "")
    link_entity(Origin(curator, agreed, curation=True), john, "John")
    assert gold_words(agreed) == ["John He him"]
    describe(curator, agreed, "He", "person", curation=True)
    assert gold_words(agreed) == ["John He him"]
    assert details_in_gold(agreed) == [("person", {"cast": "John"})]


def test_describing_a_contested_mention_does_not_settle_it_unseen(ready, ann, bob, curator, api):
    document = ready(CAPTAIN)
    answer(ann, document, {"He": "The captain = John"})
    answer(bob, document, {"He": "The captain = Bill"})
    assert questions(api)
    with pytest.raises(Refusal, match="Decide that first"):
        describe(curator, document, "The captain", "person", curation=True)
