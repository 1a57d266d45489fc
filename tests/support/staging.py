"""Documents whose mentions and link scores are written in the text, so that no review test depends on the model.

`[Ann:a]` is a mention of entity a, and a later `[she:a]` is linked to it surely. `[she:a,b]` is doubtful, with a
before b. `[she:^]` follows the pronoun before it, and `[It:-]` refers to nothing. Mentions nest.
"""

import re
from itertools import groupby

import numpy as np
import pytest
from nltk import Tree

from annotations.actions.projects.add_document import add_document
from annotations.db.resolutions import slices_of
from annotations.models.documents import Document
from annotations.queries.accounts.access import OPERATOR
from annotations.queries.projects.anaphors import anaphors_in
from resolver.analysis.parsed import Analysis, LinkScores, Sentence, TypedMention
from resolver.analysis.words import Gap, split_words
from resolver.core.mentions import Scope
from resolver.core.pronouns import pronoun_table
from resolver.core.spans import contains
from resolver.pipeline import Resolution, resolve_analysis
from resolver.ranking.confidence import IN_TURN, OPENING
from resolver.ranking.weights import Weights

_WEIGHTS = Weights(
    {scope: {"log_chance": 1.0, "evidence_against": -6.0, "nothing_by_model": 4.0} for scope in Scope},
    {case: {"odds": 1.0, "same_name": 6.0} for case in (*Scope, IN_TURN, OPENING)},
)
SISTERS = (
    "[Jane:j] met [Lydia:l] and [the cook:c]. [The girl:j] smiled, and [she:j] sang. [It:-] rained. "
    "Then [she:l,j] left, and [her:^] bag fell. [They:j,l] laughed."
)
TALK = (
    "[Nora:n] met [Otto:o] and [Ida:i].\n\n“[I:n] lost [my:n] key,” said [Nora:n], “and it hurts.”\n\n"
    "“[You:n] did,” said [Otto:o].\n\n“So [I:n] wait.”\n\n“Good.”"
)


def chains_in_words(text, annotation):
    return [", ".join(text[slice(*span)] for span in chain) for chain in annotation.chains]


@pytest.fixture
def staged(project, monkeypatch):
    """Add a document from markup. The ranker has plain weights, whichever were fitted."""
    monkeypatch.setattr("resolver.ranking.rank.load_weights", lambda size: _WEIGHTS)
    monkeypatch.setattr(Resolution, "versions", dict.fromkeys(("hobbs", "saga3", "neural", "combined"), "staged"))

    def make(markup, title="Tale"):
        analysis = _analysis(*_parse(markup))
        document, _ = add_document(OPERATOR, project, title, analysis.text)
        for each in slices_of([(document, resolve_analysis(analysis, weights=_WEIGHTS))]):
            each.write()
        document.status, document.wants_analysis = Document.Status.READY, False
        document.anaphor_count = anaphors_in(document).count()
        document.save()
        return document

    return make


def _parse(markup):
    text, starts, tags = "", [], {}
    for piece in re.split(r"(\[|:[\w,^-]*\])", markup):
        if piece == "[":
            starts.append(len(text))
        elif piece.startswith(":") and piece.endswith("]"):
            tags[starts.pop(), len(text)] = piece[1:-1].split(",")
        else:
            text += piece
    return text, dict(sorted(tags.items(), key=lambda each: (each[0][0], -each[0][1])))


def _analysis(text, tags):
    candidates, scores = np.full((len(tags), 4), -1), np.zeros((len(tags), 4), np.float32)
    latest, mentions = {}, []
    for row, (span, wanted) in enumerate(tags.items()):
        for place, tag in enumerate(tag for tag in wanted if tag in latest):
            candidates[row, place], scores[row, place] = latest[tag], 12 if len(wanted) == 1 else 5 - place / 2
        is_pronoun = text[slice(*span)].lower() in pronoun_table()
        latest["^" if is_pronoun else wanted[0]] = row
        mentions.append(TypedMention(span, "person", 0.0 if wanted == ["-"] else 1.0))
    return Analysis(text, list(_sentences(text, tags)), mentions, LinkScores(candidates, scores))


def _sentences(text, mentions):
    words = split_words(text)
    paragraphs = np.cumsum([gap == Gap.PARAGRAPH for gap in words.gaps]).tolist()
    numbers = np.cumsum([0, *(form == "." for form in words.forms[:-1])]).tolist()
    for (_, paragraph), group in groupby(enumerate(words.spans), lambda w: (numbers[w[0]], paragraphs[w[0]])):
        spans = [span for _, span in group]
        inside = [mention for mention in mentions if contains((spans[0][0], spans[-1][1]), mention)]
        yield Sentence(Tree("ROOT", [Tree("S", _phrases(text, spans, inside))]), spans, paragraph)


def _phrases(text, words, mentions, within=False):
    trees = []
    for outer, group in groupby(words, lambda word: next((each for each in mentions if contains(each, word)), None)):
        if outer:
            inner = [each for each in mentions if each != outer and contains(outer, each)]
            trees.append(Tree("NP", _phrases(text, list(group), inner, within=True)))
        else:
            trees += [Tree(_tag(text[slice(*word)], within), [text[slice(*word)]]) for word in group]
    return trees


def _tag(word, in_phrase):
    if word.lower() in pronoun_table():
        return "PRP"
    if not word.isalpha():
        return "POS" if word == "'s" else "."
    if word.lower() in ("the", "a"):
        return "DT"
    return ("NNP" if word.istitle() else "NN") if in_phrase else "VBD"
