"""How a curator's rulings came about: what they chose entities by, and what people had said by then."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from annotations.core.answers import DECIDED, Mark
from annotations.core.storing import Json
from annotations.models.decisions import Decision, Layer, Step
from resolver.core.annotation import Outcome, Verdict
from resolver.core.spans import Span
from resolver.gold.comparison import Comparison
from resolver.gold.rulings import CurationHistory

_SAID = ("pk", "start", "end", "outcome", "entity", "anchors")
_DESCRIBING = (Step.Kind.RENAME, Step.Kind.DESCRIBE, Step.Kind.CAST)
"""These confirm a mention only to say which entity they are about, and move nothing."""


def rulings_in(
    curation: Layer, layers: Sequence[Layer], comparison: Comparison
) -> tuple[dict[Span, int], CurationHistory]:
    """Return the id of the decision that settles each mention, and the history that gold is derived with."""
    standing = Decision.objects.filter(standing__layer=curation, standing__member=0).order_by("pk")
    own, anchored, chosen = dict[Span, int](), dict[Span, int](), list[Span]()
    moved, merged = set[Span](), set[Span]()
    for pk, start, end, outcome, entity, anchors, kind in standing.values_list(*_SAID, "step__kind"):
        own[start, end] = pk
        anchored |= {tuple(each["span"]): pk for each in anchors if tuple(each["span"]) in comparison.contested}
        chosen += [tuple(each["key"]) for each in (entity, *(anchor["entity"] for anchor in anchors)) if each]
        if outcome == Mark.ANCHOR and kind not in _DESCRIBING:
            (merged if kind == Step.Kind.MERGE else moved).add((start, end))
    rulings = anchored | own
    seen: dict[Span, dict[int, Verdict | None]] = defaultdict(dict)
    for number, layer in enumerate(layers):
        for span, verdict in _said_before(layer, comparison.renamings[number], rulings).items():
            seen[span][number] = verdict
    return rulings, CurationHistory(chosen, moved, merged, seen)


def _said_before(
    layer: Layer, renaming: Mapping[Span, Span], rulings: Mapping[Span, int]
) -> dict[Span, Verdict | None]:
    """For each ruled mention that `layer` has spoken of since the ruling, return what it had last said before."""
    if not rulings or not layer.decisions.filter(pk__gt=min(rulings.values())).exists():
        return {}
    decided: dict[Span, Verdict | None] = {}
    anchored: dict[Span, Verdict | None] = {}
    since = set()
    for pk, start, end, *answer in layer.decisions.order_by("pk").values_list(*_SAID).iterator(2000):
        for place, (span, verdict) in enumerate(_claims((start, end), renaming, *answer)):
            if span in rulings and pk < rulings[span]:
                (anchored if place else decided)[span] = verdict
            elif span in rulings:
                since.add(span)
    return {span: decided.get(span) or anchored.get(span) for span in since}


def _claims(
    span: Span, renaming: Mapping[Span, Span], outcome: str, entity: Json | None, anchors: list[Json]
) -> Iterator[tuple[Span, Verdict | None]]:
    """Yield what a decision says of its own span, then of each anchor. Entities are named by their keys."""

    def common(written: Sequence[int]) -> Span:
        own = written[0], written[1]
        return renaming.get(own, own)

    if entity and outcome != Outcome.SPLIT:
        yield common(span), Verdict(Outcome.ENTITY, (common(entity["key"]),))
    else:
        keys = tuple(common(each["entity"]["key"] if each["entity"] else each["span"]) for each in anchors)
        yield common(span), Verdict(Outcome(outcome), keys) if outcome in DECIDED else None
    for each in anchors:
        if each["entity"]:
            yield common(each["span"]), Verdict(Outcome.ENTITY, (common(each["entity"]["key"]),))
