import pytest
from hypothesis import given
from hypothesis import strategies as st

from resolver.analysis.words import Gap, split_words


def paragraph_openers(text):
    words = split_words(text)
    return [form for form, gap in zip(words.forms, words.gaps, strict=True) if gap is Gap.PARAGRAPH]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("“He’s Kim’s,” she said.", "\" He 's Kim 's , \" she said ."),
        ("Mr. O'Neil can't--won't.", "Mr. O'Neil ca n't -- wo n't ."),
        ("The U.S. paid 1,000.50 to J. Smith", "The U.S. paid 1,000.50 to J. Smith"),
        ("_she_ saw Zoe\u0308 👩‍👩‍👧.", "_ she _ saw Zoe\u0308 👩‍👩‍👧 ."),
    ],
)
def test_clitics_and_punctuation_are_split_off(text, forms):
    assert split_words(text).forms == forms.split(" ")


@given(st.text(st.sampled_from("ab AZ.'’\"\r\n-1\u0301😀_")))
def test_words_cover_everything_but_white_space_once(text):
    words = split_words(text)
    assert "".join(text[start:end] for start, end in words.spans) == "".join(text.split())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_wrapped_line_goes_on_and_a_blank_line_does_not(line_end):
    text = "It was very late when she wrote to\nAnna about it, and then she went to\nbed.\n\nMorning came."
    assert paragraph_openers(text.replace("\n", line_end)) == ["It", "Morning"]


def test_a_heading_on_its_own_line_ends_a_paragraph():
    assert paragraph_openers("The Storm\nNobody on the island slept that night.") == ["The", "Nobody"]
