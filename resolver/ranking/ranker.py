"""Rank entities for one anaphor after another: this makes both `combined`'s proposals and a reviewer's options."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from resolver.core.entities import Anchor, Entity
from resolver.core.mentions import Kind, Mention
from resolver.core.spans import Span
from resolver.names import NameLexicon
from resolver.ranking.beliefs import Belief, Beliefs, group_entity
from resolver.ranking.confidence import as_opening, in_turn, outright, shares
from resolver.ranking.contenders import Contender, Situation, contenders
from resolver.ranking.options import MOST_OPTIONS, Confirmed, Option, Ranking
from resolver.ranking.passages import Link, Question, SpokenTurn
from resolver.ranking.reasons import reasons_for
from resolver.ranking.speech.hearing import SAME_VOICE, Heard, Hearing
from resolver.ranking.weights import Weights, weigh
from resolver.resolvers import neural
from resolver.resolvers.agreement import Fit, agrees
from resolver.resolvers.proposals import Context, Proposal
from resolver.resolvers.registry import COMBINED, RESOLVERS

_WORTH_REMEMBERING = 0.08
_SUREST_OPENING = 0.9
"""A speaker whom the text has not mentioned gets a look, since a reviewer may know who it is."""
_SUREST_GUESS = 0.5
"""The most confidence that is given in a text that is not English."""


class Ranker:
    """Takes anaphors `in_ranking_order`, each ranking building on those before it."""

    def __init__(
        self,
        links: dict[Span, Link],
        mentions: dict[Span, Mention],
        names: NameLexicon,
        confirmed: Confirmed,
        weights: Weights,
        witnesses: Mapping[int, Iterable[Span]],
        is_english: bool,
    ) -> None:
        self.beliefs = Beliefs(links, mentions, confirmed)
        self._hearing = Hearing(self.beliefs, witnesses)
        self._surest = 1.0 if is_english else _SUREST_GUESS
        self._names, self._confirmed, self._weights = names, confirmed, weights
        self.contexts = {resolver: Context(names) for resolver in RESOLVERS}
        self._previous: dict[tuple[str, ...], Mention] = {}
        self._groups = dict(confirmed.groups)
        self._anchors: set[Span] = set()
        """Those of the first options so far, whose joins are settled by the time a later pronoun has its turn."""

    def rank(self, question: Question) -> tuple[Ranking, list[Contender]]:
        """Return the anaphor's ranking, and the contenders behind its options."""
        anaphor = question.anaphor
        proposals, answers = self._propose(question)
        previous = self._previous.get(anaphor.takes) if anaphor.kind is Kind.PRONOUN else None
        situation = Situation(
            self.beliefs,
            self._names,
            self._confirmed.takes,
            previous or _last_of_its_set(question),
            answers,
            self._weights.inherited,
        )
        found = self._ordered(anaphor, contenders(question, situation))
        for contender in found:
            if contender.members:
                self._make_group(anaphor.span, contender, answers.get("saga3") == contender.members)
        sureness = self._follow_voice(anaphor, question.turn, found) if question.turn else None
        if anaphor.kind is not Kind.PRONOUN:
            found = self._stored_first(anaphor, found)
        elif sureness is None:
            found[0].confidence = outright(anaphor, found, self._weights)
        if anaphor.kind is Kind.PRONOUN:
            self._remember(anaphor, found)
        first, *others = found[:MOST_OPTIONS]
        proposals[COMBINED] = Proposal(COMBINED, anaphor.span, first.antecedents, first.confidence, reasons_for(first))
        proposals = {resolver: self.tempered(proposal) for resolver, proposal in proposals.items()}
        if sureness is None:
            sureness = min(in_turn(anaphor, found, self._weights), self._trust_in_join(anaphor, first))
        sureness = min(self._surest, sureness)
        scale = min(1.0, (1 - sureness) / max(1e-9, 1 - first.share))
        options = [self._option(each, round(min(sureness, each.share * scale), 3)) for each in others]
        return Ranking(anaphor, [self._option(first, sureness), *options], proposals), found

    def pass_over(self, anaphor: Mention) -> None:
        """Take note of a decided anaphor whose options nobody needs. Ranking it would teach no more."""
        if anaphor.kind is Kind.PRONOUN:
            self._previous[anaphor.takes] = anaphor

    def speaker_options(self, turn: SpokenTurn) -> list[Option]:
        """Return who is taken to speak a turn, given the pronouns ranked so far; then whom they speak to."""
        speaker, addressee = (self._hearing.who(turn, each, turn.parts[0]) for each in (turn.speaker, turn.addressee))
        if speaker is None:
            return []
        chance = min(speaker.chance, self._surest)
        chances = [
            (speaker.belief, chance),
            *([(addressee.belief, min(chance, (1 - chance) / 2))] if addressee else []),
        ]
        return [Option((Anchor(b.anchor.span, b.anchor.text, b.entity),), round(share, 3)) for b, share in chances]

    def tempered(self, proposal: Proposal) -> Proposal:
        """Return `proposal` with no more confidence than the text's language allows."""
        return replace(proposal, confidence=self._surest) if (proposal.confidence or 0) > self._surest else proposal

    def _trust_in_join(self, anaphor: Mention, contender: Contender) -> float:
        """Taking "the keeper = Chen" confirms a join that the label does not show, so it is no surer than that."""
        anchor = contender.anchor
        if anchor.kind is Kind.PRONOUN or anaphor.kind is not Kind.PRONOUN or anchor.span in self._anchors:
            return 1.0
        if not self.beliefs.is_decided(anaphor):
            self._anchors.add(anchor.span)
        return min((each.trust for each in self.beliefs.of(anchor)[:1]), default=1.0)

    def _propose(self, question: Question) -> tuple[dict[str, Proposal], dict[str, list[Mention]]]:
        """Return each resolver's proposal, and the mentions that it names."""
        anaphor = question.anaphor
        proposals, answers = {}, {}
        for resolver, candidates in question.candidates.items():
            context = self.contexts[resolver]
            for mention, _ in candidates:
                if mention.kind is Kind.PRONOUN and mention.span not in context.referents:
                    context.referents[mention.span] = self._phrases_behind(mention)
            proposals[resolver] = RESOLVERS[resolver].choose(anaphor, candidates, context)
            answers[resolver] = context.antecedents(proposals[resolver], candidates)
            if anaphor.kind is Kind.PRONOUN and not self.beliefs.is_decided(anaphor):
                context.remember(anaphor, answers[resolver])
        return proposals, answers

    def _phrases_behind(self, pronoun: Mention) -> tuple[Mention, ...]:
        """Return the anchor of a decided pronoun. Machine links are kept from Hobbs and SAGA3."""
        if not self.beliefs.is_decided(pronoun):
            return ()
        return tuple(each.anchor for each in self.beliefs.of(pronoun)[:1] if each.anchor.kind is not Kind.PRONOUN)

    def _ordered(self, anaphor: Mention, found: list[Contender]) -> list[Contender]:
        weights = self._weights.ranking_for(anaphor)
        scores = [weigh(each.features, weights) for each in found]
        for contender, score, share in zip(found, scores, shares(scores), strict=True):
            contender.score, contender.share = score, share
        return sorted(found, key=lambda each: -each.share)

    def _follow_voice(self, pronoun: Mention, turn: SpokenTurn, found: list[Contender]) -> float | None:
        """Put the pronoun's party first in `found` and the other party second, and return how sure that is in turn.

        The "he" of "he said" is ranked like any other, until a decision says who speaks.
        """
        party = turn.party_of(pronoun)
        heard = self._hearing.who(turn, party, pronoun.span)
        if pronoun.person == 3 and not (heard and heard.is_decided and self._suits(pronoun, heard.belief.anchor)):
            return None
        if heard is None or heard.belief.entity.key == pronoun.span:
            heard = Heard(Belief(Entity(pronoun.span, pronoun.text), pronoun), min(party.chance, _SUREST_OPENING))
        other = self._hearing.who(turn, turn.other_than(party), pronoun.span)
        if other and other.belief.entity.key not in (heard.belief.entity.key, pronoun.span):
            _put_first(found, other.belief, pronoun, 0.4)
        first = _put_first(found, heard.belief, pronoun, max(0.5, heard.chance))
        if party.mention and first.antecedents and self._leads_to(party.mention, heard.belief):
            first.antecedents = (party.mention.span,)
        first.confidence = round(heard.chance, 3)
        first.features = {"addressee" if pronoun.person == 2 else "speaker" if turn.parts else "narrator": 1}
        return max(first.confidence, SAME_VOICE * (pronoun.span[0] > party.first_pronoun and pronoun.person < 3))

    def _suits(self, pronoun: Mention, anchor: Mention) -> bool:
        return anchor.kind is not Kind.PRONOUN and agrees(pronoun, anchor, self._names).fit is not Fit.NONE

    def _leads_to(self, mention: Mention, belief: Belief) -> bool:
        return any(each.entity.key == belief.entity.key for each in self.beliefs.of(mention)[:1])

    def _stored_first(self, phrase: Mention, found: list[Contender]) -> list[Contender]:
        """A name or noun phrase was placed with the whole document in view, so its stored entity stays first.

        So does the entity that it is confirmed in as an anchor.
        """
        confirmed = (each for each in self.beliefs.of(phrase) if each.confirmed)
        stored = next(confirmed, None) or self.beliefs.first_linked(phrase)
        key = Mention(stored.entity.key, stored.entity.key, stored.entity.label, 0, Kind.NAME)
        same = (each for each in found if each.entity and each.entity.key == key.span)
        first = next(same, Contender(stored.entity, key, (key.span,)))
        first.confidence = as_opening(phrase, found, self._weights) if key.span == phrase.span else stored.trust
        return [first, *(each for each in found if each is not first)]

    def _make_group(self, pronoun: Span, new: Contender, by_saga3: bool) -> None:
        members = {
            belief.entity.key: Anchor(belief.anchor.span, belief.anchor.text, belief.entity)
            for mention in new.members
            for belief in self.beliefs.of(mention)[:1]
        }
        if len(members) > 1:
            new.entity = group_entity(pronoun, members.values())
            new.resolvers = ["saga3"] * by_saga3
            new.antecedents = tuple(mention.span for mention in new.members)
            self._groups.setdefault(pronoun, tuple(members.values()))

    def _remember(self, pronoun: Mention, found: list[Contender]) -> None:
        first = found[0]
        trust = min(1.0, first.confidence / first.share)
        others = (each for each in found[1:] if each.antecedents and each.anchor is not pronoun)
        likely = [first, *(each for each in others if each.share >= _WORTH_REMEMBERING)]
        self.beliefs.revise(
            pronoun,
            [
                Belief(each.entity, each.anchor, each.share, trust, each.usual_set, just_ranked=True)
                for each in likely
                if each.entity
            ],
        )
        self._previous[pronoun.takes] = pronoun

    def _option(self, contender: Contender, confidence: float) -> Option:
        anchor, entity = contender.anchor, contender.entity
        own = Anchor(anchor.span, anchor.text, None if anchor.kind is Kind.CLAUSE else entity)
        anchors = self._groups.get(entity.key) or (own,) if entity else ()
        return Option(anchors, confidence, tuple(contender.resolvers))


