"""Keep some of a team's gold from fine-tuning, to tell whether the new model is better than the old."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from resolver.analysis.analyser import analyse_texts
from resolver.analysis.models import Models
from resolver.core.spans import Span
from resolver.formats.support.document import AnnotatedText
from resolver.gold.document_text import DocumentText, Found
from resolver.metrics.accuracy import EVERYTHING, Accuracy, Judge, Judgement, tallied
from resolver.pipeline import resolve_analysis
from resolver.resolvers.registry import COMBINED

_ONE_IN = 5


def hold_out(documents: Sequence[AnnotatedText]) -> tuple[list[AnnotatedText], list[AnnotatedText]]:
    """Return the documents to learn from, and some to test on. Of a lone document it is the last decisions."""
    decisions = Counter({each.text: len(each.annotation.verdicts) for each in documents})
    if len(decisions) > 1:
        held = _held_texts(decisions)
        return [each for each in documents if each.text not in held], [each for each in documents if each.text in held]
    document = documents[0]
    decided = sorted(document.annotation.verdicts)
    later = set(decided[len(decided) - len(decided) // _ONE_IN :])
    if not later:
        return [*documents], []
    gold, border = document.annotation, min(later)
    chains = tuple(kept for chain in gold.chains if (kept := tuple(span for span in chain if span < border)))
    earlier = replace(gold, chains=chains, verdicts={span: gold.verdicts[span] for span in decided if span < border})
    tested = replace(gold, verdicts={span: gold.verdicts[span] for span in later})
    return [replace(document, annotation=earlier)], [replace(document, annotation=tested)]


def _held_texts(decisions: Counter[str]) -> set[str]:
    """Take texts until they hold a fifth of the decisions, but never more than half."""
    held, count, total = set(), 0, decisions.total()
    for text in sorted(decisions, key=lambda text: hashlib.sha256(text.encode()).digest()):
        if _ONE_IN * count < total and 2 * (count + decisions[text]) <= total:
            held.add(text)
            count += decisions[text]
    return held


def accuracy_on(documents: Sequence[AnnotatedText], models: Models) -> Accuracy:
    """Return how `combined` does on the decided third-person pronouns, judged as on a project's page of scores."""
    judgements: list[Judgement] = []
    for document, analysis in zip(
        documents, analyse_texts((each.text for each in documents), models=models), strict=True
    ):
        resolution = resolve_analysis(analysis)
        found: dict[Span, Found] = {}
        keys: dict[Span, Span] = {}
        for passage in resolution.passages:
            found |= {each.anaphor.span: Found(each.anaphor.head, each.anaphor.scope) for each in passage.questions}
            keys |= {span: link.entity.key for span, link in passage.links.items()}
        starts = [sentence.span[0] for sentence in analysis.sentences]
        judge = Judge(DocumentText(document.text, found=found), document.annotation, starts, keys)
        proposals = {each.anaphor: each.antecedents for each in resolution.proposals if each.resolver == COMBINED}
        judgements += judge.judge(proposals)
    return tallied(judgements).get(EVERYTHING, Accuracy())
