"""Read mentions off an analysis: their heads, roles, names and agreement features."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from operator import itemgetter
from typing import TYPE_CHECKING

from resolver.analysis.speech.quotations import find_quotations
from resolver.core.mentions import Kind, Mention, Role
from resolver.core.pronouns import Case, Pronoun, PronounSet, pronoun_table
from resolver.core.quoting import words_at
from resolver.core.spans import Span
from resolver.names.short_forms import ShortForms
from resolver.syntax.clauses import clause_before, is_clause, judges_a_fact
from resolver.syntax.empty_it import is_empty_it
from resolver.syntax.features import is_plural, name_features, person_of, refined_type, sets_of_noun
from resolver.syntax.heads import PUNCTUATION, head_word
from resolver.syntax.outline import Outline, Phrase, outline_of
from resolver.syntax.pronoun_tags import PronounFinder
from resolver.syntax.proper_names import NameFinder
from resolver.syntax.repairs import repair
from resolver.syntax.roles import is_argument, role_of, stressed_by, understood_subject
from resolver.wordlists import word_set

if TYPE_CHECKING:
    from resolver.analysis.parsed import Analysis, TypedMention

_Words = tuple[int, int, int]
"""A mention's start, head and end among the words of its sentence."""
_LONGEST_TEXT = 80
_REFERS = 0.5
_BARE_NAME = 0.6
"""The lead of a name with nothing around it, which makes the plainest anchor."""
_PLURAL_PRONOUNS = word_set("they them their theirs themselves we us our ours ourselves")
_START, _END = itemgetter(0), itemgetter(1)


