"""The neural resolver: the model's link scores, added up by entity."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NewType

from resolver.core.mentions import Kind, Mention, Scope
from resolver.core.spans import Span
from resolver.names import Basis
from resolver.resolvers.agreement import Fit, agrees
from resolver.resolvers.proposals import Candidate, Context, Proposal

if TYPE_CHECKING:
    from resolver.syntax import Syntax

NAME = "neural"
VERSION = "1"

LogOdds = NewType("LogOdds", float)
"""Of a link, against having none."""
MARK = LogOdds

_BEST, _MOST = 8, 16
"""A pronoun keeps its best candidates, then others that say something new, for a correction to promote."""
_CLAUSE_OPENERS = ("to ", "that ", "for ", "if ", "whether ", "how ", "what ", "when ", "why ")
_PHRASE_CANDIDATES, _PHRASE_ODDS = 6, -3.0


def search(syntax: Syntax, anaphor: Mention) -> list[Candidate[LogOdds]]:
    """Return the likeliest antecedents, best first."""
    mentions, links = syntax.analysis.mentions, syntax.analysis.links
    start, end = anaphor.span
    row = bisect_left(mentions, (start, -end), key=lambda mention: (mention.span[0], -mention.span[1]))
    if links is None or row == len(mentions) or mentions[row].span != anaphor.span:
        return []
    is_pronoun = anaphor.kind is Kind.PRONOUN
    found: list[Candidate[LogOdds]] = []
    seen = set()
    for index, odds in zip(links.candidates[row].tolist(), links.scores[row].tolist(), strict=True):
        if len(found) == _MOST or (not is_pronoun and (len(found) == _PHRASE_CANDIDATES or odds < _PHRASE_ODDS)):
            break
        if index < 0:
            continue
        mention = syntax.mention(mentions[index].span)
        if len(found) < _BEST or (mention.name or mention.text.lower()) not in seen:
            found.append(Candidate(mention, LogOdds(round(odds, 2))))
        seen.add(mention.name or mention.text.lower())
    return _without_clauses(anaphor, found) if anaphor.text.lower() == "it" else found


def is_clause(words: str) -> bool:
    return words.lower().startswith(_CLAUSE_OPENERS)


def _without_clauses(it: Mention, found: list[Candidate[LogOdds]]) -> list[Candidate[LogOdds]]:
    """The model learned from GUM to link "it is likely that..." to its clause. Here that is referring to nothing."""
    clauses = [each for each in found if each.mention.span > it.span and (it.empty or is_clause(each.mention.text))]
    shift = math.log1p(sum(math.exp(each.mark) for each in clauses))
    return [Candidate(each.mention, LogOdds(round(each.mark - shift, 2))) for each in found if each not in clauses]


def chances(candidates: Sequence[Candidate[LogOdds]]) -> tuple[list[float], float]:
    """Return the probability of each candidate, and that of none of them."""
    odds = [math.exp(candidate.mark) for candidate in candidates]
    total = 1 + sum(odds)
    return [each / total for each in odds], 1 / total


def choose(anaphor: Mention, candidates: Sequence[Candidate[LogOdds]], context: Context) -> Proposal:
    """Add up the probability of each entity's mentions, and propose the best mention of the best entity."""
    candidates = [each for each in candidates if not _is_ruled_out(anaphor, each.mention, context)]
    shares, none = chances(candidates)
    totals: dict[str | Span, float] = defaultdict(float)
    best: dict[str | Span, Mention] = {}
    for candidate, share in zip(candidates, shares, strict=True):
        phrase = context.stands_for(candidate.mention)[0]
        totals[phrase.name or phrase.head] += share
        best.setdefault(phrase.name or phrase.head, candidate.mention)
    if none >= 0.5:
        return Proposal(NAME, anaphor.span, (), round(none, 3), ("The model finds no antecedent.",))
    entity = max(totals, key=totals.__getitem__)
    reason = f"The model gives this entity {totals[entity]:.0%}."
    return Proposal(NAME, anaphor.span, (best[entity].span,), round(totals[entity], 3), (reason,))


def _is_ruled_out(anaphor: Mention, candidate: Mention, context: Context) -> bool:
    """What a person confirmed about a name outweighs the model's guess."""
    phrase = context.stands_for(candidate)[0]
    if not phrase.name or anaphor.scope is not Scope.THIRD_PERSON:
        return False
    agreement = agrees(anaphor, phrase, context.names)
    return agreement.fit is Fit.NONE and agreement.basis >= Basis.EVIDENCE
