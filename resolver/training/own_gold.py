"""Examples from a team's exported gold, in which only what was decided is known."""

from collections.abc import Iterator
from dataclasses import replace

from nltk import Tree

from resolver.analysis.parsed import Analysis
from resolver.analysis.words import split_words
from resolver.annotation import Annotation, Outcome
from resolver.spans import Span
from resolver.training.examples import Coverage, Example, GoldMention, to_example, word_finder


def structure_example(analysis: Analysis) -> Example:
    """Return the model's own tags, trees and mentions as labels, so that learning new links does not undo them."""
    mentions = [mention for mention in analysis.mentions if mention.probability > 0.5]
    example = to_example(
        {
            "corpus": "gum",
            "text": analysis.text,
            "chains": [[mention.span] for mention in mentions],
            "types": [mention.type for mention in mentions],
            "sentences": [sentence.span for sentence in analysis.sentences],
            "tags": [
                (*span, tag)
                for sentence in analysis.sentences
                for span, (_, tag) in zip(sentence.words, sentence.tree.pos(), strict=True)
            ],
            "brackets": [
                each for sentence in analysis.sentences for each in _brackets(sentence.tree[0], sentence.words)
            ],
        }
    )
    return replace(example, mentions=[replace(mention, is_anaphor=False) for mention in example.mentions])


def _brackets(node: Tree, words: list[Span]) -> Iterator[tuple[int, int, str]]:
    if isinstance(node[0], Tree):
        offset = 0
        for child in node:
            size = len(child.leaves())
            yield from _brackets(child, words[offset : offset + size])
            offset += size
        yield words[0][0], words[-1][1], node.label()


def decided_example(text: str, gold: Annotation, structure: Example) -> Example:
    """Return the decided anaphors and their anchors. Open and unsure ones teach nothing."""
    locate = word_finder(split_words(text))
    outcomes = {span: verdict.outcome for span, verdict in gold.verdicts.items()}
    alone = [(span,) for span, outcome in outcomes.items() if outcome in (Outcome.NOTHING, Outcome.GENERIC)]
    mentions = {
        locate(span): GoldMention(
            *locate(span),
            chain=number,
            type=None,
            opens_chain=span == chain[0],
            is_anaphor=outcomes.get(span) in (Outcome.ENTITY, Outcome.NOTHING, Outcome.GENERIC),
        )
        for number, chain in enumerate([*gold.chains, *alone])
        for span in chain
    }
    return Example(structure.forms, structure.gaps, Coverage.DECIDED, list(mentions.values()), structure.starts)
