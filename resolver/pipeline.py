"""From raw text to every resolver's proposals."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from resolver.analysis.analyser import analyse_texts
from resolver.analysis.model_folder import ModelName
from resolver.analysis.parsed import Analysis, Sentence, TypedMention
from resolver.core.entities import Entity
from resolver.core.language import language_warning
from resolver.core.mentions import Mention, Scope
from resolver.core.pronouns import PronounSet
from resolver.core.spans import Span
from resolver.core.speech import GivenTurn, Quotation
from resolver.names import NameLexicon, fullest_name
from resolver.ranking.asking import ask, settle
from resolver.ranking.cutting import cut_passages
from resolver.ranking.options import SURE, Confirmed, Option
from resolver.ranking.passages import Link, Passage, Question
from resolver.ranking.proposing import chains_of, propose
from resolver.ranking.ranker import Ranker
from resolver.ranking.speech.choosing import load_cue_weights
from resolver.ranking.weights import Weights, load_weights
from resolver.resolvers.proposals import Proposal
from resolver.resolvers.registry import COMBINED, COMBINED_VERSION, RESOLVERS
from resolver.syntax import Syntax

_MANY_MENTIONS = 50_000


@dataclass(frozen=True, slots=True)
class EntitySummary:
    entity: Entity
    name: str
    size: int
    sure_pronouns: dict[str, int]


@dataclass(frozen=True, slots=True)
class Resolution:
    text: str
    sentences: list[Sentence]
    passages: list[Passage]
    proposals: list[Proposal]
    """In text order: each resolver's for every pronoun that it reads, and those for the other mentions it links."""
    entities: list[EntitySummary]
    """Those with a name or several mentions, largest first."""
    options: dict[Span, Option]
    """The first option that a reviewer would see for each third-person pronoun."""
    model: ModelName
    warning: str = ""
    """A message for the user, if the text is not in English."""
    mentions: Sequence[TypedMention] = ()
    """As the model found them, with its doubts."""

    @property
    def chains(self) -> list[list[Span]]:
        """The mentions of each of `combined`'s entities that has several, in text order."""
        return chains_of(each for each in self.proposals if each.resolver == COMBINED)

    @property
    def quotations(self) -> list[Quotation]:
        """Every stretch of speech, in text order."""
        found = (
            Quotation(part, turn.speaker.span, turn.addressee.span)
            for passage in self.passages
            for turn in passage.turns
            for part in turn.parts
        )
        return sorted(found, key=lambda each: (each.span[0], -each.span[1]))

    @property
    def versions(self) -> dict[str, str]:
        """By resolver: its own version, and that of the model which it read the text with."""
        own = {name: module.VERSION for name, module in RESOLVERS.items()} | {COMBINED: COMBINED_VERSION}
        return {name: f"{version}+{self.model}" for name, version in own.items()}


def resolve_texts(
    texts: Iterable[str],
    names: NameLexicon | None = None,
    added_pronouns: Sequence[PronounSet] = (),
) -> Iterator[Resolution]:
    """Resolve each text in turn. One call for many texts keeps every core busy."""
    for analysis in analyse_texts(texts, added_pronouns):
        yield resolve_analysis(analysis, names, added_pronouns)


def resolve_analysis(
    analysis: Analysis,
    names: NameLexicon | None = None,
    added_pronouns: Sequence[PronounSet] = (),
    weights: Weights | None = None,
    speakers: Sequence[GivenTurn] = (),
) -> Resolution:
    """`speakers` are those that the text's corpus gives, if it gives any."""
    text, size = analysis.text, analysis.model.size
    names, weights, warning = names or NameLexicon(), weights or load_weights(size), language_warning(text)
    asked = ask(Syntax(analysis, added_pronouns), speakers)
    if len(asked.questions) > _MANY_MENTIONS:
        gc.collect()  # The syntax is full of cycles, and ranking can reuse its memory.
    questions, links, voices = settle(asked, text, weights, load_cue_weights(size).choose, names.cast)
    ranker = Ranker(dict(links), {}, names, Confirmed(), weights, {}, is_english=not warning)
    proposals, options = propose(questions, links, ranker)
    passages = list(cut_passages(analysis, questions, links, voices, is_english=not warning))
    entities = _summarise(questions, links)
    return Resolution(
        text, analysis.sentences, passages, proposals, entities, options, analysis.model, warning, analysis.mentions
    )


def _summarise(questions: list[Question], links: dict[Span, Link]) -> list[EntitySummary]:
    members: dict[Entity, list[Mention]] = defaultdict(list)
    for question in questions:
        if link := links.get(question.anaphor.span):
            members[link.entity].append(question.anaphor)
    summaries = []
    for entity, mentions in members.items():
        name = fullest_name(mention.name for mention in mentions if mention.name)
        if name or len(mentions) > 1:
            sure = (m.takes[0] for m in mentions if m.scope is Scope.THIRD_PERSON and links[m.span].confidence >= SURE)
            summaries.append(EntitySummary(entity, name, len(mentions), dict(Counter(sure))))
    return sorted(summaries, key=lambda summary: (-summary.size, summary.entity.key))
