"""SAGA3, the Schweller Anaphora Guesser Algorithm: a knowledge-poor resolver that abstains when in doubt."""

from collections.abc import Sequence

from resolver.mentions import Kind, Mention
from resolver.proposals import Candidate, Context, Proposal
from resolver.saga3.prospects import prospects_of
from resolver.saga3.rules import IMPERSONAL, PERSONAL, Prospect, Tier, tier_of
from resolver.saga3.window import search

__all__ = ["NAME", "VERSION", "choose", "search"]

NAME = "saga3"
VERSION = "1"


def choose(anaphor: Mention, candidates: Sequence[Candidate], context: Context) -> Proposal:
    prospects = [each for each in prospects_of(anaphor, candidates, context) if not each.barred]
    if not prospects:
        return Proposal(NAME, anaphor.span, (), reasons=("Nothing within two sentences agrees.",))
    conditions = IMPERSONAL if anaphor.takes[0] in ("it", "they") else PERSONAL
    met = [[name for name, holds in conditions if holds(anaphor, prospect)] for prospect in prospects]
    names, best = max(zip(met, prospects), key=lambda pair: (len(pair[0]), tier_of(pair[1]), -pair[1].rank))
    return Proposal(NAME, anaphor.span, tuple(each.span for each in _answer(best)), reasons=tuple(names))


def _answer(prospect: Prospect) -> tuple[Mention, ...]:
    closest = prospect.mentions[0]
    return (closest,) if closest.kind is Kind.PRONOUN else prospect.phrases
