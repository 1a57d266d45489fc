"""The Hobbs resolver: walk the trees in a fixed order, and take the first noun phrase that agrees."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from resolver.agreement import Fit, agrees, fixed_fit, obstacle
from resolver.hobbs.walk import walk, walk_clause
from resolver.mentions import Mention
from resolver.proposals import Candidate, Context, Proposal
from resolver.spans import contains

if TYPE_CHECKING:
    from resolver.syntax import Syntax

NAME = "hobbs"
VERSION = "1"

_MOST_MET = 150
_MOST_LISTED = 30
_MOST_NAMES = 8
_RUNNERS_UP = 2


class Visit(NamedTuple):
    mention: Mention
    step: int
    refusal: str
    """Why it was turned down; empty if it was taken."""


def search(syntax: "Syntax", anaphor: Mention) -> list[Candidate]:
    """List the noun phrases proposed, each marked with its step, until one agrees whatever the lexicon says."""
    candidates: list[Candidate] = []
    if anaphor.empty:
        return candidates
    names: set[str] = set()
    room = _MOST_MET
    for candidate in _proposed(syntax, anaphor):
        fit = fixed_fit(anaphor, candidate.mention)
        if fit is not Fit.NONE or len(candidates) < _MOST_LISTED:
            candidates.append(candidate)
        room -= 1
        if (fit is None or fit >= Fit.OPEN) and not obstacle(anaphor, candidate.mention):
            names.add(candidate.mention.name)
            if fit is not None or len(names) == _MOST_NAMES:
                room = min(room, _RUNNERS_UP)
        if not room:
            break
    return candidates


def _proposed(syntax: "Syntax", anaphor: Mention) -> Iterator[Candidate]:
    outline, word, _ = syntax.locate(anaphor.span)
    barred = syntax.barred_subject(anaphor)
    seen = {anaphor.head, (barred or anaphor).head}
    for met in (
        walk_clause(outline, word) if syntax.is_reflexive(anaphor) else walk(syntax.outlines, outline.index, word)
    ):
        mention = syntax.noun_phrase(met.outline, met.phrase)
        if mention.head not in seen:
            seen.add(mention.head)
            if contains(mention.span, anaphor.span):
                mention = syntax.mention(met.outline.span(met.phrase.start, met.phrase.end))
            yield Candidate(mention, met.step)


def trace(anaphor: Mention, candidates: Sequence[Candidate], context: Context) -> list[Visit]:
    """Return each noun phrase proposed, up to the one taken. A strained fit is taken only if nothing else agrees."""
    visits: list[Visit] = []
    strained = None
    for mention, step in candidates:
        agreement = agrees(anaphor, mention, context.names)
        visits.append(Visit(mention, int(step), agreement.reason or obstacle(anaphor, mention)))
        if not visits[-1].refusal:
            return visits
        if agreement.fit is not Fit.NONE and strained is None:
            strained = len(visits) - 1
    return visits if strained is None else [*visits[:strained], visits[strained]._replace(refusal="")]


def choose(anaphor: Mention, candidates: Sequence[Candidate], context: Context) -> Proposal:
    if anaphor.empty:
        return Proposal(NAME, anaphor.span, (), reasons=("This “it” only fills a place, so nothing is searched.",))
    visits = trace(anaphor, candidates, context)
    reasons = [
        f"Step {step}: “{mention.text}” is " + (f"turned down, as {refusal}." if refusal else "taken.")
        for mention, step, refusal in visits
    ]
    if not visits or visits[-1].refusal:
        return Proposal(NAME, anaphor.span, (), reasons=(*reasons, "No noun phrase within reach agrees."))
    for mention, step in candidates[len(visits) : len(visits) + 1]:
        reasons.append(f"Step {step:.0f} would have met “{mention.text}” next.")
    return Proposal(NAME, anaphor.span, (visits[-1].mention.span,), reasons=tuple(reasons))
