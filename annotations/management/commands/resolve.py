"""`anaphora resolve`"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from annotations.actions.gold.refresh_gold import refresh_stale
from annotations.core.errors import Refusal
from annotations.db.database import prepare_database
from annotations.management.base import PlainCommand, project_named
from annotations.management.encoding import add_encoding_option
from annotations.queries.lexicon.names import lexicon_for
from resolver.core.pronouns import PronounSet
from resolver.core.speech import GivenTurn
from resolver.formats.detection import TREE_SUFFIXES, suffix
from resolver.formats.reading import read_paths
from resolver.formats.support.decoding import check_text, decode, stem
from resolver.formats.support.errors import FormatError
from resolver.formats.support.options import ReadOptions
from resolver.names import NameLexicon
from resolver.reports import as_json, as_rewritten, as_summary, as_table
from resolver.resolvers.registry import COMBINED, RESOLVER_NAMES

if TYPE_CHECKING:
    from resolver.analysis.parsed import Analysis
    from resolver.pipeline import Resolution

_BY_ONE_RESOLVER = ("rewritten", "summary")
_LONGEST_SUMMARY = 100


class Command(PlainCommand):
    help = "Print what each pronoun refers to. Needs no database, unless a project lends its lexicon."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="text, JSONL with id and text, or .ptb trees")
        parser.add_argument("--resolver", action="append", choices=RESOLVER_NAMES, help="may be repeated; default: all")
        parser.add_argument("--project", metavar="SLUG", help="use this project's lexicon and pronoun sets")
        parser.add_argument("--format", choices=("text", "jsonl", *_BY_ONE_RESOLVER), default="text")
        parser.add_argument(
            "--sentences", type=int, metavar="N", help="the summary's length; default: a fifth, up to 7"
        )
        parser.add_argument("--keep-pronouns", action="store_true", help="summarise without replacing pronouns")
        add_encoding_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        default = [COMBINED] if options["format"] in _BY_ONE_RESOLVER else RESOLVER_NAMES
        resolvers = list(dict.fromkeys(options["resolver"] or default))
        if options["format"] in _BY_ONE_RESOLVER and len(resolvers) > 1:
            raise Refusal("A text is rewritten by one resolver. Give --resolver once.")
        if options["sentences"] is not None and not 1 <= options["sentences"] <= _LONGEST_SUMMARY:
            raise Refusal(f"A summary has from 1 to {_LONGEST_SUMMARY} sentences.")
        names, pronouns = NameLexicon(), tuple[PronounSet, ...]()
        if options["project"]:
            prepare_database()
            project = project_named(options["project"])
            refresh_stale(project)
            names, pronouns = lexicon_for(project), project.added_pronouns
        inputs = [each for path in options["files"] for each in _read(path, options["encoding"], self.stderr.write)]
        for (title, *_), resolution in zip(inputs, _resolve(inputs, names, pronouns), strict=True):
            if resolution.warning:
                self.stderr.write(f"{title}: {resolution.warning}")
            self.stdout.write(_report(title, resolution, resolvers, options))


def _report(title: str, resolution: Resolution, resolvers: list[str], options: dict[str, Any]) -> str:
    if options["format"] == "rewritten":
        return as_rewritten(resolution, resolvers[0])
    if options["format"] == "summary":
        resolver = None if options["keep_pronouns"] else resolvers[0]
        return "\n".join(as_summary(resolution, resolver, options["sentences"])) + "\n\n"
    return (as_json if options["format"] == "jsonl" else as_table)(title, resolution, resolvers)


class _Input(NamedTuple):
    title: str
    text: str
    trees: Analysis | None = None
    speakers: Sequence[GivenTurn] = ()


def _read(path: str, encoding: str, warn: Callable[[str], None]) -> list[_Input]:
    if suffix(path) not in TREE_SUFFIXES:
        documents = read_paths([path], ReadOptions(encoding=encoding), warn)
        return [_Input(each.id, each.text, speakers=each.turns) for each in documents]
    from resolver.analysis.ptb import TreeError, read_trees

    try:
        trees = read_trees(check_text(decode(Path(path).read_bytes(), path, encoding), path))
    except TreeError as error:
        raise FormatError(path, error.cause, error.line) from None
    return [_Input(stem(path), trees.text, trees)]


def _resolve(inputs: list[_Input], names: NameLexicon, pronouns: Sequence[PronounSet]) -> Iterator[Resolution]:
    # Slow to import, and --help does without them.
    from resolver.analysis.analyser import analyse_texts
    from resolver.analysis.given_trees import with_trees
    from resolver.pipeline import resolve_analysis

    for given, analysis in zip(inputs, analyse_texts((each.text for each in inputs), pronouns), strict=True):
        chosen = with_trees(analysis, given.trees.sentences) if given.trees else analysis
        yield resolve_analysis(chosen, names, pronouns, speakers=given.speakers)
