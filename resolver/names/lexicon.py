"""Weigh what is known about a name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from resolver.core.mentions import Mention
from resolver.core.pronouns import HE, IT, SHE, THEY, PronounSet
from resolver.names.groups import Members, Roster, group_key, shipped_roster
from resolver.names.lessons import Reach, lessons_of
from resolver.names.order import (
    Part,
    is_common_family_name,
    is_family_name,
    is_given_name,
    is_shared,
    strong_entry,
    table_entry,
)
from resolver.names.parsing import Name, parse_name
from resolver.wordlists import known_groups, known_people

VOTES_TO_OVERTURN = 3
_FAR_MORE = 5
_MOST_REMEMBERED = 20_000
GROUP_SETS = frozenset({"it", "they"})


class Basis(IntEnum):
    """Where an answer about a name comes from, weakest first."""

    UNKNOWN = 0
    TABLE = 1
    TITLE = 2
    GROUP = 3
    EVIDENCE = 4
    """The project's votes, or the shipped table of known people."""
    PIN = 5
    DOCUMENT = 6


@dataclass(frozen=True, slots=True)
class Usage:
    """The pronoun sets that a name takes ("they" is the singular one, but for a group). Empty when nothing is known."""

    takes: frozenset[str] = frozenset()
    basis: Basis = Basis.UNKNOWN
    rules_out: bool = True
    """False where it may be about somebody else of that name, as with any family name."""
    known_as: str = ""
    """The name under which it is a known person."""
    rare: frozenset[str] = frozenset()
    """Those of its sets whose few votes are far outnumbered, and may be slips."""


