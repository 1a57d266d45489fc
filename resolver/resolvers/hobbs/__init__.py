"""The Hobbs resolver: walk the trees in a fixed order, and take the first noun phrase that agrees."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, NewType

from resolver.core.mentions import Mention
from resolver.core.spans import contains
from resolver.resolvers.agreement import Fit, agrees, obstacle
from resolver.resolvers.hobbs.shortlist import shortlist
from resolver.resolvers.hobbs.walk import Move, walk, walk_clause
from resolver.resolvers.proposals import Candidate, Context, Proposal

if TYPE_CHECKING:
    from resolver.syntax import Syntax

NAME = "hobbs"
VERSION = "2"

Step = NewType("Step", int)
"""The number of the algorithm's step that proposes a noun phrase."""
MARK = Step

MOST_MET = 150
"""The search gives up after this many noun phrases."""


class Visit(NamedTuple):
    mention: Mention
    step: Step
    refusal: str
    """Why it was turned down; empty if it was taken."""


def search(syntax: Syntax, anaphor: Mention) -> list[Candidate[Step]]:
    """List the noun phrases that the nine steps in `walk` propose, in order, each marked with its step."""
    proposed = (Candidate(mention, Step(move.step)) for move, mention in moves(syntax, anaphor) if mention)
    return shortlist(anaphor, islice(proposed, MOST_MET))


def moves(syntax: Syntax, anaphor: Mention) -> Iterator[tuple[Move, Mention | None]]:
    """Yield each move of the walk, with the noun phrase that it proposes, if any. None is proposed twice.

    An understood subject is passed over, just as step 3 passes over a written one.
    """
    if anaphor.empty:
        return
    outline, word, _ = syntax.locate(anaphor.span)
    seen = {anaphor.head, (syntax.barred_subject(anaphor) or anaphor).head}
    order = walk_clause(outline, word) if syntax.is_reflexive(anaphor) else walk(syntax.outlines, outline.index, word)
    for move in order:
        if move.proposed is None:
            yield move, None
        elif (mention := syntax.noun_phrase(move.outline, move.proposed)).head not in seen:
            seen.add(mention.head)
            if contains(mention.span, anaphor.span) and mention.head < anaphor.span:
                mention = syntax.mention((mention.span[0], mention.head[1]))
            if not contains(mention.span, anaphor.span):
                yield move, mention


def refusal_of(anaphor: Mention, mention: Mention, context: Context) -> str:
    """Return why the check of gender, number and person turns a noun phrase down; nothing if it passes."""
    return agrees(anaphor, mention, context.names).reason or obstacle(anaphor, mention)


def trace(anaphor: Mention, candidates: Sequence[Candidate[Step]], context: Context) -> list[Visit]:
    """Return each noun phrase proposed, up to the one taken. A strained fit is taken only if nothing else agrees."""
    visits: list[Visit] = []
    strained = None
    for mention, step in candidates:
        visits.append(Visit(mention, step, refusal_of(anaphor, mention, context)))
        if not visits[-1].refusal:
            return visits
        if strained is None and agrees(anaphor, mention, context.names).fit is not Fit.NONE:
            strained = len(visits) - 1
    return visits if strained is None else [*visits[:strained], visits[strained]._replace(refusal="")]


def choose(anaphor: Mention, candidates: Sequence[Candidate[Step]], context: Context) -> Proposal:
    if anaphor.empty:
        return Proposal(NAME, anaphor.span, (), reasons=("This “it” only fills a place, so nothing is searched.",))
    visits = trace(anaphor, candidates, context)
    reasons = [
        f"Step {step}: “{mention.text}” is " + (f"turned down, as {refusal}." if refusal else "taken.")
        for mention, step, refusal in visits
    ]
    if not visits or visits[-1].refusal:
        return Proposal(NAME, anaphor.span, (), reasons=(*reasons, "No noun phrase within reach agrees."))
    taken = visits[-1].mention
    if strain := refusal_of(anaphor, taken, context):
        reasons.append(f"It fits badly, as {strain}, but nothing within reach fits better.")
    elif len(candidates) > len(visits):
        runner_up, step = candidates[len(visits)]
        reasons.append(f"Step {step} would have met “{runner_up.text}” next.")
    return Proposal(NAME, anaphor.span, (taken.span,), reasons=tuple(reasons))
