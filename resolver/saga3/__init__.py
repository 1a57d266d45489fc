"""SAGA3, the Schweller Anaphora Guesser Algorithm."""

from collections.abc import Sequence

from resolver.agreement import Fit, agrees
from resolver.mentions import Mention
from resolver.proposals import Candidate, Context, Proposal
from resolver.saga3.window import search

__all__ = ["NAME", "VERSION", "choose", "search"]

NAME = "saga3"
VERSION = "1"


def choose(anaphor: Mention, candidates: Sequence[Candidate], context: Context) -> Proposal:
    for mention, _ in candidates:
        if agrees(anaphor, mention, context.names).fit >= Fit.OPEN:
            return Proposal(NAME, anaphor.span, (mention.span,), reasons=("It is the closest that agrees.",))
    return Proposal(NAME, anaphor.span, (), reasons=("Nothing within two sentences agrees.",))
