"""Rank stored passages for one reviewer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from resolver.analysis.model_folder import Size
from resolver.core.entities import Entity
from resolver.core.mentions import Mention, Scope, scopes_within
from resolver.core.spans import Span
from resolver.names import NameLexicon
from resolver.ranking.beliefs import Beliefs
from resolver.ranking.options import Confirmed, Ranking
from resolver.ranking.passages import Link, Passage, Question
from resolver.ranking.ranker import Ranker, in_ranking_order
from resolver.ranking.weights import Weights, load_weights
from resolver.resolvers import hobbs


def rank(passages: Sequence[Passage], names: NameLexicon, confirmed: Confirmed, scope: Scope) -> list[Ranking]:
    """Return a ranking for each anaphor in `scope`, decided or not, in consecutive passages."""
    return rank_with(ranker_for(passages, names, confirmed), passages, scope)


def rank_with(ranker: Ranker, passages: Sequence[Passage], scope: Scope, start: int = 0) -> list[Ranking]:
    """Anaphors before `start` are ranked only if they are open, as later rankings build on those."""
    rankings = []
    for question in in_ranking_order(questions_in(passages, scope)):
        if question.anaphor.span[0] < start and ranker.beliefs.is_decided(question.anaphor):
            ranker.pass_over(question.anaphor)
        else:
            rankings.append(ranker.rank(question)[0])
    return sorted(rankings, key=lambda each: (each.anaphor.span[0], -each.anaphor.span[1]))


def walk(passages: Sequence[Passage], names: NameLexicon, confirmed: Confirmed, anaphor: Span) -> list[hobbs.Visit]:
    """Return the noun phrases that Hobbs's algorithm meets on the way to its answer in `rank`."""
    ranker = ranker_for(passages, names, confirmed)
    for question in questions_in(passages, Scope.THIRD_PERSON):
        ranker.rank(question)
        if question.anaphor.span == anaphor:
            return hobbs.trace(question.anaphor, question.candidates["hobbs"], ranker.contexts["hobbs"])
    return []


def entities_of(passages: Sequence[Passage], mentions: dict[Span, Mention], confirmed: Confirmed) -> dict[Span, Entity]:
    """Return the entity of each of their `mentions`: as decided, else as first linked, after confirmed joins."""
    beliefs = Beliefs(_links_in(passages), mentions, confirmed)
    return {span: belief.entity for span, mention in mentions.items() for belief in beliefs.of(mention)}


def _links_in(passages: Sequence[Passage]) -> dict[Span, Link]:
    return {span: link for passage in passages for span, link in passage.links.items()}


def ranker_for(
    passages: Sequence[Passage], names: NameLexicon, confirmed: Confirmed, weights: Weights | None = None
) -> Ranker:
    weights = weights or load_weights(passages[0].model if passages else Size.SMALL)
    witnesses: dict[int, set[Span]] = defaultdict(set)
    for voice, spans in (each for passage in passages for each in passage.witnesses.items()):
        witnesses[voice].update(spans)
    is_english = all(passage.is_english for passage in passages)
    return Ranker(_links_in(passages), mentions_in(passages), names, confirmed, weights, witnesses, is_english)


def questions_in(passages: Sequence[Passage], scope: Scope) -> Iterator[Question]:
    wanted = scopes_within(scope)
    return (question for passage in passages for question in passage.questions if question.anaphor.scope in wanted)


def witnesses_in(passages: Sequence[Passage]) -> set[Span]:
    """Return the pronouns and quotations, here or elsewhere, whose decisions say who speaks in `passages`."""
    return {span for passage in passages for spans in passage.witnesses.values() for span in spans}


def mentions_in(passages: Sequence[Passage]) -> dict[Span, Mention]:
    """Return every anaphor, candidate and anchor in `passages`."""
    found = {link.anchor.span: link.anchor for passage in passages for link in passage.links.values()}
    for passage in passages:
        found.update({mention.span: mention for question in passage.questions for mention in question.mentions()})
        found.update({mention.span: mention for turn in passage.turns for mention in turn.mentions()})
    return found
