"""Which of a document's names belong to one entity: "Lizzy", "Elizabeth" and "Miss Elizabeth Bennet".

Names are joined on what the whole document says, never on one link among many, and two groups stay apart if any
name in one rules out any name in the other. So "Bennet" cannot become a bridge from "Mr. Bennet" to "Mrs. Bennet".
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from resolver.core.mentions import Kind
from resolver.names import NameLexicon, parse_name
from resolver.names.parsing import fold
from resolver.ranking.passages import Question
from resolver.resolvers import neural

_JOIN = 0.5
"""The support at which two names are joined: what their words say, plus links for each mention of the rarer."""
_OWN_NAME, _PET_NAME, _RELATIVE, _WIFE = 0.8, 0.48, 0.35, -0.2
_COURTESY_TITLES = frozenset({"mr", "mrs", "miss", "sir", "lady", "lord", "master"})
_GENERATION = re.compile(r"(?<=\w),? (?:(J|S)(?:n?r|unior|enior)\b\.?|([IVX]{2,}))$")
_MOST_NAMESAKES, _MOST_ALIASES = 40, 30


@dataclass(slots=True)
class _Usage:
    """How a document uses one name."""

    key: str
    title: str
    words: tuple[str, ...]
    implied_gender: str
    """By its title, or by a given name before a surname."""
    generation: str
    """What tells namesakes in one family apart, as "Jr." and "III" do."""
    count: int = 0
    as_person: int = 0
    spellings: Counter[str] = field(default_factory=Counter)
    pronouns: Counter[str] = field(default_factory=Counter)
    links: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By other name, the expected number of links between the two."""

    @property
    def label(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def is_person(self) -> bool:
        return 2 * self.as_person >= self.count

    @property
    def gender(self) -> str:
        he, she = self.pronouns["he"], self.pronouns["she"]
        by_use = "he" if he >= 1 + 3 * she else "she" if she >= 1 + 3 * he else ""
        return (self.implied_gender or by_use) if self.title else (by_use or self.implied_gender)


def group_names(questions: Sequence[Question], members: Mapping[str, str]) -> dict[str, str]:
    """Return, for each `Mention.name`, what its entity is most often called: "Elizabeth", "the Rabbit".

    `members` is `NameLexicon.cast`. One member's aliases are joined from the start, and two members' never are.
    """
    usages, keys = _tally(questions)
    members = {key: member for name, key in keys.items() if (member := members.get(parse_name(name).key))}
    known: dict[str, list[str]] = defaultdict(list)
    groups = {key: known[members[key]] if key in members else [] for key in usages}
    for key, group in groups.items():
        group.append(key)
    pairs = {(key, other): 0.0 for key, usage in usages.items() for other in usage.links if key < other}
    pairs |= dict(_namesakes(usages))

    def support(pair: tuple[str, str]) -> float:
        one, other = groups[pair[0]], groups[pair[1]]
        links = sum(usages[a].links.get(b, 0) for a in one for b in other)
        if not pairs[pair] and not {*usages[pair[0]].words} & {*usages[pair[1]].words}:
            links -= 1  # One link alone never joins two names that share no word.
        return pairs[pair] + links / min(sum(usages[key].count for key in group) for group in (one, other))

    for needed in (2 * _JOIN, 1.5 * _JOIN, _JOIN):
        for pair in sorted(pairs, key=lambda pair: (-support(pair), -sum(usages[key].count for key in pair), pair)):
            one, other = groups[pair[0]], groups[pair[1]]
            if one is other or len(one) + len(other) > _MOST_ALIASES or support(pair) < needed:
                continue
            are_two_members = all(any(key in members for key in group) for group in (one, other))
            if not (are_two_members or any(_rules_out(usages[a], usages[b]) for a in one for b in other)):
                one += other
                groups.update(dict.fromkeys(other, one))
    labels = {key: usages[max(group, key=lambda alias: usages[alias].count)].label for key, group in groups.items()}
    return {name: labels[key] for name, key in keys.items()}


@lru_cache(maxsize=20_000)
def are_two_people(one: str, other: str) -> bool:
    """Tell whether two names rule each other out, as "Mr. Bell" and "Mrs. Bell" do."""
    return _rules_out(_usage_of(one, ""), _usage_of(other, ""))


@lru_cache(maxsize=20_000)
def is_pet_name(short: str, long: str) -> bool:
    pet, full = _usage_of(short, ""), _usage_of(long, "")
    return bool(pet.words and full.words) and _is_pet_name(pet, full)


def _key_of(name: str) -> str:
    return f"{parse_name(name).key or name} {_generation(name)}".rstrip()


def _generation(name: str) -> str:
    found = _GENERATION.search(name)
    return found[1] or found[2] if found else ""


def _usage_of(name: str, key: str) -> _Usage:
    parsed = parse_name(name)
    words = tuple(fold(word) for word in parsed.words)
    takes = NameLexicon().usage(name).takes if len(words) > 1 else frozenset()
    gender = parsed.title_takes or (next(iter(takes)) if len(takes) == 1 else "")
    return _Usage(key, fold(parsed.title[-1]) if parsed.title else "", words, gender, _generation(name))


def _tally(questions: Sequence[Question]) -> tuple[dict[str, _Usage], dict[str, str]]:
    named = [question.anaphor for question in questions if question.anaphor.name]
    keys = {name: _key_of(name) for name in {mention.name for mention in named}}
    usages = {key: _usage_of(name, key) for name, key in sorted(keys.items())}
    for mention in named:
        usage = usages[keys[mention.name]]
        usage.count += 1
        usage.as_person += mention.type == "person"
        has_article = f"the {mention.name.lower()}" in mention.text.lower()
        usage.spellings["the " * has_article + mention.name] += 1
    for question in questions:
        anaphor, candidates = question.anaphor, question.candidates[neural.NAME]
        if anaphor.name:
            best = {
                keys.get(mention.name): odds for mention, odds in reversed(candidates) if mention.head != anaphor.head
            }
            own = keys[anaphor.name]
            for other, odds in best.items():
                if other and other != own:
                    chance = 1 / (1 + math.exp(max(0, best.get(own, 0) - 3) - odds))
                    usages[own].links[other] += chance
                    usages[other].links[own] += chance
        elif anaphor.kind is Kind.PRONOUN and anaphor.person == 3:
            for (mention, _), chance in zip(candidates, neural.chances(candidates)[0], strict=True):
                if chance > 0.3 and mention.name in keys:
                    usages[keys[mention.name]].pronouns[anaphor.takes[0]] += 1
    return usages, keys


def _namesakes(usages: dict[str, _Usage]) -> Iterator[tuple[tuple[str, str], float]]:
    """Yield each pair of people's names where one is part of the other, with how much that alone says."""
    people = {key: usage for key, usage in usages.items() if usage.is_person and usage.words}
    by_word = defaultdict(list)
    for key, usage in sorted(people.items(), key=lambda item: -item[1].count):
        for word in set(usage.words):
            by_word[word].append(key)
    for key, short in people.items():
        for other in by_word[short.words[0]][:_MOST_NAMESAKES]:
            long = people[other]
            if other != key and set(short.words) <= set(long.words) and (short.words != long.words or not short.title):
                yield (min(key, other), max(key, other)), _containment(short, long)
        for other in short.links.keys() & people.keys():
            if _is_pet_name(short, people[other]):
                yield (min(key, other), max(key, other)), _PET_NAME


def _containment(short: _Usage, long: _Usage) -> float:
    if len(short.words) > 1 and short.generation != long.generation:
        return _RELATIVE
    if short.words[0] == long.words[0] and (len(long.words) > 1 or long.title != "mrs"):
        return _OWN_NAME
    if not short.title or (short.title == long.title and short.title != "miss"):
        return _JOIN
    return _WIFE if short.title in ("mrs", "lady") else _RELATIVE


def _is_pet_name(short: _Usage, long: _Usage) -> bool:
    """Tell "Lizzy" and "Eliza" as forms of "Elizabeth"."""
    pet, given = short.words[0], long.words[0]
    doubled = re.fullmatch(r"(.{2,}(.))\2(?:y|ie)", pet)
    is_part = doubled[1] in given if doubled else len(pet) > 2 and given.startswith(pet)
    return is_part and set(short.words[1:]) <= set(long.words) and len(given) > len(pet) + 1


def _rules_out(a: _Usage, b: _Usage) -> bool:
    if a.gender and b.gender and a.gender != b.gender:
        return True
    if a.generation and b.generation and a.generation != b.generation:
        return True
    if a.title != b.title and {a.title, b.title} <= _COURTESY_TITLES:
        return True
    if min(len(a.words), len(b.words)) > 1 and a.is_person:
        if a.words[-1] == b.words[-1]:
            return not ({*a.words[:-1]} & {*b.words[:-1]} or a.words[0][:3] == b.words[0][:3])
        return not ({*a.words} <= {*b.words} or {*b.words} <= {*a.words} or a.links.get(b.key, 0) > _JOIN)
    if not (a.title and b.title and a.words and b.words):
        return False
    return not ({*a.words} & {*b.words} or _is_pet_name(a, b) or _is_pet_name(b, a))
