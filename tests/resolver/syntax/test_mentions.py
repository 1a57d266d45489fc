import pytest

from resolver.core.mentions import Kind, Role
from tests.support.trees import clause, mention, parsed


def subject(phrase):
    syntax = parsed(clause(phrase, "came"))
    return syntax, syntax.mention((0, len(syntax.analysis.text) - len(" came .")))


@pytest.mark.parametrize(
    ("phrase", "head", "plural"),
    [
        ("the/DT old/JJ stone/NN wall/NN", "wall", False),
        ("(NP the/DT king/NN) (PP of/IN (NP the/DT elves/NNS))", "king", False),
        ("(NP the/DT king/NN 's/POS) sons/NNS", "sons", True),
        ("the/DT king/NN 's/POS", "king", False),
        ("(NP the/DT poet/NN) ,/, (NP Byron/NNP)", "poet", False),
        ("(NP the/DT book/NN) (SBAR (S (NP Ann/NNP) (VP read/VBD)))", "book", False),
        ("a/DT (ADJP (NP five/CD year/NN) old/JJ) boy/NN", "boy", False),
        ("(NP some/DT) (PP of/IN (NP the/DT men/NNS))", "some", True),
        ("(NP some/DT) (PP of/IN (NP the/DT milk/NN))", "some", False),
        ("the/DT mother/NN -/HYPH in/IN -/HYPH law/NN", "mother", False),
        ("Bill/NNP and/CC Nik/NNP", "and", True),
        ("(NP (NP a/DT man/NN) (PP in/IN (NP red/NN))) and/CC (NP a/DT dog/NN)", "and", True),
        ("Bill/NNP or/CC Nik/NNP", "or", False),
        ("the/DT sales/NNS and/CC marketing/NN team/NN", "team", False),
        ("the/DT police/NN", "police", True),
        ("her/PRP$ own/JJ", "own", False),
    ],
)
def test_head_and_number(phrase, head, plural):
    syntax, found = subject(phrase)
    assert (syntax.analysis.text[slice(*found.head)], found.plural) == (head, plural)


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("poor/JJ Mrs./NNP Bennet/NNP", "Mrs. Bennet"),
        ("Elizabeth/NNP Bennet/NNP 's/POS", "Elizabeth Bennet"),
        ("my/PRP$ sister/NN Jane/NNP", "Jane"),
        ("(NP Lady/NNP Catherine/NNP) (PP de/IN (NP Bourgh/NNP))", "Lady Catherine de Bourgh"),
        ("(NP the/DT Bank/NNP) (PP of/IN (NP England/NNP))", "Bank of England"),
        ("(NP Mr./NNP Smith/NNP) (PP of/IN (NP London/NNP))", "Mr. Smith"),
        ("Procter/NNP &/CC Gamble/NNP", "Procter & Gamble"),
        ("Zorvath/NN", "Zorvath"),
        ("Zorvath/JJ Kell/NNP", "Zorvath Kell"),
        ("Water/NN", ""),
        ("Somebody/NN", ""),
        ("the/DT king/NNP", ""),
        ("(NP Kim/NNP 's/POS) sister/NN", ""),
        ("Bill/NNP and/CC Nik/NNP", ""),
    ],
)
def test_name(phrase, name):
    _, found = subject(phrase)
    assert (found.name, found.kind) == (name, Kind.NAME if name else Kind.NOUN)


@pytest.mark.parametrize(
    ("phrase", "takes"),
    [
        ("her/PRP$ brother/NN Zorvath/NNP", ("he",)),
        ("her/PRP$ son/NN Zorvason/NNP", ("he",)),
        ("(NP one/CD) (PP of/IN (NP the/DT girls/NNS))", ("she",)),
        ("every/DT student/NN", ("he", "she", "they")),
        ("Zorvath/NNP", ()),
        ("Camelot/NNP", ("it",)),
    ],
)
def test_own_words_tell_the_pronoun_sets(phrase, takes):
    assert subject(phrase)[1].takes == takes


def test_roles():
    syntax = parsed(
        "(S (NP Today/NN) (NP (NP Ann/NNP) ,/, (NP a/DT doctor/NN) ,/,)"
        "(VP gave/VBD (NP (NP Bill/NNP 's/POS) dog/NN) (PP to/TO (NP Nik/NNP))))",
        clause("Tom/NNP", "was", "(NP a/DT fool/NN)"),
        "(SQ Did/VBD (NP Eve/NNP) (VP go/VB))",
        "(SINV ``/`` (INTJ No/UH) ''/'' (VP said/VBD) (NP Alice/NNP))",
    )
    expected = {
        Role.SUBJECT: ["Ann", "Tom", "Eve", "Alice"],
        Role.OBJECT: ["Bill 's dog"],
        Role.POSSESSOR: ["Bill", "Bill 's"],
        Role.PREDICATE: ["a doctor", "a fool"],
        Role.OTHER: ["Today", "Nik"],
    }
    for role, phrases in expected.items():
        assert {words: mention(syntax, words).role for words in phrases} == dict.fromkeys(phrases, role)


def test_a_span_that_is_no_node_has_the_type_of_the_mention_with_its_head():
    syntax = parsed(clause("The/DT old/JJ cleaner/NN", "came"), types={"The old cleaner": "person"})
    found = mention(syntax, "old cleaner")
    assert (found.type, found.role, found.clause) == ("person", Role.SUBJECT, (0, 22))


def test_words_spelt_like_pronouns_are_left_out():
    syntax = parsed(clause("The/DT US/NNP", "sold", "(NP us/PRP) (NP a/DT mine/NN) (PP of/IN (NP mine/NN))"))
    assert [(pronoun.text, pronoun.person) for pronoun in syntax.pronouns] == [("us", 1), ("mine", 1)]


@pytest.mark.parametrize(
    ("rest", "empty"),
    [
        ("is/VBZ raining/VBG", True),
        ("seems/VBZ that/IN", True),
        ("would/MD not/RB be/VB easy/JJ to/TO", True),
        ("seems/VBZ old/JJ", False),
        ("was/VBD very/RB good/JJ", False),
    ],
)
def test_an_empty_it_is_told_by_its_construction(rest, empty):
    assert parsed(f"(S (NP It/PRP) (VP {rest}))").pronouns[0].empty is empty


def test_a_numeral_belongs_to_its_name_however_it_is_tagged():
    _, found = subject("Henry/NNP VII/CD")
    assert found.name == "Henry VII"
