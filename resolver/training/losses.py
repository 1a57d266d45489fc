"""Run the network over a batch and measure each head's error."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from resolver.analysis.inputs import Ints, Pieces, describe_mentions, in_reach, pair_features, spans_within
from resolver.analysis.labels import CHAIN_MARK, NO_PHRASE
from resolver.core.pronouns import pronoun_table
from resolver.training.augment import NEWER_SETS
from resolver.training.examples import Coverage, Example, GoldMention
from resolver.training.network import LinkHeads, Network

_PERSONAL = pronoun_table(NEWER_SETS)
_THIRD_PERSON = frozenset(form for form, pronoun in _PERSONAL.items() if pronoun.person == 3)
_MASKED_SHARE = 0.04
_UNLABELLED = -100
PREDICTED = -1
"""The chain of a mention that the network found and the gold does not have."""
_IMPOSSIBLE = -1e4
_IT_WEIGHT = 5.0
"""An empty "it" is rare among spans, and matters more than most."""
_PRONOUN_WEIGHT, _LONE_ANAPHOR_WEIGHT, _PAIR_WEIGHT = 3.0, 8.0, 0.03
_PHRASE_WEIGHT, _LONE_PAIRS_WEIGHT = 1.0, 4.0


def batch_losses(network: Network, pieces: Pieces, batch: list[Example]) -> dict[str, Tensor]:
    """Return each head's loss, summed over the batch."""
    losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
    sizes = [len(example.forms) for example in batch]
    outputs = (values.split(sizes) for values in _encode(network, pieces, batch))
    for example, *output in zip(batch, *outputs, strict=True):
        for head, loss in _example_losses(network, example, *output).items():
            losses[head] = losses[head] + loss
    return losses


def _encode(network: Network, pieces: Pieces, batch: list[Example]) -> tuple[Tensor, Tensor, Tensor]:
    windows = [window for example in batch for window in pieces.windows(example.forms, example.gaps)]
    lengths = [len(window.pieces) for window in windows]
    offsets = np.cumsum([0, *lengths[:-1]])
    ids = torch.as_tensor(np.concatenate([window.pieces for window in windows]))
    if network.training:
        ids = ids.masked_fill(torch.rand(len(ids)) < _MASKED_SHARE, pieces.mask)
    looks = torch.as_tensor(np.concatenate([window.looks for window in windows]))
    states = network.encoder(ids, looks, torch.cat([torch.arange(length) for length in lengths]), lengths)
    first = np.concatenate([window.first + offset for window, offset in zip(windows, offsets, strict=True)])
    last = np.concatenate([window.last + offset for window, offset in zip(windows, offsets, strict=True)])
    return network.words(states, torch.as_tensor(first), torch.as_tensor(last))


def _choice_loss(scores: Tensor, names: list[str], answers: list[str | None]) -> Tensor:
    targets = [names.index(answer) if answer in names else _UNLABELLED for answer in answers]
    return cross_entropy(scores.float(), torch.tensor(targets), reduction="sum")


def _yes_no_loss(scores: Tensor, answers: object) -> Tensor:
    return binary_cross_entropy_with_logits(scores.float(), torch.as_tensor(answers).float(), reduction="sum")


