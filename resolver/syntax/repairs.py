"""Add to a Penn-style outline the noun phrases that the resolvers expect and the treebank leaves out."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from resolver.syntax.outline import NOUNS, PROPER_NOUNS, Outline, Phrase

_START = attrgetter("start")
_BEFORE_A_NOUN = frozenset({"DT", "PRP$", "JJ", "JJR", "JJS", "CD"})


def repair(outline: Outline, pronouns: Iterable[int]) -> None:
    for word, tag in enumerate(outline.tags):
        owner = outline.owners[word]
        if tag in NOUNS and owner.label != "NP":
            _wrap_stray_noun(outline, word)
        elif tag == "CC" and owner.label == "NP":
            _wrap_conjuncts(outline, word)
        elif tag == "POS":
            _wrap_possessor(outline, word)
        elif tag == "WRB" and outline.forms[word] == "when":
            _attach_to_date(outline, word)
    for word in pronouns:
        owner = outline.owners[word]
        if owner.label != "NP" or owner.end - owner.start > 1:
            _wrap(outline, owner, word, word + 1)


def _wrap(outline: Outline, parent: Phrase, start: int, end: int) -> Phrase:
    """Put an NP over words `start` to `end`, which must be whole children of `parent`."""
    phrase = Phrase("NP", parent, start, end)
    first, last = (bisect_left(parent.children, word, key=_START) for word in (start, end))
    phrase.children = parent.children[first:last]
    parent.children[first:last] = [phrase]
    for child in phrase.children:
        child.parent = phrase
    for word in range(start, end):
        if outline.owners[word] is parent:
            outline.owners[word] = phrase
    return phrase


def _run_start(outline: Outline, word: int) -> int:
    """Return where the determiner and modifiers start that stand beside `word` in its phrase."""
    owner = outline.owners[word]
    while word and outline.owners[word - 1] is owner and outline.tags[word] not in ("DT", "PRP$"):
        if outline.tags[word - 1] not in NOUNS and outline.tags[word - 1] not in _BEFORE_A_NOUN:
            break
        word -= 1
    return word


def _wrap_stray_noun(outline: Outline, word: int) -> None:
    """A parser sometimes leaves a noun straight under a clause, verb phrase or preposition."""
    owner = outline.owners[word]
    ends_run = outline.tag(word + 1) not in NOUNS or outline.owners[word + 1] is not owner
    if ends_run and owner.label not in ("ADJP", "ADVP", "QP", "WHNP", "INTJ"):
        _wrap(outline, owner, _run_start(outline, word), word + 1)


def _wrap_conjuncts(outline: Outline, conjunction: int) -> None:
    """Penn leaves "Bill and Nik" flat. "Salt and pepper pots" stays so, as its nouns may share a head."""
    owner, tags = outline.owners[conjunction], outline.tags
    last = conjunction - 1 - (outline.tag(conjunction - 1) == ",")
    end = conjunction + 1
    while end < owner.end and outline.owners[end] is owner and (tags[end] in NOUNS or tags[end] in _BEFORE_A_NOUN):
        end += 1
    if end == conjunction + 1 or tags[end - 1] not in NOUNS or last < owner.start or tags[last] not in NOUNS:
        return
    are_names = tags[last] in PROPER_NOUNS and tags[end - 1] in PROPER_NOUNS
    if are_names or tags[conjunction + 1] not in NOUNS or end == conjunction + 2:
        _wrap(outline, owner, conjunction + 1, end)
        while last >= owner.start and outline.owners[last] is owner and tags[last] in NOUNS:
            start = _wrap(outline, owner, _run_start(outline, last), last + 1).start
            last = start - 2 if outline.tag(start - 1) == "," else -1


def _wrap_possessor(outline: Outline, ending: int) -> None:
    owner = outline.owners[ending]
    if owner.label == "NP" and owner.start < ending < owner.end - 1 and outline.owners[ending - 1] is owner:
        _wrap(outline, owner, _run_start(outline, ending - 1), ending + 1)


def _attach_to_date(outline: Outline, when: int) -> None:
    """In "until 1805 when he left", the clause says more of the date, though parsers often hang it on the verb."""
    before = when - 1 - (outline.form(when - 1) == ",")
    if not is_year(outline.form(before)):
        return
    date, clause = outline.owners[before], outline.owners[when]
    if clause.label != "SBAR" and clause.parent is not None:
        clause = clause.parent
    if clause.label != "SBAR" or clause.start != when or clause.parent is None or clause.parent.label == "NP":
        return
    above = [phrase for phrase in date.ancestors() if phrase.end <= when]
    if date.label != "NP" or date.parent is None or not above or above[-1].parent is not clause.parent:
        return
    clause.parent.children.remove(clause)
    clause.parent = _wrap(outline, date.parent, date.start, date.end)
    clause.parent.children.append(clause)
    for phrase in (clause.parent, *above):
        phrase.end = clause.end


def is_year(form: str) -> bool:
    return form.isdigit() and len(form) in (3, 4)
