"""Read gold JSONL into examples whose labels lie on our own words."""

import hashlib
import json
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import Any

from resolver.analysis.labels import CHAIN_MARK, Labels
from resolver.analysis.words import Gap, Words, split_words

WordSpan = tuple[int, int]
"""The first and the last word of a span."""

_RAREST_PHRASE = 15
_PLAIN_TAGS = {"him": "PRP", "his": "PRP$"}
"""Known even in a corpus without tags. When genders are flipped, they teach the two uses of "her"."""


class Coverage(Enum):
    """Which mentions a document marks, and so what an unmarked one tells us."""

    EVERYTHING = "everything"
    PEOPLE_AND_PLACES = "people and places"
    DECIDED = "decided"


@dataclass(frozen=True, slots=True)
class GoldMention:
    first: int
    last: int
    chain: int
    type: str | None
    opens_chain: bool
    """No mention of the entity stands before this one, anywhere in the document."""
    is_anaphor: bool = True
    """Whether its antecedent is known, rather than its only being some other mention's antecedent."""


@dataclass(frozen=True, slots=True)
class Example:
    forms: list[str]
    gaps: list[Gap]
    coverage: Coverage
    mentions: list[GoldMention]
    starts: list[bool] | None = None
    tags: list[str | None] | None = None
    phrases: dict[WordSpan, str] = field(default_factory=dict)

    def cut(self, start: int, end: int) -> Example:
        """Return words `start` to `end`, with the labels that lie wholly among them."""
        return Example(
            self.forms[start:end],
            self.gaps[start:end],
            self.coverage,
            [
                replace(mention, first=mention.first - start, last=mention.last - start)
                for mention in self.mentions
                if start <= mention.first and mention.last < end
            ],
            self.starts and self.starts[start:end],
            self.tags and self.tags[start:end],
            {(a - start, b - start): label for (a, b), label in self.phrases.items() if start <= a and b < end},
        )


def fingerprint(examples: Iterable[Example]) -> str:
    """Return what tells one run's lessons from another's."""
    digest = hashlib.sha256()
    for example in examples:
        digest.update(repr((example.forms, example.mentions)).encode())
    return digest.hexdigest()


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def word_finder(words: Words) -> Callable[[Sequence[int]], WordSpan]:
    """Return a function that gives the words which a pair of character offsets touches."""
    starts, ends = [span[0] for span in words.spans], [span[1] for span in words.spans]

    def locate(span: Sequence[int]) -> WordSpan:
        first = min(bisect_right(ends, span[0]), len(ends) - 1)
        return first, max(first, bisect_left(starts, span[1]) - 1)

    return locate


def to_example(record: dict[str, Any]) -> Example:
    """Map a record of a public corpus onto words."""
    words = split_words(record["text"])
    locate = word_finder(words)
    if "pronoun" in record:
        pronoun = GoldMention(*locate(record["pronoun"]), 0, None, False)
        names = [
            GoldMention(*locate(name), 0 if name[2] else number, None, False, is_anaphor=False)
            for number, name in enumerate(record["names"], 1)
        ]
        return Example(words.forms, words.gaps, Coverage.DECIDED, [pronoun, *names])

    types = record.get("types") or [None] * len(record["chains"])
    mentions = {
        locate(span): GoldMention(*locate(span), number, types[number], span == min(chain))
        for number, chain in enumerate(record["chains"])
        for span in chain
    }
    sentence_starts = {locate(span)[0] for span in record.get("sentences", [])}
    tags = [_PLAIN_TAGS.get(form.lower()) for form in words.forms]
    for *span, tag in record.get("tags", []):
        first, last = locate(span)
        tags[first : last + 1] = [tag] * (last + 1 - first)
    stacked: dict[WordSpan, list[str]] = defaultdict(list)
    for *span, label in record.get("brackets", []):
        if label not in stacked[locate(span)]:
            stacked[locate(span)].insert(0, label)
    return Example(
        words.forms,
        words.gaps,
        Coverage.EVERYTHING if record.get("corpus") == "gum" else Coverage.PEOPLE_AND_PLACES,
        list(mentions.values()),
        [word in sentence_starts for word in range(len(words.forms))] if sentence_starts else None,
        tags if any(tags) else None,
        {span: CHAIN_MARK.join(labels) for span, labels in stacked.items()},
    )


def collect_labels(examples: Iterable[Example]) -> Labels:
    tags: set[str] = set()
    types: set[str] = set()
    phrases: Counter[str] = Counter()
    for example in examples:
        tags.update(tag for tag in example.tags or [] if tag)
        types.update(mention.type for mention in example.mentions if mention.type)
        phrases.update(example.phrases.values())
    common = sorted(label for label, count in phrases.items() if count >= _RAREST_PHRASE)
    return Labels(sorted(tags), ["", *common], sorted(types))
