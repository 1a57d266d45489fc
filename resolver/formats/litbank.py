"""LitBank's own .ann files, which are not brat's: a mention is given by sentence and token, and then its entity."""

from collections import Counter
from dataclasses import replace
from re import finditer

from resolver.core.entities import Details
from resolver.formats.brat import LABEL
from resolver.formats.support.decoding import numbered_lines
from resolver.formats.support.document import AnnotatedText, Layout, Losses
from resolver.formats.support.errors import FormatError
from resolver.formats.support.offsets import Quote, locate
from resolver.formats.support.revision import Marked, annotation_of

_KINDS = ("MENTION\t", "COREF\t", "COP\t", "APPOS\t")


def is_litbank(content: str) -> bool:
    return content.startswith(_KINDS)


def read(document: AnnotatedText, content: str, name: str) -> AnnotatedText:
    lines = finditer(r"[^\r\n]+", document.text)
    sentences = [
        [(line.start() + each.start(), line.start() + each.end()) for each in finditer(r"\S+", line[0])]
        for line in lines
    ]
    quotes, types, entities = {}, {}, {}
    left_out: Losses = Counter()
    for number, line in numbered_lines(content):
        try:
            match line.rstrip().split("\t"):
                case ["MENTION", key, first, start, last, end, words, kind, _]:
                    span = sentences[int(first)][int(start)][0], sentences[int(last)][int(end)][1]
                    quotes[key], types[key] = Quote(span, words, number), kind
                case ["COREF", key, entity]:
                    entities[key] = entity
                case ["COP" | "APPOS" as kind, _, _]:
                    left_out[f'"{kind}" relations left out, as they are not coreference'] += 1
                case other if other != [""]:
                    raise ValueError(line)
        except ValueError, IndexError:
            raise FormatError(name, "this is not a line of LitBank's that fits the text.", number) from None
    mentions = []
    for key, span in zip(quotes, locate(document.text, list(quotes.values()), name), strict=True):
        attributes = {LABEL: entities[key].rpartition("-")[0]} if key in entities else {}
        mentions.append(Marked(entities.get(key, key), span, None, Details("", types[key], attributes)))
    layout = Layout(
        [token for tokens in sentences for token in tokens], [len(tokens) for tokens in sentences if tokens]
    )
    annotation = annotation_of(document.text, mentions, left_out)
    return replace(document, annotation=annotation, layouts={"litbank": layout}, left_out=left_out)