def _example_losses(
    network: Network, example: Example, words: Tensor, tags: Tensor, starts: Tensor
) -> dict[str, Tensor]:
    losses = {}
    if example.tags:
        losses["tags"] = _choice_loss(tags, network.labels.tags, example.tags) / 2
    if example.starts:
        losses["sentences"] = _yes_no_loss(starts, example.starts)
    opens = np.array(example.starts or (starts > 0).tolist())
    opens[0] = True
    mentions = list(example.mentions)
    if example.coverage is not Coverage.DECIDED:
        first, last = spans_within(pairwise([*np.flatnonzero(opens), len(opens)]))
        phrases, odds = network.spans(words, torch.as_tensor(first), torch.as_tensor(last))
        row_of_word = np.searchsorted(first, np.arange(len(opens)))
        losses |= _span_losses(network, example, phrases, odds, row_of_word, last)
        found = (odds[:, 0] > 0).cpu().numpy()
        mentions += unmarked_mentions(example, first[found][: len(opens) // 2], last[found][: len(opens) // 2])
    if mentions:
        losses |= mention_losses(network, example, words, mentions, np.cumsum(opens))
    return losses


def _span_losses(
    network: Network, example: Example, phrases: Tensor, odds: Tensor, row_of_word: Ints, last_of_row: Ints
) -> dict[str, Tensor]:
    def rows(first: int, last: int) -> list[int]:
        row = row_of_word[first] + last - first
        end = row_of_word[first + 1] if first + 1 < len(row_of_word) else len(last_of_row)
        return [row] if row < end else []

    marked = np.zeros(len(odds))
    marked[[row for mention in example.mentions for row in rows(mention.first, mention.last)]] = 1
    losses = {"mentions": _yes_no_loss(odds[:, int(example.coverage is not Coverage.EVERYTHING)], marked)}
    if example.coverage is Coverage.EVERYTHING:
        its = row_of_word[[form.lower() == "it" for form in example.forms]]
        losses["mentions"] = losses["mentions"] + _yes_no_loss(odds[its, 0], marked[its]) * _IT_WEIGHT
    if example.phrases:
        names = network.labels.phrases
        targets = np.full(len(odds), NO_PHRASE)
        for span, label in example.phrases.items():
            known = next((name for name in (label, label.split(CHAIN_MARK)[-1]) if name in names), None)
            targets[rows(*span)] = names.index(known) if known else _UNLABELLED
        losses["phrases"] = cross_entropy(phrases.float(), torch.as_tensor(targets), reduction="sum")
    return losses


def unmarked_mentions(example: Example, first: Ints, last: Ints) -> list[GoldMention]:
    """Return the wrong candidates that the network will meet at run time, and each "it" known to be empty."""
    taken_first, taken_last = {m.first for m in example.mentions}, {m.last for m in example.mentions}
    empty = [
        word
        for word, form in enumerate(example.forms)
        if example.coverage is Coverage.EVERYTHING and form.lower() == "it" and word not in taken_first
    ]
    return [GoldMention(word, word, PREDICTED, None, True) for word in empty] + [
        GoldMention(a, b, PREDICTED, None, True, is_anaphor=False)
        for a, b in zip(first.tolist(), last.tolist(), strict=True)
        if b not in taken_last
        and (a not in taken_first or example.forms[a].lower() in _THIRD_PERSON)
        and a not in empty
    ]


def mention_losses(
    network: LinkHeads, example: Example, words: Tensor, mentions: list[GoldMention], sentence_of: Ints
) -> dict[str, Tensor]:
    """Return the errors in the types of `mentions` and in the links between them."""
    mentions = sorted(mentions, key=lambda mention: (mention.first, -mention.last))
    first, last, chain = np.array([(m.first, m.last, m.chain) for m in mentions]).T
    anaphors, candidates, unlinked, types = network.mentions(words, torch.as_tensor(first), torch.as_tensor(last))
    losses = {"types": _choice_loss(types, network.labels.types, [mention.type for mention in mentions]) / 2}
    asked = np.flatnonzero([mention.is_anaphor for mention in mentions])
    if not len(asked):
        return losses
    described = describe_mentions(example.forms, example.gaps, sentence_of, first, last)
    place, relation = pair_features(described[asked], described)
    scores = network.links(anaphors[asked], candidates, torch.as_tensor(place), torch.as_tensor(relation))

    is_pronoun = np.array([m.first == m.last and example.forms[m.first].lower() in _THIRD_PERSON for m in mentions])
    opens_chain = np.array([mention.opens_chain for mention in mentions])[asked]
    earlier = np.arange(len(mentions)) < asked[:, None]
    later = in_reach(asked, is_pronoun, sentence_of[first]) & ~earlier
    same = (chain == chain[asked, None]) & (chain != PREDICTED)
    right, wrong = same & earlier, ~same & (earlier | later)
    right |= same & later & ~right.any(1, keepdims=True)

    # An anaphor whose antecedents all lie outside the excerpt teaches nothing about having none.
    none_is_right = opens_chain & ~right.any(1)
    answerable = right.any(1) | none_is_right
    choices = torch.cat([scores, unlinked[asked, None].float()], 1)
    surprise = _surprise(
        choices, np.column_stack([right | wrong, np.ones(len(asked), bool)]), np.column_stack([right, none_is_right])
    )
    alone = example.coverage is Coverage.DECIDED and is_pronoun[asked].sum() == 1
    weights = np.where(is_pronoun[asked], _LONE_ANAPHOR_WEIGHT if alone else _PRONOUN_WEIGHT, 1.0) * answerable
    losses["links"] = (surprise * torch.as_tensor(weights).float()).sum()
    # A pronoun must also find a noun phrase of its entity unaided, or one wrong link would spoil a whole chain.
    is_phrase = np.array([not (m.first == m.last and example.forms[m.first].lower() in _PERSONAL) for m in mentions])
    can_be_named = is_pronoun[asked] & (right & is_phrase).any(1) & (not alone)
    unaided = _surprise(scores, (right | wrong) & is_phrase, right & is_phrase)
    losses["names"] = unaided[torch.as_tensor(can_be_named)].sum() * _PHRASE_WEIGHT
    known = right | wrong
    lone_weight = _LONE_PAIRS_WEIGHT / known.sum(1, keepdims=True).clip(min=2)
    pair_weights = torch.as_tensor(known * np.where(is_pronoun[asked, None] & alone, lone_weight, _PAIR_WEIGHT)).float()
    losses["pairs"] = binary_cross_entropy_with_logits(
        scores, torch.as_tensor(right).float(), pair_weights, reduction="sum"
    )
    return losses


def _surprise(scores: Tensor, possible: NDArray[np.bool_], correct: NDArray[np.bool_]) -> Tensor:
    """Return, for each row, minus the log of the chance that a choice among the possible columns is correct."""
    among_all = scores.masked_fill(torch.as_tensor(~possible), _IMPOSSIBLE).logsumexp(1)
    return among_all - scores.masked_fill(torch.as_tensor(~correct), _IMPOSSIBLE).logsumexp(1)
