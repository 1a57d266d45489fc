"""Fit `combined`'s weights and its confidence, on gold texts that the network was not trained on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from resolver.analysis.model_folder import Size
from resolver.analysis.parsed import Analysis
from resolver.core.entities import Anchor, Entity
from resolver.core.mentions import Kind, Mention, Scope
from resolver.core.spans import Span
from resolver.names import NameLexicon
from resolver.pipeline import resolve_analysis
from resolver.ranking.confidence import IN_TURN, OPENING
from resolver.ranking.contenders import Contender
from resolver.ranking.options import Confirmed
from resolver.ranking.passages import Link, Passage
from resolver.ranking.rank import questions_in, ranker_for
from resolver.ranking.weights import CONFIDENCE_PRIORS, PRIORS, RULES, Features, Weights, ranking_case
from resolver.training.answer_key import AnswerKey, Mark
from resolver.training.choices import Choice, fit_choices

_ROUNDS = 2
"""Each ranking builds on earlier ones, so the features change with the weights."""
_PULL_TO_PRIORS = {Size.SMALL: 30.0, Size.LARGE: 100.0}
"""The better the model, the less the ranker may overrule it: a wrong link also spoils those after it."""
_UNFITTED = {Size.SMALL: Weights(), Size.LARGE: Weights(rule_strength=0.4, inherited=0.03)}
"""The large model knows grammar better than the trees do, and finds a pronoun's noun phrase unaided."""
_PULL_TO_CONFIDENCE = defaultdict[str, float](lambda: 2.0, {Scope.THIRD_PERSON: 30.0})
"""Pronouns go wrong in runs, so their many outcomes tell less than their number suggests."""

Analysed = Mapping[str, Sequence[tuple[dict[str, Any], Analysis]]]
"""By corpus, each gold record with its analysis."""
_Choices = dict[str, dict[str, list[Choice]]]
"""By case, then by corpus."""


@dataclass(frozen=True)
class _Recorder(Weights):
    signs: dict[tuple[str, Span], Features] = field(default_factory=dict)

    def calibrate(self, case: str, anaphor: Mention, signs: Features) -> float:
        self.signs[case, anaphor.span] = signs
        return super().calibrate(case, anaphor, signs)


class _Trial(NamedTuple):
    """An anaphor's contenders with their marks, and which confidence it is a case of."""

    case: str
    anaphor: Mention
    found: list[Contender]
    marks: list[Mark]


def fit_ranker(corpora: Analysed, size: Size) -> Weights:
    weights = _UNFITTED[size]
    priors = PRIORS | {rule: weights.rule_strength * PRIORS[rule] for rule in RULES}
    weights = replace(weights, ranking={scope.value: priors for scope in Scope})
    for round_ in range(_ROUNDS + 1):
        rankings, outcomes = _choices(corpora, weights)
        ranking = _fit_ranking(rankings, priors, _PULL_TO_PRIORS[size]) if round_ < _ROUNDS else weights.ranking
        confidence = {
            case: fit_choices(each, CONFIDENCE_PRIORS, _PULL_TO_CONFIDENCE[case]) for case, each in outcomes.items()
        }
        weights = replace(weights, ranking=ranking, confidence=confidence)
    return weights


def _fit_ranking(rankings: _Choices, priors: Features, pull: float) -> dict[str, Features]:
    """A pronoun that has weights of its own starts from those of all third-person pronouns."""
    shared = {scope.value: fit_choices(rankings[scope], priors, pull) for scope in Scope if scope in rankings}
    apart = rankings.keys() - shared.keys()
    return shared | {case: fit_choices(rankings[case], shared[Scope.THIRD_PERSON], pull) for case in apart}


def _choices(corpora: Analysed, weights: Weights) -> tuple[_Choices, _Choices]:
    """Return what `weights` had to choose among, and whether each first option turned out right."""
    rankings: _Choices = defaultdict(lambda: defaultdict(list))
    outcomes: _Choices = defaultdict(lambda: defaultdict(list))
    for corpus, documents in corpora.items():
        for record, analysis in documents:
            recorder = _Recorder(**asdict(weights))
            for case, anaphor, found, marks in _trials(analysis, AnswerKey(record), recorder):
                labelled, linked = [each.label for each in marks], [each.link for each in marks]
                for right in (labelled, linked) if anaphor.kind is Kind.PRONOUN else ():
                    for kind in {anaphor.scope, ranking_case(anaphor)} if any(right) else ():
                        rankings[kind][corpus].append(Choice([each.features for each in found], right))
                if signs := recorder.signs.get((case, anaphor.span)):
                    is_right = marks[0].anchor if case == Scope.THIRD_PERSON else marks[0].label
                    outcomes[case][corpus].append(Choice([signs, {}], [is_right, not is_right]))
    return rankings, outcomes


def _trials(analysis: Analysis, key: AnswerKey, weights: Weights) -> Iterator[_Trial]:
    """Yield each judged anaphor as first proposed, and then again with all earlier pronouns put right."""
    passages = resolve_analysis(analysis, weights=weights).passages
    links = {span: link for passage in passages for span, link in passage.links.items()}
    ranker = ranker_for(passages, NameLexicon(), Confirmed(), weights)
    for question in questions_in(passages, Scope.MENTIONS):
        anaphor = question.anaphor
        is_opening = anaphor.kind is not Kind.PRONOUN and links[anaphor.span].entity.key == anaphor.span
        if anaphor.kind is Kind.PRONOUN or (is_opening and key.judges(anaphor)):
            found = ranker.rank(question)[1]
        else:
            found = [Contender(links[anaphor.span].entity, anaphor)]
        if key.judges(anaphor) and not (question.turn and anaphor.person < 3):  # Those follow their speaker.
            yield _Trial(
                OPENING if is_opening else anaphor.scope, anaphor, found, [key.mark(anaphor, each) for each in found]
            )
    if key.has_chains:
        yield from _reviewed_trials(passages, links, key, weights)


def _reviewed_trials(
    passages: list[Passage], links: dict[Span, Link], key: AnswerKey, weights: Weights
) -> Iterator[_Trial]:
    anchors: dict[Span, Anchor] = {}
    unlinked: set[Span] = set()
    takes: dict[Span, frozenset[str]] = {}
    entities: dict[int, Entity] = {}
    successors: dict[Span, Entity] = {}
    for passage in passages:
        for question in questions_in([passage], Scope.THIRD_PERSON):
            anaphor = question.anaphor
            if not key.judges(anaphor):
                continue
            ranker = ranker_for([passage], NameLexicon(), Confirmed(anchors, unlinked, takes, {}, successors), weights)
            found = ranker.rank(question)[1]
            marks = [key.mark(anaphor, each) for each in found]
            yield _Trial(IN_TURN, anaphor, found, marks)
            chain = key.marked.get(anaphor.span)
            if chain is None:
                unlinked.add(anaphor.span)
                continue
            chosen = found[marks.index(max(marks))]
            if chosen.entity and max(marks).label:
                anchor, entity = chosen.anchor.span, chosen.entity
            else:
                anchor = key.anchor_of(anaphor.span)
                linked = links.get(anchor)
                entity = linked.entity if linked and key.chain_of(linked.entity.key) == chain else Entity(anchor, "")
            entity = entities.setdefault(chain, entity)
            anchors[entity.key] = Anchor(entity.key, entity.label, entity)
            anchors[anaphor.span] = anchors[anchor] = Anchor(anchor, key.text[slice(*anchor)], entity)
            successors[anaphor.span] = successors[anchor] = entity
            takes[entity.key] = takes.get(entity.key, frozenset()) | set(anaphor.takes)
