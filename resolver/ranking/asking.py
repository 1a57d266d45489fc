"""From a text's syntax to a question for each mention, and all that is settled before pronouns are ranked."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from resolver.core.mentions import Kind, Mention, Scope
from resolver.core.spans import Span, overlaps
from resolver.core.speech import GivenTurn
from resolver.ranking.characters import join_called, join_relatives, name_narrator
from resolver.ranking.constraints import apply_grammar, apply_speech
from resolver.ranking.cuts import with_kept_cuts
from resolver.ranking.entities import link_phrases
from resolver.ranking.passages import Link, Question
from resolver.ranking.reuniting import join_descriptions, join_familiar_names
from resolver.ranking.roster import Roster
from resolver.ranking.speech.attribution import attribute
from resolver.ranking.speech.choosing import Chooser
from resolver.ranking.speech.voices import Voices
from resolver.ranking.weights import Weights
from resolver.resolvers import neural
from resolver.resolvers.proposals import Candidate
from resolver.resolvers.registry import RESOLVERS
from resolver.syntax import Syntax
from resolver.syntax.turns import Turn, arrange_turns, is_party, laid_out_turns

_LIKELY_CLAUSE, _ANY_CLAUSE = neural.LogOdds(5.0), neural.LogOdds(-3.0)
"""The model knows few clauses, so the one before an "it" gets odds by what is said of that "it"."""


class Asked(NamedTuple):
    questions: list[Question]
    narration: Turn
    paragraphs: list[int]
    """The paragraph of each sentence."""


def ask(syntax: Syntax, given: Sequence[GivenTurn] = ()) -> Asked:
    """Return a question for each mention, in text order. Hobbs and SAGA3 take only third-person pronouns."""
    laid_out = laid_out_turns(syntax, given)
    labels = {mention.span for turn in laid_out for mention in (turn.speaker, turn.addressee) if mention}
    typed = {each.span for each in syntax.analysis.mentions if syntax.mention(each.span).kind is not Kind.CLAUSE}
    cuts = {span: kept for span, kept in syntax.other_cuts.items() if span not in labels}
    typed -= cuts.keys()
    found = (typed - _inside_phrases(syntax, typed)) | {each.span for each in syntax.pronouns} | labels
    mentions = [syntax.mention(span) for span in sorted(found, key=lambda span: (span[0], -span[1]))]
    narration = arrange_turns(syntax, mentions, laid_out)
    called = {each.span for turn in narration.walk() for each in turn.vocatives if not each.name}
    usable, unaided = found - called, called | labels | syntax.lookalikes
    questions = [_question(syntax, each, usable, cuts, each.span in unaided) for each in mentions]
    to_reader = {each.span for each in narration.pronouns(2)}
    for question in (each for each in questions if each.anaphor.span in to_reader):
        found_here = question.candidates[neural.NAME]
        found_here[:] = [each for each in found_here if each.mention.span in to_reader or not is_party(each.mention)]
    return Asked(questions, narration, [sentence.paragraph for sentence in syntax.analysis.sentences])


def _inside_phrases(syntax: Syntax, typed: set[Span]) -> set[Span]:
    """Return the words spelt like pronouns that are only part of a noun phrase: "a gold mine", "Dr. He Lin"."""
    covered: set[Span] = set()
    for span in typed - syntax.lookalikes if syntax.lookalikes else ():
        outline, start, end = syntax.locate(span)
        covered.update(syntax.lookalikes.intersection(outline.spans[start:end]))
    return covered


def _question(
    syntax: Syntax, anaphor: Mention, usable: Container[Span], cuts: Mapping[Span, Span], is_unaided: bool
) -> Question:
    """The model's links are left out where knowing who speaks says more: to "I", "you" and "sir", and from a label."""
    resolvers = RESOLVERS if anaphor.scope is Scope.THIRD_PERSON else {neural.NAME: neural}
    candidates = {name: module.search(syntax, anaphor) for name, module in resolvers.items()}
    is_it = anaphor.kind is Kind.PRONOUN and anaphor.text.lower() == "it"
    kept = candidates[neural.NAME] = [
        each
        for each in ([] if is_unaided else with_kept_cuts(syntax, anaphor, candidates[neural.NAME], cuts))
        if (
            is_it and each.mention.span < anaphor.span
            if each.mention.kind is Kind.CLAUSE
            else each.mention.span in usable
        )
        and (is_party(anaphor) or not is_party(each.mention))
    ]
    if is_it and (found := syntax.clause_for(anaphor)):
        clause, is_likely = found
        if clause.span not in usable and not any(
            overlaps(m.span, clause.span) for m, _ in kept if m.kind is Kind.CLAUSE
        ):
            kept.append(Candidate(clause, _LIKELY_CLAUSE if is_likely else _ANY_CLAUSE))
    subject = syntax.subject_over(anaphor) if anaphor.kind is Kind.PRONOUN else None
    if subject is None or (subject.quoted and not anaphor.quoted):  # as in "“Dear Tom,” said his aunt to him"
        return Question(anaphor, candidates)
    binding = "binds" if syntax.is_reflexive(anaphor) else "barred" if syntax.barred_subject(anaphor) else ""
    return Question(anaphor, candidates, subject.head, binding)


def settle(
    asked: Asked, text: str, weights: Weights, choose: Chooser, members: Mapping[str, str] | None = None
) -> tuple[list[Question], dict[Span, Link], Voices]:
    """Put names and noun phrases into entities, and find who speaks. Each question comes back with its turn."""
    questions, narration, paragraphs = asked
    roster = Roster(
        questions, link_phrases([each for each in questions if not is_party(each.anaphor)], weights, members)
    )
    mentions = [each.anaphor for each in questions]
    apply_grammar(questions, roster, text, weights.rule_strength)
    name_narrator(narration, roster, text)
    join_relatives(narration.mentions, roster, text)
    join_descriptions(mentions, roster, text)
    join_familiar_names(narration, roster)
    parties = attribute(narration, roster, paragraphs, choose)
    join_relatives(mentions, roster, text)
    join_called(parties, roster)
    apply_speech(parties, roster, weights.rule_strength)
    voices = Voices(narration, parties, roster)
    placed = [replace(q, turn=turn) if (turn := voices.turn_of.get(q.anaphor.span)) else q for q in questions]
    return placed, roster.links(), voices
