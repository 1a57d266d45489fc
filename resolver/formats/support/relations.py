"""Formats that draw arrows between mentions. Each project names its arrows in its own way."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from resolver.core.annotation import Annotation, Outcome, chain_numbers
from resolver.core.spans import Span
from resolver.formats.support.chains import groups_of, splits_of
from resolver.formats.support.document import Losses
from resolver.wordlists import word_set

NO_LABEL = "(no label)"
_SAME = word_set(
    "coref coreference coreferent coreferential corefers corefersto coreferswith corefwith coreferenceof corefchain "
    "coreferencechain coreflink coreferencelink corefrelation coreferencerelation ana anaphor anaphora anaphoric "
    "anaphorof cata cataphor cataphora cataphoric antecedent hasantecedent antecedentof ident identity identical same "
    "sameas sameentity refers refersto equiv equivalent equivalence alias pronoun pronominal"
)
_SAME_AMONG_COREFERENCE = word_set("appos apposition appositive pred predicative predication cop copula disc bound")
_MEMBER = word_set("split splitante splitantecedent splitantecedents aggr bridgeaggr")


class Meaning(Enum):
    SAME = auto()
    MEMBER = auto()
    """The arrow points at one member of a split antecedent."""
    OTHER = auto()


@lru_cache(maxsize=1000)
def usual_meaning(label: str, among_coreference: bool = False) -> Meaning:
    """Compare the whole label, whatever its case and punctuation. In a coreference layer, apposition is identity too.

    >>> [usual_meaning(label).name for label in ("Coreference", "refers_to", "", "President_of", "bridge:aggr")]
    ['SAME', 'SAME', 'SAME', 'OTHER', 'MEMBER']
    """
    key = _key(label)
    if not label or key in _SAME or (among_coreference and key in _SAME_AMONG_COREFERENCE):
        return Meaning.SAME
    return Meaning.MEMBER if key in _MEMBER else Meaning.OTHER


class Labels:
    """Gives each relation its meaning, by the user's choices or else the usual one, and counts them."""

    def __init__(self, choices: Mapping[str, bool]) -> None:
        self._choices = {label.casefold(): is_coreference for label, is_coreference in choices.items()}
        self.counts: Counter[tuple[str, bool]] = Counter()

    def meaning(self, label: str, usual: Meaning | None = None) -> Meaning:
        name = label or NO_LABEL
        meaning = usual or usual_meaning(label)
        if (choice := self._choices.get(name.casefold())) is not None:
            meaning = Meaning.SAME if choice else Meaning.OTHER
        if meaning is not Meaning.MEMBER:
            self.counts[name, meaning is Meaning.SAME] += 1
        return meaning

    def left_out(self) -> Losses:
        others = ((name, count) for (name, is_coreference), count in self.counts.items() if not is_coreference)
        return Counter({f'"{name}" relations left out, as they are not coreference': count for name, count in others})


def splits_from(members: Iterable[tuple[Span, Span]]) -> dict[Span, list[Span]]:
    """Gather arrows from an anaphor to a member."""
    splits: dict[Span, list[Span]] = defaultdict(list)
    for anaphor, member in members:
        splits[anaphor].append(member)
    return splits


def count_lone_members(annotation: Annotation, splits: Iterable[Span], left_out: Losses) -> None:
    left_out["split antecedents left out, as they have only one member"] += sum(
        annotation.verdicts[anaphor].outcome is not Outcome.SPLIT for anaphor in splits
    )


def missing_links[Node: Hashable](chain: Sequence[Node], links: Iterable[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Return the fewest arrows, each to the mention before, that connect `chain` along with `links`.

    >>> missing_links("abcd", [("c", "a")])
    [('b', 'a'), ('d', 'c')]
    """
    if len(chain) < 2:
        return []
    group_of = {node: number for number, group in enumerate(groups_of(chain, links)) for node in group}
    reached = {group_of[node] for node in chain[:1]}
    missing = []
    for earlier, later in pairwise(chain):
        if group_of[later] not in reached:
            reached.add(group_of[later])
            missing.append((later, earlier))
    return missing


def revised_members(
    annotation: Annotation, drawn: Sequence[tuple[Span, Span]], old_entities: Mapping[Span, str]
) -> tuple[set[tuple[Span, Span]], list[tuple[Span, Span]]]:
    """Return which of a file's arrows from an anaphor to a member are wrong now, and which are missing."""
    chain_of, splits, old_splits = chain_numbers(annotation.chains), splits_of(annotation), splits_from(drawn)
    wrong, missing = set(), []
    for anaphor in sorted(splits.keys() | old_splits.keys()):
        had = old_splits.get(anaphor, [])
        was_imported = len({old_entities.get(each) for each in had} - {old_entities.get(anaphor)}) > 1
        if anaphor in splits or was_imported:
            wanted = {chain_of.get(member): member for member in splits.get(anaphor, ())}
            wrong |= {(anaphor, member) for member in had if chain_of.get(member) not in wanted}
            present = {chain_of.get(member) for member in had}
            missing += [(anaphor, member) for chain, member in wanted.items() if chain not in present]
    return wrong, missing


def _key(label: str) -> str:
    return re.sub(r"[\W_]+", "", label.lower())
