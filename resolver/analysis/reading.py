"""Run the model's heads over one text, block by block."""

from collections.abc import Container, Sequence

import numpy as np

from resolver.analysis.blocks import Block
from resolver.analysis.chart import Chart
from resolver.analysis.inputs import Floats, Ints, spans_within
from resolver.analysis.linking import Linking, mixed
from resolver.analysis.models import Models
from resolver.analysis.parsed import Analysis, LeanTree, Sentence, TypedMention
from resolver.analysis.words import Gap, Words
from resolver.core.mentions import LITBANK_TYPES

_MENTION_CHANCE, _LEAST_CHANCE = 0.4, 0.001


class GrowingAnalysis:
    """The analysis of a text so far."""

    def __init__(self, models: Models, text: str, words: Words, pronouns: Container[str]) -> None:
        self._models, self._model, self._text, self._words = models, models.small, text, words
        self._is_pronoun = np.array([form.lower() in pronouns for form in words.forms], bool)
        self._paragraph_of = np.cumsum(np.array(words.gaps) == Gap.PARAGRAPH) - 1
        self._sentence_of = np.zeros(len(words.forms), np.int64)
        self._sentences: list[Sentence] = []
        self._mentions: list[TypedMention] = []
        self._linking = Linking(models.linking, words, self._is_pronoun, self._sentence_of)

    def analysis(self) -> Analysis:
        return Analysis(self._text, self._sentences, self._mentions, self._linking.scores(), self._models.name)

    def add(self, block: Block, large_vectors: Floats | None) -> None:
        first, last = spans_within(part for sentence in block.sentences for part in sentence)
        phrase_chances, labels, chances = self._model.score_spans(block.vectors, first, last)
        self._add_sentences(block, Chart(first, last, phrase_chances, labels, self._model.labels.phrases))
        is_pronoun = (first == last) & self._is_pronoun[block.offset + first]
        is_pronoun[is_pronoun] = [self._words.forms[block.offset + word] != "US" for word in first[is_pronoun]]
        # GUM counts a possessive ending as part of the mention and LitBank does not. We leave it off.
        is_ending = np.array(self._model.labels.tags)[block.tags] == "POS"
        with_ending = np.flatnonzero(is_ending[last] & (last > first))
        chances[with_ending - 1] = np.maximum(chances[with_ending - 1], chances[with_ending])
        chances[with_ending] = 0
        rows = _choose_mentions(first, last, np.where(is_pronoun, 2, chances.max(1)))
        if rows:
            vectors = [block.vectors] if large_vectors is None else [block.vectors, large_vectors]
            self._add_mentions(block.offset, vectors, first[rows], last[rows], chances[rows])

    def _add_sentences(self, block: Block, chart: Chart) -> None:
        offset, names = block.offset, self._model.labels.tags
        forms = self._words.forms[offset : offset + len(block.tags)]
        leaves = [LeanTree(names[tag], [form]) for tag, form in zip(block.tags.tolist(), forms, strict=True)]
        for parts in block.sentences:
            trees = [chart.tree(leaves, *part) for part in parts]
            start, end = offset + parts[0][0], offset + parts[-1][1]
            self._sentence_of[start:end] = len(self._sentences)
            root = LeanTree("ROOT", trees if len(trees) == 1 else [LeanTree("S", trees)])
            self._sentences.append(Sentence(root, self._words.spans[start:end], int(self._paragraph_of[start])))

    def _add_mentions(self, offset: int, vectors: Sequence[Floats], first: Ints, last: Ints, chances: Floats) -> None:
        read = [model.read_mentions(own, first, last) for model, own in zip(self._models.linking, vectors, strict=True)]
        first, last, spans = first + offset, last + offset, self._words.spans
        types = self._types(mixed([each[-1] for each in read]), chances[:, 1])
        self._mentions += [
            TypedMention((spans[a][0], spans[b][1]), kind, round(max(both), 3), round(both[1], 3))
            for a, b, kind, both in zip(first.tolist(), last.tolist(), types, chances.tolist(), strict=True)
        ]
        self._linking.add(first, last, read)

    def _types(self, scores: Floats, as_litbank: Floats) -> list[str]:
        """The only novels that the models know mark nothing but people and places, so they take "his zeal" for one.

        What LitBank would not mark is therefore less likely to be of its types.
        """
        names, chance = self._model.labels.types, as_litbank.clip(_LEAST_CHANCE, 0.5)
        doubt = np.log(chance / (1 - chance))[:, None] * np.isin(names, LITBANK_TYPES)
        return [names[kind] for kind in (scores + doubt).argmax(1).tolist()]


def _choose_mentions(first: Ints, last: Ints, chances: Floats) -> list[int]:
    """Return the likely spans in text order, outer before inner. Of two that cross, the likelier stays."""
    rows = np.flatnonzero(chances > _MENTION_CHANCE)
    rows = rows[np.argsort(-chances[rows], kind="stable")][: int(last[-1]) + 1]
    a, b = first[rows], last[rows]
    crosses = (a[:, None] < a) & (a <= b[:, None]) & (b[:, None] < b)
    rows = rows[~np.tril(crosses | crosses.T).any(1)]
    chosen: list[int] = rows[np.lexsort((-last[rows], first[rows]))].tolist()
    return chosen
