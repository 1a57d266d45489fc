"""Find a sentence's personal pronouns, by their forms first and their tags second."""

from collections.abc import Mapping

from resolver.pronouns import Case, Pronoun
from resolver.syntax.outline import NOUNS, Outline

_PRONOUN_TAGS = frozenset({"PRP", "PRP$"})
_HOMOGRAPHS = frozenset({"mine", "us", "i", "it"})
_OWNED = NOUNS | {"JJ", "JJR", "JJS"}


def tag_pronouns(outline: Outline, text: str, table: Mapping[str, Pronoun]) -> list[int]:
    """Return their positions, and mend their tags: a tagger knows no pronoun set that a project has added."""
    found = [word for word, form in enumerate(outline.forms) if form in table and _is_pronoun(outline, text, word)]
    for word in found:
        cases = table[outline.forms[word]].cases
        if Case.DETERMINER not in cases:
            outline.tags[word] = "PRP"
        elif len(cases) == 1 or (
            outline.tag(word + 1) in _OWNED
            and word + 1 < outline.owners[word].end
            and outline.owners[word].label == "NP"
        ):
            outline.tags[word] = "PRP$"
        elif outline.tags[word] not in _PRONOUN_TAGS:
            outline.tags[word] = "PRP"
    return found


def _is_pronoun(outline: Outline, text: str, word: int) -> bool:
    """Leave out "a gold mine", "the US", "Henry I" and "IT"."""
    if outline.forms[word] not in _HOMOGRAPHS or outline.tags[word] in _PRONOUN_TAGS:
        return True
    start, end = outline.spans[word]
    written = text[start:end]
    return written in ("it", "It", "us") or (
        written == "mine" and outline.tag(word - 1) not in ("DT", "JJ", "NN", "PRP$")
    )
