"""Work out a document's tallies from its decisions. Nothing is saved here."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import combinations, pairwise

from django.db.models import Count

from annotations.core.storing import Json, anchor_as_json
from annotations.models.decisions import Layer, Step
from annotations.models.documents import Document
from annotations.models.gold import DetailDispute, Dispute, PairTally, ScoreTally, WorkTally
from annotations.queries.gold.derivation import Derivation, gold_count, is_complete, source_of
from annotations.queries.projects.findings import proposals_of, sentences_of
from annotations.queries.review.layers import standing_in
from resolver.core.annotation import Annotation
from resolver.core.spans import Span
from resolver.gold.answers import differ
from resolver.gold.chains import Chains
from resolver.gold.consensus import State
from resolver.gold.statements import Statement, Statements
from resolver.metrics.accuracy import Judge, tallied
from resolver.metrics.alpha import Agreement, agreement
from resolver.metrics.anchoring import Condition, counts_by_condition
from resolver.ranking.options import SURE

LONGEST_PAUSE = 120
"""Seconds between two steps. A longer wait is a break, and does not count towards pace."""


def gold_counts(document: Document, derived: Derivation) -> dict[str, object]:
    """Return the fields of the document's `GoldTally`."""
    consensus = derived.consensus
    overall = _agreement(derived, range(len(derived.layers))) if len(derived.layers) > 1 else None
    shared = overall if overall and overall.compared else None
    return {
        "gold": gold_count(document, consensus.gold),
        "waiting": list(consensus.states.values()).count(State.WAITING),
        "open": consensus.open_count,
        "is_complete": not consensus.open_count and is_complete(document, consensus.gold),
        "disagreements": shared and shared.disagreements,
        "agreement": shared and asdict(shared),
    }


def pair_tallies(document: Document, derived: Derivation) -> list[PairTally]:
    tallies = []
    for pair in combinations(range(len(derived.layers)), 2):
        if (figures := _agreement(derived, pair)).compared:
            first, second = sorted(derived.layers[number].name for number in pair)
            tallies.append(PairTally(document=document, first=first, second=second, agreement=asdict(figures)))
    return tallies


def _agreement(derived: Derivation, people: Iterable[int]) -> Agreement:
    """People go by the order of their names, so that in every document the same one's chains are the key."""
    return agreement(derived.comparison, sorted(people, key=lambda number: derived.layers[number].name))


def disputes(document: Document, derived: Derivation) -> Iterator[Dispute]:
    comparison, consensus = derived.comparison, derived.consensus
    names, followers = [layer.name for layer in derived.layers], consensus.follower_counts
    said = [Statements(comparison, chains) for chains in comparison.chains]
    ruled = Statements(comparison, Chains(comparison.source, comparison.curation))
    for span, state in sorted(consensus.states.items()):
        if state in (State.AGREED, State.WAITING):
            continue
        answers, cause = comparison.measured.get(span, {}), consensus.follows.get(span)
        pairs = (pair for pair in combinations(answers, 2) if differ([answers[each] for each in pair]))
        dispute = Dispute(
            document=document,
            start=span[0],
            end=span[1],
            state=state.value,
            follows=cause and {"span": list(cause), "text": comparison.source.excerpt(cause)},
            followers=followers[span],
            differing="".join("/{} {}/".format(*sorted(names[each] for each in pair)) for pair in pairs),
            answers=[_as_json(names[number], said[number].of(span)) for number in comparison.answers.get(span, ())],
        )
        if span in derived.rulings:
            dispute.ruling = {**_as_json("curator", ruled.of(span)), "decision": derived.rulings[span]}
        yield dispute


def detail_disputes(document: Document, derived: Derivation) -> list[DetailDispute]:
    return [
        DetailDispute(
            document=document,
            start=each.mention[0],
            end=each.mention[1],
            attribute=each.attribute,
            answers=[{"person": derived.layers[number].name, "value": value} for number, value in each.values],
        )
        for each in derived.consensus.contested_details
    ]


def _as_json(person: str, said: Statement) -> Json:
    anchors = [anchor_as_json(anchor) for anchor in said.anchors]
    return {"person": person, "outcome": said.outcome.value, "label": said.label, "note": said.note, "anchors": anchors}


def work_tallies(derived: Derivation) -> list[WorkTally]:
    tallies = []
    for number, layer in enumerate(derived.layers):
        seconds, timed = _time_spent(layer)
        conditions = counts_by_condition(derived.comparison, number, _conditions(layer))
        tallies.append(WorkTally(layer=layer, seconds=seconds, timed=timed, conditions=conditions))
    return tallies


def _time_spent(layer: Layer) -> tuple[float, int]:
    steps = layer.steps.exclude(kind=Step.Kind.IMPORT).order_by("number").annotate(size=Count("decisions"))
    seconds, timed = 0.0, 0
    for (before, *_), (created, kind, undone, size) in pairwise(steps.values_list("created", "kind", "undone", "size")):
        if 0 <= (gap := (created - before).total_seconds()) <= LONGEST_PAUSE:
            seconds += gap
            timed += size * (kind == Step.Kind.DECIDE and not undone)
    return seconds, timed


def _conditions(layer: Layer) -> dict[Span, tuple[Condition, bool]]:
    """A run agrees with the machine by its nature, so what was confirmed in one and then changed counts against it."""
    runs = layer.decisions.filter(step__kind=Step.Kind.DECIDE, step__undone=False, in_run=True)
    in_runs = set(runs.values_list("start", "end"))
    rows = standing_in(layer).filter(member=0, decision__took_first__isnull=False)
    conditions = {}
    for start, end, shown, took_first in rows.values_list("start", "end", "decision__shown", "decision__took_first"):
        singly = Condition.SINGLE if shown else Condition.HIDDEN
        conditions[start, end] = Condition.RUN if (start, end) in in_runs else singly, bool(took_first)
    return conditions


def score_tallies(document: Document, gold: Annotation) -> list[ScoreTally]:
    """Judge the stored proposals, which were made before anything in the document was decided."""
    if not gold.verdicts or document.status != Document.Status.READY:
        return []
    sentences = [start for start, _ in sentences_of(document)]
    judge = Judge(source_of(document, with_heads=True), gold, sentences)
    sure = document.proposals.filter(confidence__gte=SURE)
    tallies = []
    for resolver, by_anaphor in proposals_of(document).items():
        judgements = judge.judge(by_anaphor, set(sure.filter(resolver=resolver).values_list("start", "end")))
        errors = [
            {
                "span": each.anaphor,
                "groups": each.groups,
                "proposed": judge.in_words(each.proposed),
                "gold": judge.gold_in_words(each.anaphor),
                "right": each.right,
            }
            for each in judgements
            if not (each.right and each.proposed)
        ]
        wrong = [each.anaphor[0] for each in judgements if not each.right]
        counts = tallied(judgements)
        tallies.append(ScoreTally(document=document, resolver=resolver, counts=counts, wrong=wrong, errors=errors))
    return tallies
