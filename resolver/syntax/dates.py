"""Settle where "until 1805 when he left" attaches, which parsers get wrong in several ways."""

from itertools import takewhile

from resolver.syntax.outline import Outline, Phrase
from resolver.wordlists import word_set

_OF_TIME = word_set("until till since")


def is_year(form: str) -> bool:
    return form.isdigit() and len(form) in (3, 4)


def attach_around_year(outline: Outline, year: int) -> None:
    """Make a "when" clause after a year part of its noun phrase, and an "until" before it part of the verb's."""
    date = outline.owners[year]
    if date.label != "NP":
        return
    when = year + 1 + (outline.form(year + 1) == ",")
    if outline.form(when) == "when" and date.end <= when:
        ending = [date, *takewhile(lambda phrase: phrase.end <= when, date.ancestors())]
        if date.parent and (clause := _clause_after(outline, ending[-1], when)):
            _move_into(outline, clause, outline.wrap(date.parent, date.start, date.end), ending[1:])
    if outline.form(year - 1) in _OF_TIME:
        _free_from_noun(outline, outline.owners[year - 1])


def _clause_after(outline: Outline, sister: Phrase, when: int) -> Phrase | None:
    """Return the clause that "when" opens next to `sister`. A parser may have left out its SBAR."""
    if (parent := sister.parent) is None:
        return None
    opening = parent.child_at(when)
    if opening is not None and opening.end > when + 1:
        return opening if opening.label in ("SBAR", "S") else None
    rest = parent.child_at(when + 1)
    return outline.wrap(parent, when, rest.end, "SBAR") if rest is not None and rest.label == "S" else None


def _move_into(outline: Outline, clause: Phrase, date: Phrase, above: list[Phrase]) -> None:
    old = clause.parent
    if old is not None:
        old.children.remove(clause)
    if outline.owners[clause.start - 1] is old:
        outline.owners[clause.start - 1] = date
    clause.parent = date
    date.children.append(clause)
    for phrase in (date, *above):
        phrase.end = clause.end


def _free_from_noun(outline: Outline, preposition: Phrase) -> None:
    while (above := preposition.parent) and above.label == "PP" and above.start == preposition.start:
        preposition = above
    closing = list(
        takewhile(lambda each: each.end == preposition.end and each.label in ("NP", "PP"), preposition.ancestors())
    )
    top = closing[-1].parent if closing else None
    if top is not None and top.label == "VP" and closing[0].start < preposition.start:
        for _ in closing:
            outline.lift(preposition)
