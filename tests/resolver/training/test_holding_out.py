from resolver.formats.support.document import AnnotatedText
from resolver.training.holding_out import hold_out
from tests.support.chains import reviewed

TEXT = "Ann came. She sat, her dog by herself, and she said it was hers."


def document(text):
    return AnnotatedText("tale", text, reviewed(text, "Ann, She, her, herself, she, hers"))


def test_a_fifth_of_the_texts_is_held_out_whatever_their_order_and_never_also_taught():
    documents = [document(f"{TEXT} {number}") for number in range(10)] * 2
    taught, held = ({each.text for each in part} for part in hold_out(documents))
    assert (len(taught), len(held), taught & held) == (8, 2, set())
    assert {each.text for each in hold_out(documents[::-1])[1]} == held


def test_a_short_text_is_not_all_that_is_held_out():
    for number in range(20):
        short = AnnotatedText("note", f"Ann said she won {number}.", reviewed("Ann said she won.", "Ann, she"))
        taught, held = hold_out([short, *(document(f"{TEXT} {each}") for each in range(4))])
        assert 5 <= sum(len(each.annotation.verdicts) for each in held) <= 10
        assert len(taught) >= 2


def test_a_lone_document_holds_out_its_last_decisions():
    (taught,), (held,) = hold_out([document(TEXT)])
    (last,) = held.annotation.verdicts
    assert TEXT[slice(*last)] == "hers"
    assert last not in {*taught.annotation.verdicts, *(span for chain in taught.annotation.chains for span in chain)}