def in_ranking_order(questions: Iterable[Question]) -> list[Question]:
    """Keep text order, but leave "I" and "you" till last: each may stand before the "he said" that tells who it is."""
    return sorted(questions, key=lambda each: each.turn is not None and each.anaphor.person < 3)


def _put_first(found: list[Contender], belief: Belief, pronoun: Mention, share: float) -> Contender:
    """Give an entity its share of the probability, and leave the rest to the other contenders."""
    same = [each for each in found if each.entity and each.entity.key == belief.entity.key]
    others = [each for each in found if each not in same]
    total = sum(each.share for each in others)
    for each in others:
        each.share *= (1 - share) / max(total, 1e-9)
    antecedents = () if belief.entity.key == pronoun.span else (belief.anchor.span,)
    first = Contender(belief.entity, belief.anchor, antecedents, usual_set=belief.usual_set, share=share)
    first.resolvers = [resolver for each in same for resolver in each.resolvers]
    found[:] = [first, *others]
    return first


def _last_of_its_set(question: Question) -> Mention | None:
    """Return the previous pronoun of the same set, when it lies before the passages at hand."""
    anaphor = question.anaphor
    same = [
        m
        for m, _ in question.candidates[neural.NAME]
        if m.kind is anaphor.kind is Kind.PRONOUN and m.takes == anaphor.takes
    ]
    return max(same, key=lambda mention: mention.span, default=None)
