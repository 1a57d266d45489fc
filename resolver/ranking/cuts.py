"""The model may find a phrase twice, as "the man" and as "the man in black". Gold must hold it once."""

import math
from collections import defaultdict
from collections.abc import Mapping

from resolver.core.mentions import Mention
from resolver.core.spans import Span
from resolver.resolvers.neural import LogOdds
from resolver.resolvers.proposals import Candidate
from resolver.syntax import Syntax


def with_kept_cuts(
    syntax: Syntax, anaphor: Mention, candidates: list[Candidate[LogOdds]], cuts: Mapping[Span, Span]
) -> list[Candidate[LogOdds]]:
    """Give the odds of every cut of a phrase to the one that is kept."""
    if not any(mention.span in cuts for mention, _ in candidates):
        return candidates
    totals: dict[Span, float] = defaultdict(float)
    for mention, odds in candidates:
        totals[cuts.get(mention.span, mention.span)] += math.exp(odds)
    totals.pop(anaphor.span, None)
    best_first = sorted(totals.items(), key=lambda each: -each[1])
    return [Candidate(syntax.mention(span), LogOdds(round(math.log(total), 2))) for span, total in best_first]
