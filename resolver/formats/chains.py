"""From the mentions and links that a file gives to an `Annotation`."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

from resolver.annotation import Annotation, Outcome, Verdict
from resolver.pronouns import pronoun_table
from resolver.spans import Span

_SAME = re.compile(r"coref|anaph|cataph|anteced|ident|same|refer|equiv|alias|^(?:ana|cata)$", re.IGNORECASE)
_MEMBER = re.compile(r"split|aggr", re.IGNORECASE)
_NOT_SAME = re.compile(r"bridg|part|subset|member|element|near|non|not", re.IGNORECASE)


def names_coreference(label: str) -> bool:
    """Tell whether a file's name for a relation or layer says that two mentions have the same referent."""
    return bool(_SAME.search(label)) and not names_other_relation(label)


def names_split(label: str) -> bool:
    """Tell whether it joins a plural anaphor to one member of its split antecedent."""
    return bool(_MEMBER.search(label))


def names_other_relation(label: str) -> bool:
    """Tell whether it is one of the relations that coreference layers hold beside identity, such as bridging."""
    return bool(_NOT_SAME.search(label) or _MEMBER.search(label))


def join_links(mentions: Iterable[Span], links: Iterable[tuple[Span, Span]]) -> list[list[Span]]:
    """Return the groups of mentions that `links` connect.

    >>> join_links([(0, 1), (8, 9)], [((2, 3), (0, 1)), ((4, 5), (0, 1))])
    [[(0, 1), (2, 3), (4, 5)], [(8, 9)]]
    """
    parents = {span: span for span in mentions}

    def root(span: Span) -> Span:
        while (parent := parents.setdefault(span, span)) != span:
            parents[span] = span = parents[parent]
        return span

    for one, other in links:
        parents[root(one)] = root(other)
    groups: dict[Span, list[Span]] = defaultdict(list)
    for span in sorted(parents):
        groups[root(span)].append(span)
    return list(groups.values())


def distinct_chains(chains: Iterable[Iterable[Span]]) -> tuple[tuple[Span, ...], ...]:
    """Sort the chains. A span that is given more than once stays where it was given first."""
    owners: dict[Span, Hashable] = {}
    for number, chain in enumerate(chains):
        for span in chain:
            owners.setdefault(span, number)
    groups: dict[Hashable, list[Span]] = defaultdict(list)
    for span in sorted(owners):
        groups[owners[span]].append(span)
    return tuple(tuple(group) for group in groups.values())


def decided(
    text: str,
    chains: Iterable[Iterable[Span]],
    splits: Mapping[Span, Sequence[Span]] | None = None,
    labels: Mapping[Span, str] | None = None,
) -> Annotation:
    """Return the annotation in which every mention of `chains` is decided.

    `splits` gives the members of each split anaphor, and `labels` a name for an entity by any of its mentions.
    """
    distinct = distinct_chains(chains)
    first = {span: chain[0] for chain in distinct for span in chain}
    verdicts: dict[Span, Verdict] = {}
    for anaphor, members in (splits or {}).items():
        by_entity = {first[member]: member for member in members if first[member] != first[anaphor]}
        if len(by_entity) > 1:
            verdicts[anaphor] = Verdict(Outcome.SPLIT, tuple(sorted(by_entity.values())))
    for chain in distinct:
        verdicts.update(_anchored(text, chain, [span for span in chain if span in verdicts]))
    named = {first[span]: label for span, label in (labels or {}).items() if span in first}
    return Annotation(distinct, dict(sorted(verdicts.items())), named)


def links_of(annotation: Annotation) -> list[tuple[Span, Span]]:
    """Return each mention with the one before it in its chain."""
    return [(later, earlier) for chain in annotation.chains for earlier, later in pairwise(chain)]


def splits_of(annotation: Annotation) -> dict[Span, tuple[Span, ...]]:
    verdicts = sorted(annotation.verdicts.items())
    return {span: verdict.antecedents for span, verdict in verdicts if verdict.outcome is Outcome.SPLIT}


def is_pronoun(text: str, span: Span) -> bool:
    return span[1] - span[0] < 20 and text[span[0] : span[1]].lower() in pronoun_table()


def _anchored(text: str, chain: Sequence[Span], split_anaphors: Sequence[Span]) -> dict[Span, Verdict]:
    """Anchor each pronoun on the nearest earlier noun phrase, and each noun phrase on the one that opens the entity."""
    phrases = {span for span in chain if not is_pronoun(text, span)}
    opening = split_anaphors[0] if split_anaphors else min(phrases, default=chain[0])
    nearest = opening
    verdicts = {}
    for span in chain:
        if span not in split_anaphors:
            anchor = opening if span in phrases else nearest
            verdicts[span] = Verdict(Outcome.ENTITY, () if span == opening else (anchor,))
        if span in phrases:
            nearest = span
    return verdicts
