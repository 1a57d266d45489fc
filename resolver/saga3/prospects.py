"""Gather a window's candidates into the things that a pronoun may stand for, given what is known now."""

from collections.abc import Sequence

from resolver.agreement import Fit, agrees
from resolver.mentions import Kind, Mention
from resolver.names import Basis
from resolver.proposals import Candidate, Context
from resolver.saga3.rules import Prospect
from resolver.saga3.window import BARRED, LEARNED, LISTED, PROPER


def prospects_of(pronoun: Mention, candidates: Sequence[Candidate], context: Context) -> list[Prospect]:
    """Return those that agree, closest first. Mentions of one name are one prospect, with the pronouns for it."""
    prospects: dict[object, Prospect] = {}
    listed = tuple(mention for mention, tags in reversed(candidates) if int(tags) & LISTED)
    for mention, mark in candidates:
        tags = int(mark)
        phrases = listed if tags & LISTED and len(listed) > 1 else context.stands_for(mention)
        fit = Fit.KNOWN if phrases is listed else _fit(pronoun, mention, tags, context)
        if fit < Fit.OPEN:
            continue
        key = tuple(phrase.name or phrase.head for phrase in phrases)
        prospect = prospects.get(key) or prospects.setdefault(key, Prospect(phrases, len(prospects)))
        prospect.mentions.append(mention)
        prospect.agrees_for_certain |= fit is Fit.KNOWN
        prospect.proper |= bool(tags & PROPER) or (mention.kind is Kind.PRONOUN and bool(phrases[0].name))
        prospect.barred |= bool(tags & BARRED)
    return list(prospects.values())


def _fit(pronoun: Mention, mention: Mention, tags: int, context: Context) -> Fit:
    """Where the lexicon does not know a name, the pronouns that followed it earlier in the text decide."""
    agreement = agrees(pronoun, mention, context.names)
    wanted = LEARNED.get(pronoun.takes[0], 0)
    learned = tags & (LEARNED["he"] | LEARNED["she"])
    if wanted and learned and agreement.basis is Basis.UNKNOWN and agreement.fit is Fit.OPEN:
        return Fit.KNOWN if learned == wanted else Fit.NONE
    return agreement.fit
