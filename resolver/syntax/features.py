"""What a noun phrase's own words tell of it: whether it is a name, its number, and the pronouns that it takes."""

from collections.abc import Set

from resolver.names import TITLES, is_organisation
from resolver.names.parsing import LONGEST_NAME, PARTICLES
from resolver.syntax.heads import CONJUNCTIONS, main_noun
from resolver.syntax.outline import NOUNS, PROPER_NOUNS, Outline
from resolver.syntax.repairs import is_year
from resolver.wordlists import NounClass, given_names, noun_class, word_set

Sets = tuple[str, ...]

PERSON: Sets = ("he", "she")
ANYONE: Sets = ("he", "she", "they")
ANIMAL: Sets = ("it", "he", "she")
GROUP: Sets = ("it", "they")
THING: Sets = ("it",)

_BY_CLASS = {
    NounClass.MALE: ("he",),
    NounClass.FEMALE: ("she",),
    NounClass.PERSON: PERSON,
    NounClass.ANIMAL: ANIMAL,
    NounClass.GROUP: GROUP,
    NounClass.THING: THING,
    NounClass.THING_OR_PERSON: THING,
}
_BY_TYPE = {"person": PERSON, "animal": ANIMAL, "organization": GROUP}
_INDEFINITE_PEOPLE = frozenset(first + last for first in ("some", "any", "every", "no") for last in ("one", "body")) | {
    "whoever"
}
_ANY_ONE_OF = frozenset({"every", "each", "any", "no"})
_PLURAL_WORDS = word_set("these those both many few several others people police cattle folk")
_PARTS = word_set("all some most any none half lot lots rest majority number plenty couple percent % each")
_YOUNG = frozenset({"baby", "child", "infant", "creature"})


def proper_name(outline: Outline, text: str, start: int, head: int, lower_case: Set[str]) -> str:
    """Return the name that ends at `head`, with its title; nothing if `head` is a common noun."""
    if not _is_name_word(outline, text, head) and not _is_untagged_name(outline, text, start, head, lower_case):
        return ""
    forms, first = outline.forms, head
    while first > start:
        before = first - 1
        if forms[before] in ("-", ".") or (forms[before] in PARTICLES and forms[before] != "of"):
            before -= forms[before] in ("-", ".") and before > start
        if not (_is_name_word(outline, text, before) or _is_title(outline, text, before) or forms[before] in PARTICLES):
            break
        first = before
    begin, end = outline.span(first, head + 1)
    return " ".join(text[begin : min(end, begin + LONGEST_NAME)].split())


def _is_capital(outline: Outline, text: str, word: int) -> bool:
    return text[outline.spans[word][0]].isupper()


def _is_name_word(outline: Outline, text: str, word: int) -> bool:
    tag = outline.tags[word]
    if tag in PROPER_NOUNS:
        return outline.forms[word][0].isalpha()
    return tag in NOUNS and outline.form(word - 1)[-1:].isalnum() and _is_capital(outline, text, word)


def _is_title(outline: Outline, text: str, word: int) -> bool:
    return outline.forms[word].rstrip(".") in TITLES and _is_capital(outline, text, word)


def _is_untagged_name(outline: Outline, text: str, start: int, head: int, lower_case: Set[str]) -> bool:
    """Catch a name that opens a sentence, where the tagger cannot learn from its capital."""
    form = outline.forms[head]
    if start != head or not _is_capital(outline, text, head) or form in lower_case or outline.tags[head] not in NOUNS:
        return False
    if form in _INDEFINITE_PEOPLE or form.endswith("thing"):
        return False
    return noun_class(form) is None or (outline.tags[head] == "NN" and form in given_names())


def is_plural(outline: Outline, head: int) -> bool:
    form, tag = outline.forms[head], outline.tags[head]
    if form in CONJUNCTIONS:
        return form in ("and", "&")
    if form in _PARTS and (whole := _whole(outline, head)) is not None:
        return outline.tags[whole] in ("NNS", "NNPS") or outline.forms[whole] in ("them", "us", *_PLURAL_WORDS)
    if tag == "CD":
        return form not in ("one", "1") and not is_year(form)
    return tag in ("NNS", "NNPS") or form in _PLURAL_WORDS


def _whole(outline: Outline, head: int) -> int | None:
    """Return the head of what a part is taken from: "girls" in "one of the girls"."""
    if outline.form(head + 1) != "of" or head + 2 >= len(outline.forms):
        return None
    return main_noun(outline, head + 2, min(head + 10, len(outline.forms)))


def sets_of_noun(outline: Outline, start: int, head: int, mention_type: str) -> Sets:
    """Return the pronoun sets that a common noun phrase allows. A word for a man or a woman outweighs its type."""
    form = outline.forms[head]
    if form in _INDEFINITE_PEOPLE:
        return ANYONE
    if form in ("one", "each") and (whole := _whole(outline, head)) is not None:
        head, form = whole, outline.forms[whole]
    found = noun_class(form, outline.tags[head] == "NNS") if outline.tags[head] in NOUNS else None
    if found in (NounClass.MALE, NounClass.FEMALE):
        return _BY_CLASS[found]
    if found is NounClass.GROUP and mention_type in ("", "person", "organization"):
        return GROUP
    if form in _YOUNG:
        return ANIMAL
    if found is NounClass.THING and mention_type == "person":
        return THING
    sets = _BY_TYPE.get(mention_type, THING) if mention_type else _BY_CLASS[found or NounClass.THING]
    is_unspecific = outline.forms[start] in _ANY_ONE_OF or form in ("person", "individual")
    return ANYONE if sets == PERSON and is_unspecific else sets


def sets_of_name(name: str, mention_type: str) -> Sets:
    """Return what a name allows before the lexicon is asked: nothing is known of an untyped one that is not listed."""
    if mention_type:
        return _BY_TYPE.get(mention_type, THING)
    if is_organisation(name):
        return GROUP
    found = noun_class(name)
    return _BY_CLASS[found] if found else ()
