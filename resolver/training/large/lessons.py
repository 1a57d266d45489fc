"""What the large model trains on: fixed excerpts, as written and rewritten, dealt into batches."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np

from resolver.analysis.parsed import Analysis
from resolver.analysis.words import split_words
from resolver.core.pronouns import pronoun_table
from resolver.training.augment import augment
from resolver.training.examples import Coverage, Example, GoldMention, word_finder
from resolver.training.losses import PREDICTED, unmarked_mentions

_EXCERPT_WORDS = 760
"""About two windows, so that links from one window to the next are learned."""
_REWRITTEN_WORDS, _REWRITTEN_ODDS = (40, 130, 420, _EXCERPT_WORDS), (3, 2, 3, 4)
_SHORT = 250
WORDS_PER_BATCH = 860


def as_analysed(example: Example, analysis: Analysis) -> Example:
    """Add what the small model will hand over at run time: its wrong mentions, and sentences if the gold has none."""
    locate = word_finder(split_words(analysis.text))
    mentions = example.mentions
    if example.coverage is Coverage.DECIDED:
        mentions = _with_other_names(example, analysis)
    elif analysis.mentions:
        mentions = mentions + unmarked_mentions(example, *np.array([locate(each.span) for each in analysis.mentions]).T)
    opening = {locate(sentence.span)[0] for sentence in analysis.sentences}
    starts = example.starts or [word in opening for word in range(len(example.forms))]
    return replace(example, mentions=mentions, starts=starts, phrases={})


def _with_other_names(example: Example, analysis: Analysis) -> list[GoldMention]:
    """Fill out one of GAP's texts, which marks only a pronoun and two names, with what their words make plain.

    The same words again are the same person, and a name that shares no word with either is somebody else. So the
    pronoun meets all its rivals, as it will at run time, and the two names learn to stay apart.
    """
    pronoun, *names = example.mentions
    chains = {tuple(example.forms[name.first : name.last + 1]): name.chain for name in names}
    words = [word for name in chains for word in name]
    if len(chains) < len(names) or len(set(words)) < len(words):
        return example.mentions
    locate, added = word_finder(split_words(analysis.text)), []
    for first, last in (locate(each.span) for each in analysis.mentions if each.type == "person"):
        forms = tuple(example.forms[first : last + 1])
        is_name = all(form.istitle() and form.lower() not in pronoun_table() for form in forms)
        is_free = all(last < each.first or each.last < first for each in example.mentions)
        if is_name and is_free and (forms in chains or not set(forms) & set(words)):
            added.append(GoldMention(first, last, chains.get(forms, PREDICTED), "", False, is_anaphor=False))
    if pronoun.chain not in chains.values():
        added = [each for each in added if each.chain != PREDICTED]  # One of them may be the right one.
    named = sorted([*names, *added], key=lambda each: each.first)
    opening = {each.chain: each for each in reversed(named)}
    named = [
        replace(each, is_anaphor=each.chain != PREDICTED, opens_chain=each is opening[each.chain]) for each in named
    ]
    return [pronoun, *named]


def plan_batches(examples: Sequence[Example], passes: int) -> list[list[Example]]:
    """Return a batch for each step. Every other pass reads a document's one rewritten copy in its place."""
    random = Random(0)
    copies = [(_excerpts(each, random, rewritten=False), _excerpts(each, random, rewritten=True)) for each in examples]
    batches = []
    for done in range(passes):
        excerpts = [each for number, both in enumerate(copies) for each in both[(number + done) % 2]]
        random.shuffle(excerpts)
        # Dealing the long ones first gives every batch its share of long and short.
        excerpts.sort(key=lambda excerpt: len(excerpt.forms) < _SHORT)
        count = min(len(excerpts), 1 + sum(len(each.forms) for each in excerpts) // WORDS_PER_BATCH)
        batches += random.sample([excerpts[hand::count] for hand in range(count)], count)
    return batches


def _excerpts(example: Example, random: Random, *, rewritten: bool) -> list[Example]:
    size = len(example.forms)
    starts = [word for word, opens in enumerate(example.starts or ()) if opens]
    cuts = [0]
    while size - cuts[-1] > _EXCERPT_WORDS:
        aim = cuts[-1] + (random.choices(_REWRITTEN_WORDS, _REWRITTEN_ODDS)[0] if rewritten else _EXCERPT_WORDS)
        cuts.append(max((word for word in starts if cuts[-1] < word <= aim), default=aim))
    excerpts = [example.cut(start, end) for start, end in pairwise([*cuts, size])]
    useful = [each for each in excerpts if any(mention.is_anaphor for mention in each.mentions)]
    return [augment(each, random, eagerness=1.6) for each in useful] if rewritten else useful
