"""The word lists that ship with the package. `python -m resolver.wordlists.build` makes them; see NOTICE.txt."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files

_PLURAL_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"))


@dataclass(frozen=True, slots=True)
class GivenName:
    feminine: float
    """The share of its bearers who were recorded as female."""
    count: int
    """How many bearers that share rests on."""


@dataclass(frozen=True, slots=True)
class FamilyName:
    count: int
    """How many people bear it in the United States."""
    asian: float
    """The share of them who are of Asian descent, and so may write it before their given name."""


class NounClass(StrEnum):
    """What a noun most often stands for. `PERSON` is anyone whose gender the word does not tell."""

    MALE = "m"
    FEMALE = "f"
    PERSON = "p"
    ANIMAL = "a"
    GROUP = "g"
    THING = "t"
    THING_OR_PERSON = "e"
    """Most often a thing, but also a word for a person, like "star" or "cleaner"."""


class WordClass(StrEnum):
    VERB = "v"
    PAST = "p"
    """An irregular past tense or participle."""
    ADJECTIVE = "j"
    ADVERB = "r"


class _Table[Entry](Mapping[str, Entry]):
    """A sorted tab-separated file, searched as it is: parsing every row would cost more than a short text does."""

    def __init__(self, file_name: str, parse: Callable[..., Entry]) -> None:
        self._lines = (files(__name__) / file_name).read_text("utf-8").splitlines()
        self._parse = parse

    def __getitem__(self, key: str) -> Entry:
        index = bisect_left(self._lines, key)
        found, *cells = self._lines[min(index, len(self._lines) - 1)].split("\t")
        if found != key:
            raise KeyError(key)
        return self._parse(*cells)

    def __iter__(self) -> Iterator[str]:
        return (line.partition("\t")[0] for line in self._lines)

    def __len__(self) -> int:
        return len(self._lines)


@cache
def given_names() -> Mapping[str, GivenName]:
    """Return the table of given names, keyed in lower case and without accents."""
    return _Table("given_names.tsv", lambda feminine, count: GivenName(float(feminine), int(count)))


@cache
def family_names() -> Mapping[str, FamilyName]:
    """Return the table of family names, keyed like that of given names."""
    return _Table("family_names.tsv", lambda count, asian: FamilyName(int(count), float(asian)))


@cache
def known_people() -> Mapping[str, str]:
    """Return the pronoun set of each well-known person whose given name does not tell it, by folded full name."""
    return _Table("people.tsv", str)


@cache
def known_groups() -> Mapping[str, tuple[str, ...]]:
    """Return each well-known organisation or group by its folded name: its spelling, and then its members."""
    return _Table("groups.tsv", lambda *names: names)


@cache
def _nouns() -> Mapping[str, NounClass]:
    return _Table("nouns.tsv", NounClass)


@lru_cache(maxsize=20_000)
def noun_class(word: str, plural: bool = False) -> NounClass | None:
    """Return the class of a common noun in lower case, or of a well-known place or organisation as it is written.

    A word that is known to be `plural` is looked up by its singular first: "brothers" as "brother".

    >>> noun_class("sisters"), noun_class("nurse"), noun_class("Camelot")
    (<NounClass.FEMALE: 'f'>, <NounClass.PERSON: 'p'>, <NounClass.THING: 't'>)
    """
    singulars = [word.removesuffix(ending) + stem for ending, stem in _PLURAL_ENDINGS if word.endswith(ending)]
    forms = [*singulars, word] if plural else [word, *singulars]
    return next(filter(None, map(_nouns().get, forms)), None)


@cache
def _other_words() -> Mapping[str, frozenset[WordClass]]:
    return _Table("other_words.tsv", lambda letters: frozenset(map(WordClass, letters)))


def word_classes(word: str) -> frozenset[WordClass]:
    """Return what a lower-case word can be besides a noun, for work on text that has no tags."""
    return _other_words().get(word, frozenset())


def word_set(words: str) -> frozenset[str]:
    """Return a short list that is written in the code, with white space between its words."""
    return frozenset(words.split())
