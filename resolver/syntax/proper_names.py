"""Tell whether a noun phrase is a name, and which of its words the name is."""

import re
from collections.abc import Iterable

from resolver.core.quoting import one_line
from resolver.core.spelling import is_english_word
from resolver.names.parsing import LONGEST_NAME, PARTICLES, TITLES
from resolver.syntax.features import INDEFINITE_PEOPLE
from resolver.syntax.outline import NOUNS, PROPER_NOUNS, Outline
from resolver.wordlists import given_names, noun_class, word_classes, word_set

# A tagger that meets an unknown word at the start of a sentence may give it any of these.
_GUESSED_TAGS = NOUNS | word_set("JJ RB UH FW VB")
_FORM_OF_ADDRESS = re.compile(
    r"(?:my )?(?:dear(?:est)? )?(?:dear|sir|madam|ma['’]am|miss|son|niece|nephew|brother|sister|friend|cousin)",
    re.IGNORECASE,
)
_NAME_WORDS = r"[A-ZÀ-Þ][\w.'’-]{0,30}(?:\s[A-ZÀ-Þ][\w.'’-]{0,30}){0,3}"
_WITH_NICKNAME = re.compile(rf"({_NAME_WORDS})\s[\"“'‘(][\w .-]{{1,30}}[\"”'’)]\s({_NAME_WORDS})")
_NUMERAL = re.compile(r"[IVX]{2,}")
_LINKS = (PARTICLES - {"of"}) | {"-", "&"}


class NameFinder:
    def __init__(self, text: str, outlines: Iterable[Outline]) -> None:
        self._text = text
        self.lower_case = frozenset(
            form
            for outline in outlines
            for form, (start, _) in zip(outline.forms, outline.spans, strict=True)
            if text[start].islower()
        )
        """The words that the document writes without a capital somewhere."""

    def name(self, outline: Outline, start: int, head: int, end: int, is_person: bool) -> str:
        """Return the name around `head` in words `start` to `end`, with its title; nothing for a common noun."""
        if nicknamed := _WITH_NICKNAME.fullmatch(self._text, *outline.span(start, end)):
            return one_line(f"{nicknamed[1]} {nicknamed[2]}")
        if not self._heads_name(outline, start, head, end, is_person):
            return ""
        first = self._reach(outline, head, range(head - 1, start - 1, -1))
        last = self._reach(outline, head, range(head + 1, end))
        if outline.form(last + 1) == "of" and self._needs_complement(outline, first, last):
            complement = self._reach(outline, last, range(last + 2 + (outline.form(last + 2) == "the"), end))
            last = max(last, complement)
        begin, stop = outline.span(first, last + 1)
        name = one_line(self._text[begin : min(stop, begin + LONGEST_NAME)])
        return "" if _FORM_OF_ADDRESS.fullmatch(name) else name

    def _heads_name(self, outline: Outline, start: int, head: int, end: int, is_person: bool) -> bool:
        form = outline.forms[head]
        if form == "&":
            return start < head < end - 1 and all(self._is_capital(outline, word) for word in (head - 1, head + 1))
        if not self._is_capital(outline, head):
            return outline.tags[head] in PROPER_NOUNS and form.isalpha() and self._needs_no_capital(outline, head)
        if form in INDEFINITE_PEOPLE or form.endswith("thing"):
            return False
        return self._is_name_word(outline, head) or (is_person and start == head and outline.tags[head] == "NN")

    def _reach(self, outline: Outline, edge: int, words: range) -> int:
        """Return the furthest of `words` that still belongs to the name, over links like "de" and a hyphen."""
        for word in words:
            if self._is_name_word(outline, word) or self._is_title(outline, word) or self._is_numeral(outline, word):
                edge = word
            elif outline.forms[word] not in _LINKS:
                break
        return edge

    def _needs_complement(self, outline: Outline, first: int, last: int) -> bool:
        """Tell "the Bank of England" and "Joan of Arc" from "Mr. Smith of London"."""
        return first == last or (noun_class(outline.forms[last]) is not None and not self._names_person(outline, first))

    def _names_person(self, outline: Outline, first: int) -> bool:
        return self._is_title(outline, first) or outline.forms[first] in given_names()

    def _is_capital(self, outline: Outline, word: int) -> bool:
        return self._text[outline.spans[word][0]].isupper()

    def _needs_no_capital(self, outline: Outline, word: int) -> bool:
        """Tell a word that English does not have, or that ends a given name, as in "Ki-moon"."""
        ends_name = word > 1 and outline.forms[word - 1] == "-" and self._is_capital(outline, word - 2)
        return ends_name or not is_english_word(outline.forms[word])

    def _is_title(self, outline: Outline, word: int) -> bool:
        return outline.forms[word].rstrip(".") in TITLES and self._is_capital(outline, word)

    def _is_numeral(self, outline: Outline, word: int) -> bool:
        """Tell the "VII" of "Henry VII", which is often tagged as a number."""
        return bool(_NUMERAL.fullmatch(self._text, *outline.spans[word]))

    def _is_name_word(self, outline: Outline, word: int) -> bool:
        form, tag = outline.forms[word], outline.tags[word]
        if tag in PROPER_NOUNS:
            return form[0].isalpha() and (self._is_capital(outline, word) or self._needs_no_capital(outline, word))
        if tag not in _GUESSED_TAGS or not self._is_capital(outline, word):
            return False
        if tag in NOUNS and outline.form(word - 1)[-1:].isalnum():
            return True
        if form in self.lower_case:
            return False
        is_listed = noun_class(form) is not None or bool(word_classes(form))
        return not is_listed or (tag == "NN" and form in given_names())
