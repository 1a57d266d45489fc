"""A resolution as `anaphora resolve` prints it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from resolver.core.entities import Entity, entities_in
from resolver.core.mentions import Kind, Scope
from resolver.core.neighbours import Edit
from resolver.core.quoting import words_at
from resolver.core.spans import Span
from resolver.resolvers.proposals import Proposal
from resolver.resolvers.registry import COMBINED
from resolver.rewriting import edited, replacements
from resolver.rewriting.owners import referents_of
from resolver.rewriting.summary import summary_of

if TYPE_CHECKING:
    from resolver.pipeline import Resolution

_WIDEST_CELL = 28


def as_json(title: str, resolution: Resolution, resolvers: Sequence[str]) -> str:
    """Return one line. With `combined` it also has what `anaphora score` reads, and who speaks."""
    links = (_row(proposal) for proposal in resolution.proposals if proposal.resolver in resolvers)
    rest: dict[str, object] = {"warning": resolution.warning} if resolution.warning else {}
    if COMBINED in resolvers:
        quotations = [asdict(each) for each in resolution.quotations]
        rest |= {"chains": resolution.chains, "quotations": quotations, "text": resolution.text}
    keys = "".join(f', "{key}": {json.dumps(value)}' for key, value in rest.items())
    return f'{{"id": {json.dumps(title)}, "links": [{", ".join(links)}]{keys}}}'


def _row(proposal: Proposal) -> str:
    keys = ("resolver", "anaphor", "antecedents", "confidence", "reasons")
    return json.dumps({key: getattr(proposal, key) for key in keys})


def as_rewritten(resolution: Resolution, resolver: str = COMBINED) -> str:
    """Return the text with each third-person pronoun replaced by what `resolver` takes it to stand for."""
    return edited(resolution.text, 0, _edits(resolution, resolver))


def as_summary(resolution: Resolution, resolver: str | None = COMBINED, length: int | None = None) -> list[str]:
    """Return the summary's sentences, with pronouns replaced as `resolver` has them, or left alone for None."""
    edits = _edits(resolution, resolver) if resolver else []
    return summary_of(resolution.text, [sentence.span for sentence in resolution.sentences], edits, length)


def _edits(resolution: Resolution, resolver: str) -> list[Edit]:
    """Nothing is replaced in a text that is not English."""
    words = referents_of(resolution.text, 0, _entities(resolution, resolver), _pronoun_forms(resolution))
    found = {span: words[span] for span in resolution.options if span in words and not resolution.warning}
    sentences = (each for each in resolution.sentences if found)
    tags = {word[0]: tag for each in sentences for word, (_, tag) in zip(each.words, each.tree.pos(), strict=True)}
    return replacements(resolution.text, 0, found, tags)


def _pronoun_forms(resolution: Resolution) -> set[str]:
    mentions = (each.anaphor for passage in resolution.passages for each in passage.questions)
    return {each.text.lower() for each in mentions if each.kind is Kind.PRONOUN}


def as_table(title: str, resolution: Resolution, resolvers: Sequence[str]) -> str:
    """Return a row for each third-person pronoun, with the words that each resolver's links lead to."""
    text = resolution.text
    columns = [referents(resolution, resolver) for resolver in resolvers]
    rows = [["offset", "pronoun", *resolvers]]
    for span in resolution.options:
        answers = [" + ".join(column.get(span, ())) or "-" for column in columns]
        rows.append(
            [
                str(span[0]),
                text[slice(*span)],
                *(_printable(words_at(each, (0, len(each)), _WIDEST_CELL)) for each in answers),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join([f"# {_printable(title)}", *lines, ""])


def referents(resolution: Resolution, resolver: str) -> dict[Span, list[str]]:
    """Return the words of the noun phrases that each third-person pronoun leads to, through any other pronouns."""
    entities, pronouns = _entities(resolution, resolver), _pronoun_forms(resolution)
    labels = {span: [each.label for each in entities.get(span, ())] for span in resolution.options}
    return {span: words for span, words in labels.items() if words and pronouns.isdisjoint(map(str.lower, words))}


def _entities(resolution: Resolution, resolver: str) -> dict[Span, list[Entity]]:
    """Return what each pronoun leads to. "I" and "you" are `combined`'s, since the others know nothing of speakers."""
    found: dict[Span, list[Entity]] = defaultdict(list)
    pronouns = set(resolution.options)
    for passage in resolution.passages:
        for span in (each.anaphor.span for each in passage.questions if each.anaphor.scope is Scope.PRONOUNS):
            found[span] = [passage.links[span].entity] if span in passage.links else []
    if resolver == COMBINED:
        return found | {span: entities_in(option.anchors) for span, option in resolution.options.items()}
    for proposal in resolution.proposals:
        for span in proposal.antecedents if proposal.resolver == resolver and proposal.anaphor in pronouns else ():
            is_pronoun = span in pronouns or span in found
            found[proposal.anaphor] += found[span] if is_pronoun else [Entity(span, resolution.text[slice(*span)])]
    return found


def _printable(words: str) -> str:
    """Keep a document's control characters from steering the terminal."""
    return "".join(filter(str.isprintable, words))