class Syntax:
    """An analysis as the resolvers read it. Nothing here depends on the lexicon or on link scores."""

    def __init__(self, analysis: Analysis, added_pronouns: Iterable[PronounSet] = ()) -> None:
        self.analysis = analysis
        self.pronoun_table = pronoun_table(added_pronouns)
        self.outlines = [outline_of(sentence, index) for index, sentence in enumerate(analysis.sentences)]
        self.quotations = find_quotations(analysis.text)
        self._quotation_starts, self._quotation_ends = (
            sorted(q.span[edge] for q in self.quotations) for edge in (0, 1)
        )
        self._short_forms = ShortForms(analysis.text)
        self._starts = [outline.spans[0][0] for outline in self.outlines]
        self._mentions: dict[Span, Mention] = {}
        self._noun_phrases: dict[Phrase, Mention] = {}
        self._pronouns: dict[Span, Pronoun] = {}
        finder = PronounFinder(analysis.text, self.pronoun_table)
        for outline in self.outlines:
            found = finder.tag(outline)
            self._pronouns.update((outline.spans[word], pronoun) for word, pronoun in found.items())
            repair(outline, list(found))
        self.lookalikes = finder.lookalikes
        """The words that are only spelt like a pronoun: "IT", "Dr. He", "a gold mine"."""
        self.name_finder = NameFinder(analysis.text, self.outlines)
        self.other_cuts: dict[Span, Span] = {}
        """The model may find a phrase twice, as "the man" and "the man in black". Each leads to the kept one."""
        self._typed_by_head = self._read_typed_mentions()
        self.pronouns = [self.mention(span) for span in self._pronouns]
        """Every personal pronoun, of any person, in text order."""

    def mention(self, span: Span) -> Mention:
        """Describe any span of whole words in one sentence, whether or not it is a node of the tree."""
        if (mention := self._mentions.get(span)) is None:
            outline, start, end = self.locate(span)
            head = head_word(outline, start, end)
            mention = self._describe(span, outline, (start, head, end), self._typed_by_head.get(outline.spans[head]))
        return mention

    def noun_phrase(self, outline: Outline, phrase: Phrase) -> Mention:
        """Describe an NP node. Where a typed mention has the same head, that is the noun phrase."""
        if (mention := self._noun_phrases.get(phrase)) is None:
            start, end = _trimmed(outline, phrase.start, phrase.end)
            head = head_word(outline, start, end)
            typed = self._typed_by_head.get(outline.spans[head])
            mention = self._noun_phrases[phrase] = self.mention(typed.span if typed else outline.span(start, end))
        return mention

    def person_named(self, span: Span) -> Mention:
        """Describe a speaker's label or a signature, which is somebody's name whatever the model took it for."""
        mention = self.mention(span)
        if mention.kind is not Kind.PRONOUN:
            mention = replace(mention, kind=Kind.NAME, name=mention.text, type="person", role=Role.OTHER, plural=False)
            mention = self._mentions[span] = replace(mention, takes=("he", "she"))
        return mention

    def clause_for(self, it: Mention) -> tuple[Mention, bool] | None:
        """Return the clause that an "it" could stand for, and whether what is said of "it" suits a clause."""
        outline, word, _ = self.locate(it.span)
        words = None if it.empty else clause_before(self.outlines, outline.index, word)
        return (self._clause(*words), judges_a_fact(outline, word)) if words else None

    def is_reflexive(self, pronoun: Mention) -> bool:
        return Case.REFLEXIVE in self._pronouns[pronoun.head].cases

    def subject_over(self, mention: Mention) -> Mention | None:
        """Return the subject of the clause that `mention` is in, though it be only understood.

        For a reflexive that only stresses the noun phrase before it, return that.
        """
        outline, head, _ = self.locate(mention.head)
        stressed = mention.head in self._pronouns and self.is_reflexive(mention) and stressed_by(outline, head)
        subject = stressed or understood_subject(outline, head)
        return self.noun_phrase(outline, subject) if subject else None

    def barred_subject(self, pronoun: Mention) -> Mention | None:
        """Return the subject that `pronoun` cannot stand for, as only a reflexive could: Erik in "Erik hit him"."""
        may_be_object = pronoun.role is not Role.SUBJECT or Case.SUBJECT not in self._pronouns[pronoun.head].cases
        if not may_be_object or pronoun.role is Role.POSSESSOR or self.is_reflexive(pronoun):
            return None
        outline, word, _ = self.locate(pronoun.head)
        return self.subject_over(pronoun) if is_argument(outline, word) else None

    def locate(self, span: Span) -> tuple[Outline, int, int]:
        """Return the sentence that `span` starts in, and the half-open range of its words there."""
        outline = self.outlines[max(0, bisect_right(self._starts, span[0]) - 1)]
        start = min(bisect_right(outline.spans, span[0], key=_END), len(outline.spans) - 1)
        return outline, start, max(start + 1, bisect_left(outline.spans, span[1], key=_START))

    def _read_typed_mentions(self) -> dict[Span, TypedMention]:
        """Describe each typed mention, and return the likeliest for each head. A pronoun is its own."""
        rivals: dict[Span, list[TypedMention]] = defaultdict(list)
        for typed in self.analysis.mentions:
            outline, start, end = self.locate(typed.span)
            if is_clause(outline, start, end):
                self._mentions[typed.span] = self._clause(outline, start, end)
            else:
                words = start, head_word(outline, start, end), end
                rivals[self._describe(typed.span, outline, words, typed).head].append(typed)
        by_head = {}
        for head, cuts in rivals.items():
            phrases = sorted((each for each in cuts if each.span not in self._pronouns), key=self._worth, reverse=True)
            self.other_cuts.update((each.span, phrases[0].span) for each in phrases[1:])
            by_head[head] = next((each for each in cuts if each.span in self._pronouns), None) or phrases[0]
        return by_head

    def _worth(self, typed: TypedMention) -> float:
        mention = self._mentions[typed.span]
        return typed.as_litbank + typed.probability + _BARE_NAME * (mention.text == mention.name)

    def _clause(self, outline: Outline, start: int, end: int) -> Mention:
        span = outline.span(start, end)
        words = words_at(self.analysis.text, span, _LONGEST_TEXT)
        return Mention(span, span, words, outline.index, Kind.CLAUSE, takes=("it",), quoted=self._is_quoted(span))

    def _is_quoted(self, span: Span) -> bool:
        return bisect_right(self._quotation_starts, span[0]) > bisect_right(self._quotation_ends, span[0])

    def _describe(self, span: Span, outline: Outline, words: _Words, typed: TypedMention | None) -> Mention:
        start, head, end = words
        mention_type = refined_type(outline, head, typed.type) if typed else ""
        kind, role, name, empty = Kind.NOUN, role_of(outline, start, head), "", False
        takes: tuple[str, ...]
        if pronoun := self._pronouns.get(outline.spans[head]):
            kind = Kind.PRONOUN if span == outline.spans[head] else Kind.NOUN
            role = Role.POSSESSOR if Case.POSSESSIVE in pronoun.cases else role
            person, takes = pronoun.person, (pronoun.set,)
            plural = outline.forms[head] in _PLURAL_PRONOUNS
            if outline.forms[head] == "it":
                empty = (typed is not None and typed.probability < _REFERS) or is_empty_it(outline, head)
        elif name := self.name_finder.name(outline, start, head, end, mention_type == "person"):
            kind, person = Kind.NAME, 3
            plural, takes = name_features(outline, start, head, name, mention_type)
        else:
            person, plural = person_of(outline, head), is_plural(outline, head)
            takes = sets_of_noun(outline, start, head, mention_type)
        clause = outline.owners[head].clause
        mention = self._mentions[span] = Mention(
            span,
            outline.spans[head],
            words_at(self.analysis.text, span, _LONGEST_TEXT),
            outline.index,
            kind,
            role,
            mention_type,
            person,
            plural,
            takes,
            name,
            outline.span(clause.start, clause.end),
            empty,
            self._is_quoted(span),
            self._short_forms.full_names(name),
        )
        return mention


def _trimmed(outline: Outline, start: int, end: int) -> tuple[int, int]:
    """Leave out punctuation at either edge, and a possessive ending."""
    tags = outline.tags
    while end - 1 > start and (tags[end - 1] == "POS" or tags[end - 1] in (",", ".", ":")):
        end -= 1
    while start + 1 < end and tags[start] in PUNCTUATION and tags[end - 1] not in PUNCTUATION:
        start += 1
    return start, end
