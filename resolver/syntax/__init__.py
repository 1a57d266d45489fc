"""Read mentions off an analysis: their heads, roles, names and agreement features."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING

from resolver.mentions import Kind, Mention, Role
from resolver.pronouns import Case, Pronoun, PronounSet, pronoun_table
from resolver.spans import Span
from resolver.syntax.empty_it import is_empty_it
from resolver.syntax.features import is_plural, proper_name, sets_of_name, sets_of_noun
from resolver.syntax.heads import PUNCTUATION, head_word
from resolver.syntax.outline import Outline, Phrase, outline_of
from resolver.syntax.quotes import Quotations
from resolver.syntax.repairs import repair
from resolver.syntax.roles import is_argument, role_of, understood_subject

if TYPE_CHECKING:
    from resolver.analysis.parsed import Analysis, TypedMention

_LONGEST_TEXT = 80
_REFERS = 0.5
# Forms that are pronouns only where the tagger says so: "a gold mine", "the US", "Henry I", "IT".
_PRONOUN_TAGS = frozenset({"PRP", "PRP$"})
_HOMOGRAPHS = frozenset({"mine", "us", "i", "it"})
_START, _END = itemgetter(0), itemgetter(1)


class Syntax:
    """An analysis as the resolvers read it. Nothing here depends on the lexicon or on link scores."""

    def __init__(self, analysis: "Analysis", added_pronouns: Iterable[PronounSet] = ()) -> None:
        self.analysis = analysis
        self.pronoun_table = pronoun_table(added_pronouns)
        self.outlines = [outline_of(sentence, index) for index, sentence in enumerate(analysis.sentences)]
        self._quotations = Quotations(analysis.text)
        self._starts = [outline.spans[0][0] for outline in self.outlines]
        self._mentions: dict[Span, Mention] = {}
        self._noun_phrases: dict[Phrase, Mention] = {}
        self._pronouns: dict[Span, Pronoun] = {}
        for outline in self.outlines:
            found = [word for word, form in enumerate(outline.forms) if form in self.pronoun_table]
            found = [word for word in found if self._is_pronoun(outline, word)]
            self._pronouns.update((outline.spans[word], self.pronoun_table[outline.forms[word]]) for word in found)
            repair(outline, found)
        self._typed_by_head = self._read_typed_mentions()
        self.pronouns = [self.mention(span) for span in self._pronouns]
        """Every personal pronoun, of any person, in text order."""

    @cached_property
    def lower_case(self) -> frozenset[str]:
        """The words that the document writes without a capital somewhere."""
        text = self.analysis.text
        return frozenset(
            form
            for outline in self.outlines
            for form, span in zip(outline.forms, outline.spans, strict=True)
            if text[span[0]].islower()
        )

    def mention(self, span: Span) -> Mention:
        """Describe any span of whole words in one sentence, whether or not it is a node of the tree."""
        if (mention := self._mentions.get(span)) is None:
            outline, start, end = self.locate(span)
            head = head_word(outline, start, end)
            mention = self._describe(span, outline, start, head, self._typed_by_head.get(outline.spans[head]))
        return mention

    def noun_phrase(self, outline: Outline, phrase: Phrase) -> Mention:
        """Describe an NP node. Where a typed mention has the same head, that is the noun phrase."""
        if (mention := self._noun_phrases.get(phrase)) is None:
            start, end = _trimmed(outline, phrase.start, phrase.end)
            head = head_word(outline, start, end)
            typed = self._typed_by_head.get(outline.spans[head])
            mention = self._noun_phrases[phrase] = self.mention(typed.span if typed else outline.span(start, end))
        return mention

    def is_reflexive(self, pronoun: Mention) -> bool:
        return Case.REFLEXIVE in self._pronouns[pronoun.head].cases

    def subject_over(self, mention: Mention) -> Mention | None:
        """Return the subject of the clause that `mention` is in, though it be only understood."""
        outline, head, _ = self.locate(mention.head)
        subject = understood_subject(outline, head)
        return self.noun_phrase(outline, subject) if subject else None

    def barred_subject(self, pronoun: Mention) -> Mention | None:
        """Return the subject that `pronoun` cannot stand for, as only a reflexive could: Erik in "Erik hit him"."""
        if pronoun.role in (Role.SUBJECT, Role.POSSESSOR) or self.is_reflexive(pronoun):
            return None
        outline, word, _ = self.locate(pronoun.head)
        return self.subject_over(pronoun) if is_argument(outline, word) else None

    def locate(self, span: Span) -> tuple[Outline, int, int]:
        """Return the sentence that `span` starts in, and the half-open range of its words there."""
        outline = self.outlines[max(0, bisect_right(self._starts, span[0]) - 1)]
        start = min(bisect_right(outline.spans, span[0], key=_END), len(outline.spans) - 1)
        return outline, start, max(start + 1, bisect_left(outline.spans, span[1], key=_START))

    def _is_pronoun(self, outline: Outline, word: int) -> bool:
        if outline.forms[word] not in _HOMOGRAPHS or outline.tags[word] in _PRONOUN_TAGS:
            return True
        written = self.analysis.text[slice(*outline.spans[word])]
        return written in ("it", "It", "us") or (written == "mine" and outline.tag(word - 1) not in ("DT", "JJ", "NN"))

    def _read_typed_mentions(self) -> dict[Span, "TypedMention"]:
        """Describe each typed mention, and return the likeliest for each head."""
        by_head: dict[Span, TypedMention] = {}
        for typed in self.analysis.mentions:
            outline, start, end = self.locate(typed.span)
            head = head_word(outline, start, end)
            self._describe(typed.span, outline, start, head, typed)
            rival = by_head.setdefault(outline.spans[head], typed)
            if typed.probability > rival.probability:
                by_head[outline.spans[head]] = typed
        return by_head

    def _describe(self, span: Span, outline: Outline, start: int, head: int, typed: "TypedMention | None") -> Mention:
        mention_type = typed.type if typed else ""
        name, person, empty = "", 3, False
        takes: tuple[str, ...]
        if pronoun := self._pronouns.get(outline.spans[head]):
            kind = Kind.PRONOUN if span == outline.spans[head] else Kind.NOUN
            person, takes = pronoun.person, (pronoun.set,)
            plural = pronoun.set in ("they", "we") and outline.forms[head] != "themself"
            if outline.forms[head] == "it":
                empty = typed.probability < _REFERS if typed else is_empty_it(outline, head)
        else:
            name = proper_name(outline, self.analysis.text, start, head, self.lower_case)
            kind, plural = Kind.NAME if name else Kind.NOUN, is_plural(outline, head)
            takes = sets_of_name(name, mention_type) if name else sets_of_noun(outline, start, head, mention_type)
        clause = outline.owners[head].clause
        mention = self._mentions[span] = Mention(
            span,
            outline.spans[head],
            _one_line(self.analysis.text, span),
            outline.index,
            kind,
            role_of(outline, start, head),
            mention_type,
            person,
            plural,
            takes,
            name,
            outline.span(clause.start, clause.end),
            empty,
            self._quotations.cover(span[0]),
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


def _one_line(text: str, span: Span) -> str:
    line = " ".join(text[span[0] : min(span[1], span[0] + 4 * _LONGEST_TEXT)].split())
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 1].rsplit(" ", 1)[0] + "…"
