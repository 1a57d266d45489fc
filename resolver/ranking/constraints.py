"""Correct the model's odds where grammar, or knowing who speaks, says more than the model has learned.

Each correction is to an entity, so it also reaches the pronouns that stand for it.
"""

import math
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import takewhile

from resolver.core.mentions import Kind, Mention, Role, Scope
from resolver.core.spans import Span
from resolver.ranking.passages import Question
from resolver.ranking.roster import Roster
from resolver.ranking.speech.attribution import Parties
from resolver.resolvers import neural
from resolver.resolvers.agreement import Fit, fixed_fit
from resolver.resolvers.proposals import Candidate
from resolver.syntax.turns import Turn

_RULED_OUT, _UNLIKELY, _LIKELY = -14.0, -6.0, 7.0
"""In log odds."""
_MOST_REGAINED = 4.0
_REPORTED = 2.0
"""The lead that the chosen speaker gets, so that the turns around it stay in step."""
_NEAREST = 12
_BEFORE_OWN_NAME = re.compile(
    r"\b(?:as|called|named|renamed|christened|dubbed|\w+self|name|title|spelt|spelled),?\W+\Z"
)
_BEFORE_ANOTHER = re.compile(r"\b(?:to|with|at|from|for|than)\s\Z")


def apply_grammar(questions: Sequence[Question], roster: Roster, text: str, strength: float) -> None:
    """Correct each third-person pronoun's odds in turn, and guess its entity."""
    for at, question in enumerate(questions):
        pronoun = question.anaphor
        if pronoun.scope is not Scope.THIRD_PERSON:
            continue
        subject = next((m for m, _ in question.candidates[neural.NAME] if m.head == question.subject), None)
        if subject and question.binding == "barred" and _has_rival(question, subject, roster):
            _shift(question, roster, {roster.key_of(subject)}, strength * _RULED_OUT)
        if subject and text.startswith(" own ", pronoun.span[1]) and _could_be(pronoun, subject, roster):
            _shift(question, roster, {roster.key_of(subject)}, -_RULED_OUT)
        if pronoun.role is Role.SUBJECT and pronoun.takes[0] in ("he", "she"):
            following = [each.anaphor for each in questions[at + 1 : at + _NEAREST]]
            _shift(
                question,
                roster,
                {roster.key_of(each) for each in _acted_on(pronoun, following, text)},
                strength * _RULED_OUT,
            )
            if fresh := _fresh_subject(
                pronoun, [each.anaphor for each in questions[max(0, at - _NEAREST) : at]], roster
            ):
                _shift(question, roster, {roster.key_of(fresh)}, strength * _LIKELY)
        elif pronoun.takes == ("it",):
            plurals = {roster.key_of(m) for m, _ in question.candidates[neural.NAME] if m.plural and m.name}
            _shift(question, roster, plurals, strength * _UNLIKELY)
        roster.guess(pronoun)


def _has_rival(question: Question, subject: Mention, roster: Roster) -> bool:
    """Tell whether an object between a pronoun and its subject would do: "Cooks chill pies to firm them"."""
    between = (
        m for m, _ in question.candidates[neural.NAME] if subject.span[1] <= m.span[0] < question.anaphor.span[0]
    )
    return any(each.role is Role.OBJECT and _could_be(question.anaphor, each, roster) for each in between)


def _could_be(pronoun: Mention, other: Mention, roster: Roster) -> bool:
    gender = roster.gender(roster.key_of(other))
    return fixed_fit(pronoun, other) not in (Fit.NONE, Fit.STRAINED) and gender in ("", pronoun.takes[0])


def _acted_on(subject: Mention, following: Sequence[Mention], text: str) -> Iterator[Mention]:
    """Yield the names that a subject pronoun cannot stand for: Laura in "She thanked Laura".

    The same holds in the next sentence, if that goes straight on with the same pronoun.
    """
    clause = subject.clause
    for mention in takewhile(lambda each: each.quoted == subject.quoted, following):
        if mention.role is Role.SUBJECT:
            if mention.text.lower() != subject.text.lower() or mention.sentence > subject.sentence + 1:
                return
            clause = mention.clause
        elif mention.text == mention.name and mention.clause == clause:
            before = max(0, mention.span[0] - _NEAREST), mention.span[0]
            is_argument = mention.role in (Role.OBJECT, Role.POSSESSOR) or _BEFORE_ANOTHER.search(text, *before)
            if is_argument and not _BEFORE_OWN_NAME.search(text, *before):
                yield mention


def _fresh_subject(pronoun: Mention, earlier: Sequence[Mention], roster: Roster) -> Mention | None:
    """Return the last sentence's subject, if it was the only person there and this sentence opens with `pronoun`."""
    if any(each.sentence == pronoun.sentence for each in earlier) or not earlier:
        return None
    last = [each for each in earlier if each.sentence == pronoun.sentence - 1]
    people = [each for each in last if each.type == "person"]
    if len(people) != 1 or len(last) == len(earlier) or people[0] is not last[0]:
        return None
    (person,) = people
    is_subject = person.role is Role.SUBJECT and person.kind is not Kind.PRONOUN and person.quoted == pronoun.quoted
    return person if is_subject and _could_be(pronoun, person, roster) else None


def apply_speech(parties: Mapping[Turn, Parties], roster: Roster, strength: float) -> None:
    """In a turn, "he" and "she" are hardly ever a party to it. The "he" of "he said" is the chosen speaker."""
    for turn, (speaker, addressee, _) in parties.items():
        if turn.speaker and turn.speaker.scope is Scope.THIRD_PERSON:
            chances = roster.chances(turn.speaker)
            lead = math.log(max(chances.values()) / max(1e-6, chances.get(roster.whole(speaker.key), 0)))
            _shift(roster.questions[turn.speaker.span], roster, {roster.whole(speaker.key)}, lead + _REPORTED)
        for pronoun in turn.mentions:
            if pronoun.scope is Scope.THIRD_PERSON and pronoun.takes[0] not in ("it", "they"):
                for party in (speaker, addressee):
                    amount = strength * max(_RULED_OUT, 2 * math.log(1.001 - party.chance))
                    _shift(roster.questions[pronoun.span], roster, {roster.whole(party.key)}, amount)


def _shift(question: Question, roster: Roster, keys: Container[Span], amount: float) -> None:
    """Move some entities' odds. What they lose goes mostly to the others, since the pronoun still needs one."""
    candidates = question.candidates[neural.NAME]
    moved = [odds + amount * (roster.key_of(mention) in keys) for mention, odds in candidates] if keys else []
    if not moved or all(new == old for new, (_, old) in zip(moved, candidates, strict=True)):
        return
    regained = min(max(0.0, max(odds for _, odds in candidates) - max(moved)), _MOST_REGAINED)
    marks = (neural.LogOdds(round(odds + regained, 2)) for odds in moved)
    shifted = map(Candidate, [mention for mention, _ in candidates], marks, strict=True)
    candidates[:] = sorted(shifted, key=lambda each: -each.mark)
