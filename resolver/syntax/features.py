"""What a noun phrase's own words tell of it: its person and number, and the pronouns that it takes."""

import re
from itertools import product

from resolver.names import is_organisation, parse_name
from resolver.syntax.heads import CONJUNCTIONS, main_noun
from resolver.syntax.outline import NOUNS, Outline
from resolver.wordlists import NounClass, given_names, noun_class, word_set

Sets = tuple[str, ...]

_PERSON = ("he", "she")
_ANYONE = ("he", "she", "they")
_THING_OR_PERSON = ("it", "he", "she")
_GROUP = ("it", "they")
_THING = ("it",)
_GENDERS: dict[NounClass | None, Sets] = {NounClass.MALE: ("he",), NounClass.FEMALE: ("she",)}
_BY_CLASS = _GENDERS | {NounClass.PERSON: _PERSON, NounClass.ANIMAL: _THING_OR_PERSON, NounClass.GROUP: _GROUP}
_BY_TYPE = {"person": _PERSON, "animal": _THING_OR_PERSON, "organization": _GROUP}

INDEFINITE_PEOPLE = frozenset(map("".join, product(("some", "any", "every", "no"), ("one", "body")))) | {"whoever"}
_ANY_ONE_OF = word_set("every each any no")
_PLURAL_WORDS = word_set("these those both many few several others people police cattle folk them us")
_PARTS = word_set("all some most any none half lot lots rest majority number plenty couple percent % each")
_YOUNG = word_set("baby child infant creature")
_VEHICLES = word_set(
    "vehicle car automobile cab taxi van truck lorry bus omnibus tram train locomotive bicycle bike motorcycle tractor "
    "carriage coach chaise cart wagon waggon buggy gig hansom chariot sledge sleigh ship boat vessel steamer steamboat "
    "ferry yacht canoe barge schooner frigate submarine aircraft airplane aeroplane plane helicopter spacecraft"
)
_AGENT_ENDINGS = ("er", "or", "ist", "man")
_LONGEST_WHOLE = 8
_YEAR = re.compile(r"\d{3,4}")


def person_of(outline: Outline, head: int) -> int:
    """A coordination has the lowest person of its parts: "Ann and I" are "we"."""
    if outline.forms[head] != "and":
        return 3
    parts = {outline.form(head - 1), outline.form(head + 1)}
    return 1 if parts & {"i", "me", "myself", "we"} else 2 if "you" in parts else 3


def is_plural(outline: Outline, head: int) -> bool:
    form, tag = outline.forms[head], outline.tags[head]
    if form in CONJUNCTIONS:
        return form in ("and", "&")
    if form in _PARTS and (whole := _whole(outline, head)) is not None:
        form, tag = outline.forms[whole], outline.tags[whole]
    elif tag == "CD":
        return form not in ("one", "1") and not _YEAR.fullmatch(form)
    return tag in ("NNS", "NNPS") or form in _PLURAL_WORDS


def _whole(outline: Outline, head: int) -> int | None:
    """Return the head of what a part is taken from: "girls" in "one of the girls"."""
    if outline.form(head + 1) != "of" or head + 2 >= len(outline.forms):
        return None
    return main_noun(outline, head + 2, min(head + 2 + _LONGEST_WHOLE, len(outline.forms)))


def sets_of_noun(outline: Outline, start: int, head: int, mention_type: str) -> Sets:
    """Return the pronoun sets that a common noun phrase allows."""
    form = outline.forms[head]
    if form in INDEFINITE_PEOPLE:
        return _ANYONE
    if form in ("one", "each") and (whole := _whole(outline, head)) is not None:
        head, form = whole, outline.forms[whole]
    found = noun_class(form, outline.tags[head] == "NNS") if outline.tags[head] in NOUNS else None
    is_agent = found is NounClass.THING_OR_PERSON and not mention_type and form.endswith(_AGENT_ENDINGS)
    sets = _THING_OR_PERSON if is_agent or form in _YOUNG else _sets_by_class_and_type(found, mention_type)
    is_unspecific = outline.forms[start] in _ANY_ONE_OF or form in ("person", "individual")
    return _ANYONE if sets == _PERSON and is_unspecific else sets


def _sets_by_class_and_type(found: NounClass | None, mention_type: str) -> Sets:
    """The type picks among a word's senses, but makes no person of "her hand" and no thing of "his wife"."""
    overruled = mention_type == "person" and found in (NounClass.THING, NounClass.ANIMAL, NounClass.GROUP)
    if not mention_type or overruled or found in _GENDERS:
        return _BY_CLASS.get(found, _THING)
    return _BY_TYPE.get(mention_type, _THING)


def name_features(outline: Outline, start: int, head: int, name: str, mention_type: str) -> tuple[bool, Sets]:
    """Return whether a name is plural, and what it allows before the lexicon is asked: nothing if it is unknown."""
    before = outline.forms[start:head]
    if outline.forms[head] == "&" or outline.tags[head] in ("NNS", "NNPS"):
        if name.lower() == outline.forms[head] and "the" in before and noun_class(name.lower()) is NounClass.THING:
            return True, _THING  # a contract's "the Goods"
        if mention_type not in ("", "person", "animal") or outline.forms[head] == "&":
            return False, _GROUP
        if "the" in before or not (parse_name(name).title or parse_name(name).given in given_names()):
            return True, _PERSON
    if gendered := _GENDERS.get(noun_class(_word_before_name(before, name))):
        return False, gendered
    if mention_type:
        return False, _BY_TYPE.get(mention_type, _THING)
    if is_organisation(name):
        return False, _GROUP
    found = None if name.islower() else noun_class(name)
    return False, _BY_CLASS.get(found, _THING) if found else ()


def _word_before_name(words: list[str], name: str) -> str:
    """Return the last of `words` that is no part of the name: "brother" in "her brother Kim Lee"."""
    parts = {*name.lower().split(), *re.findall(r"\w+|\S", name.lower())}
    return next((word for word in reversed(words) if word not in parts), "")


def refined_type(outline: Outline, head: int, mention_type: str) -> str:
    """The model takes vehicles for objects, or for places where people sit in them."""
    noun = outline.forms[head]
    is_vehicle = not _VEHICLES.isdisjoint((noun, noun.removesuffix("s"), noun.removesuffix("es")))
    return "vehicle" if is_vehicle and mention_type in ("object", "place") else mention_type
