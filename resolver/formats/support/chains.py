"""From the mentions and links that a file gives to an `Annotation`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from resolver.core.annotation import Annotation, Outcome, Verdict
from resolver.core.pronouns import pronoun_table
from resolver.core.spans import Span


def join_links(mentions: Iterable[Span], links: Iterable[tuple[Span, Span]]) -> list[list[Span]]:
    """Return the groups of mentions that `links` connect.

    >>> join_links([(0, 1), (8, 9)], [((2, 3), (0, 1)), ((4, 5), (0, 1))])
    [[(0, 1), (2, 3), (4, 5)], [(8, 9)]]
    """
    return sorted(sorted(group) for group in groups_of(mentions, links))


def groups_of[Node: Hashable](nodes: Iterable[Node], links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Return the groups that `links` connect, each in the order in which its nodes were first named."""
    parents = {node: node for node in nodes}

    def root(node: Node) -> Node:
        while (parent := parents.setdefault(node, node)) != node:
            parents[node] = node = parents[parent]
        return node

    for one, other in links:
        parents[root(one)] = root(other)
    groups: dict[Node, list[Node]] = defaultdict(list)
    for node in parents:
        groups[root(node)].append(node)
    return list(groups.values())


def distinct_chains(chains: Iterable[Iterable[Span]]) -> tuple[tuple[Span, ...], ...]:
    """Sort the chains. A span that is given more than once stays where it was given first."""
    owners: dict[Span, int] = {}
    for number, chain in enumerate(chains):
        for span in chain:
            owners.setdefault(span, number)
    groups: dict[int, list[Span]] = defaultdict(list)
    for span in sorted(owners):
        groups[owners[span]].append(span)
    return tuple(tuple(group) for group in groups.values())


def decided(
    text: str, chains: Iterable[Iterable[Span]], splits: Mapping[Span, Sequence[Span]] | None = None
) -> Annotation:
    """Return the annotation in which every mention of `chains` is decided.

    `splits` gives the members of each split anaphor.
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
    return Annotation(distinct, dict(sorted(verdicts.items())))


def moved(annotation: Annotation, places: Mapping[Span, Span]) -> Annotation:
    """Move each span to its own new place, and drop those that have none."""
    chains = [[places[span] for span in chain if span in places] for chain in annotation.chains]
    stand_ins = {
        span: first
        for old, new in zip(annotation.chains, chains, strict=True)
        for first in sorted(new)[:1]
        for span in old
    }
    verdicts = {}
    for span, verdict in annotation.verdicts.items():
        if span in places:
            found = (places.get(each) or stand_ins.get(each) for each in verdict.antecedents)
            antecedents = tuple(dict.fromkeys(each for each in found if each and each != places[span]))
            if verdict.outcome is not Outcome.SPLIT or len(antecedents) > 1:
                verdicts[places[span]] = replace(verdict, antecedents=antecedents)
    details = {stand_ins[span]: each for span, each in annotation.details.items() if span in stand_ins}
    return Annotation(distinct_chains(chains), verdicts, details)


def spans_of(annotation: Annotation) -> list[Span]:
    """Return every span that the annotation speaks of, in text order."""
    antecedents = (span for verdict in annotation.verdicts.values() for span in verdict.antecedents)
    return sorted({*annotation.verdicts, *antecedents, *(span for chain in annotation.chains for span in chain)})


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