@dataclass(frozen=True)
class NameLexicon:
    """The shipped tables, under a project's votes and pins, under what is confirmed in the document at hand.

    The mappings other than `members` are keyed by `Name.key`, which for a plain name is that name in lower case.

    >>> NameLexicon(votes={"zorvath": {"she": 1}}).usage("Zorvath Kell").takes
    frozenset({'she'})
    """

    votes: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    pins: Mapping[str, frozenset[str]] = field(default_factory=dict)
    confirmed: Mapping[str, frozenset[str]] = field(default_factory=dict)
    parts: Mapping[str, Part] = field(default_factory=dict)
    """The words that a curator marked as given or family names."""
    members: Members = field(default_factory=dict)
    cast: Mapping[str, str] = field(default_factory=dict)
    """For each alias in the project's cast, the id of the one member that has it."""

    def usage(self, name: str, full_names: tuple[str, ...] = ()) -> Usage:
        """Return what is known of a `Mention.name`, which its text may show to be short for some `full_names`."""
        if (found := self._usages.get((name, full_names))) is None:
            parsed = parse_name(name)
            found = self._of_short_form(parsed, full_names) if full_names else self._of_name(parsed)
            if len(self._usages) == _MOST_REMEMBERED:
                self._usages.clear()
            self._usages[name, full_names] = found
        return found

    def learned(self, key: str) -> frozenset[str]:
        """Return the sets that the project's pins and votes give one key; none if they leave it to the table."""
        if key in self.pins:
            return self.pins[key]
        votes = self.votes.get(key, {})
        voted = frozenset(votes)
        held = strong_entry(key)
        if not held or held in voted or sum(votes.values()) >= VOTES_TO_OVERTURN:
            return voted
        return voted | {held} if len(voted) > 1 else frozenset()

    def given_name(self, name: Name) -> str:
        """Return the key of the given name: as a curator marked its words, or else as the tables have them."""
        words = name.parts if self.parts and name.untitled else []
        marks = [self.parts.get(word) for word in words]
        if Part.GIVEN in marks:
            return words[marks.index(Part.GIVEN)]
        if len(words) > 1 and Part.FAMILY in (marks[0], marks[-1]) and marks[0] != marks[-1]:
            return " ".join(words[1:]) if marks[0] else words[0]
        return "" if self.parts.get(name.given) else name.given

    def is_family_name(self, word: str) -> bool:
        return self.parts[word] is Part.FAMILY if word in self.parts else is_common_family_name(word)

    def groups_of(self, name: str, full_names: Sequence[str] = ()) -> set[str]:
        """Return the names of the groups that somebody belongs to."""
        return self._roster.groups_of(name, full_names) | shipped_roster().groups_of(name, full_names)

    def with_confirmed(self, entities: Iterable[tuple[Mention | str, Set[str]]]) -> NameLexicon:
        """Add what is confirmed in the document at hand: anchors, each with the pronoun sets of its entity."""
        confirmed = dict(self.confirmed)
        for anchor, sets in entities:
            for lesson in lessons_of(anchor, sets):
                if lesson.reach is Reach.WHOLE or lesson.key == self.given_name(parse_name(lesson.bearer)):
                    confirmed[lesson.key] = confirmed.get(lesson.key, frozenset()) | {lesson.pronouns}
        return replace(self, confirmed=confirmed)

    @cached_property
    def _usages(self) -> dict[tuple[str, tuple[str, ...]], Usage]:
        return {}

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.members)

    def _rare(self, key: str) -> frozenset[str]:
        """A strong entry in the table counts for as many votes as it takes to overturn it."""
        votes = Counter(self.votes[key]) + Counter({strong_entry(key): VOTES_TO_OVERTURN * bool(strong_entry(key))})
        few = min(VOTES_TO_OVERTURN - 1, max(votes.values()) // _FAR_MORE)
        return frozenset(pronouns for pronouns, count in votes.items() if count <= few)

    def _of_short_form(self, short: Name, full_names: Sequence[str]) -> Usage:
        """A given name takes what its bearers take. A family name only leans that way: a relative may be meant."""
        own = self._of_name(short)
        is_given = is_given_name(short.key) or all(
            short.key in self.given_name(parse_name(full)).split() for full in full_names
        )
        if own.basis is Basis.GROUP or (own.basis is Basis.DOCUMENT and (is_given or len(full_names) == 1)):
            return own
        bearers = [usage for usage in map(self.usage, full_names) if "it" not in usage.takes]
        takes = frozenset().union(*(usage.takes for usage in bearers))
        if not is_given:
            is_told = all(usage.takes for usage in bearers)
            return Usage(takes, Basis.TABLE, rules_out=False) if takes and is_told else Usage()
        best = max(bearers, key=lambda usage: usage.basis, default=own)
        return replace(best, takes=takes) if best.basis >= Basis.EVIDENCE else own

    def _of_name(self, name: Name) -> Usage:
        return self._of_whole_name(name) or self._of_given_name(name)

    def _of_whole_name(self, name: Name) -> Usage | None:
        keys = [key for key in (name.key, name.untitled) if key]
        for held, basis in ((self.confirmed, Basis.DOCUMENT), (self.pins, Basis.PIN)):
            for key in keys:
                if takes := _carried_over(held.get(key, frozenset()), key, name):
                    return Usage(takes, basis)
        if group_key(name.key) in self._roster.group_keys:
            return Usage(GROUP_SETS | self.learned(name.key), Basis.GROUP)
        is_only_family = len(name.words) == 1 and not name.title_takes and self.is_family_name(name.parts[0])
        for key in keys:
            if takes := _carried_over(self.learned(key), key, name):
                return Usage(takes, Basis.EVIDENCE, not is_only_family, rare=self._rare(key))
        if name.title_takes:
            return Usage(frozenset({name.title_takes}), Basis.TITLE)
        if pronouns := known_people().get(name.untitled):
            return Usage(frozenset({pronouns}), Basis.EVIDENCE, known_as=" ".join(name.words))
        return Usage(GROUP_SETS, Basis.GROUP) if group_key(name.key) in known_groups() else None

    def _of_given_name(self, name: Name) -> Usage:
        given = self.given_name(name)
        is_alone = len(name.words) == 1
        is_doubtful = is_alone and is_family_name(given) and given not in self.parts
        listed = frozenset({table_entry(given)} - {""}) if not is_doubtful else frozenset()
        if takes := _carried_over(self.confirmed.get(given, frozenset()), given, name):
            return Usage(takes | listed, Basis.DOCUMENT)
        if takes := _carried_over(self.learned(given), given, name):
            if given in self.pins:
                return Usage(takes, Basis.PIN)
            rules_out = not (is_shared(given) or self.is_family_name(given))
            return Usage(takes, Basis.EVIDENCE, rules_out, rare=self._rare(given))
        return Usage(listed, Basis.TABLE) if listed else Usage()


def set_names(added_pronouns: Iterable[PronounSet] = ()) -> list[str]:
    """Return the pronoun sets that a name can take."""
    return list(dict.fromkeys(each.name for each in (HE, SHE, THEY, IT, *added_pronouns)))


def keys_consulted(name: str) -> set[str]:
    """Return the keys whose evidence, pins, marks and groups may bear on `name`."""
    parsed = parse_name(name)
    return {parsed.key, parsed.untitled, group_key(name), *parsed.parts, " ".join(parsed.parts[1:])} - {""}


def expected_set(name: str) -> str:
    """Return the set that a reader would expect by a name's title or given name alone, if any."""
    parsed = parse_name(name)
    is_only_family = len(parsed.words) == 1 and is_family_name(parsed.given)
    return parsed.title_takes or ("" if is_only_family else table_entry(parsed.given))


def shipped_set(key: str) -> str:
    """Return the set that the shipped tables give exactly this name: a known person's, or a given name's."""
    return known_people().get(key) or ("" if " " in key else expected_set(key))


def _carried_over(takes: frozenset[str], key: str, name: Name) -> frozenset[str]:
    """A ship called Victoria says nothing about Victoria Jones."""
    return takes if key == name.key else takes - {"it"}
