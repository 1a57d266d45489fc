"""The model may find a phrase twice, as "the man" and as "the man in black". Gold must hold it once."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping

from resolver.analysis.parsed import TypedMention
from resolver.core.mentions import Kind, Mention
from resolver.core.spans import Span
from resolver.resolvers.neural import LogOdds
from resolver.resolvers.proposals import Candidate
from resolver.syntax import Syntax

_BARE_NAME = 0.6
"""The lead of a name with nothing around it, which makes the plainest anchor."""


def other_cuts(syntax: Syntax, among: Container[Span]) -> dict[Span, Span]:
    """Keep the likeliest of the mentions that share a head, and return it for each of the others."""
    by_head = defaultdict(list)
    for each in syntax.analysis.mentions:
        if each.span in among and (mention := syntax.mention(each.span)).kind is not Kind.PRONOUN:
            by_head[mention.head].append(each)
    others: dict[Span, Span] = {}
    for cuts in by_head.values():
        kept = max(cuts, key=lambda each: _worth(each, syntax.mention(each.span)))
        others |= {each.span: kept.span for each in cuts if each is not kept}
    return others


def _worth(found: TypedMention, mention: Mention) -> float:
    return found.as_litbank + found.probability + _BARE_NAME * (mention.text == mention.name)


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
