"""`anaphora train`"""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotations.core.errors import Refusal
from annotations.management.base import PlainCommand
from annotations.management.where import add_where_option
from resolver.analysis.model_folder import (
    SHIPPED_ADAPTER,
    Size,
    installation_folder,
    large_folder,
    size_in,
    small_folder,
)
from resolver.formats.reading import read_paths
from resolver.formats.support.document import AnnotatedText
from resolver.formats.where import documents_where

if TYPE_CHECKING:
    from resolver.training.loop import Run


class Command(PlainCommand):
    help = "Fine-tune a model on exported gold, or rebuild it from the public corpora. Run it again to resume."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        data = parser.add_mutually_exclusive_group(required=True)
        data.add_argument("--gold", nargs="+", metavar="FILE", help="exported gold to fine-tune on")
        data.add_argument("--corpora", type=Path, metavar="FOLDER", help="the public corpora as JSONL, to rebuild from")
        data.add_argument(
            "--speakers", type=Path, metavar="FOLDER", help="the corpora, to fit only the speakers' cues on"
        )
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where the model goes")
        parser.add_argument("--model", choices=[size.value for size in Size], help="default: the one in use")
        parser.add_argument("--steps", type=int, help="default: a few passes over the gold, or as the shipped model")
        parser.add_argument("--device", choices=("cpu", "cuda"), help="default: a GPU if there is one")
        parser.add_argument("--encoder", help="a BERT model to rebuild the small one from, or the large one's base")
        add_where_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["steps"] is not None and options["steps"] < 1:
            raise Refusal("--steps must be at least 1.")
        if options["where"] and not options["gold"]:
            raise Refusal("--where chooses among the documents of --gold.")
        if options["speakers"]:
            from resolver.training.speaker_recipe import refit_cues

            self.stdout.write(f"The weights are in {refit_cues(options['speakers'], options['output'])}")
            return
        is_large = large_folder() and not (options["corpora"] and options["encoder"])
        size = Size(options["model"] or (Size.LARGE if is_large else Size.SMALL))
        _check_output(options["output"], size)
        documents = (
            _decided_documents(documents_where(read_paths(options["gold"]), options["where"]))
            if options["gold"]
            else []
        )
        try:
            from resolver.training import recipes as small
            from resolver.training.large import recipes as large
            from resolver.training.loop import Run
        except ModuleNotFoundError as error:
            raise Refusal(f'Training needs {error.name}. Install the extra: pip install ".[train]"') from error
        run = Run(options["output"], self.stderr.write, options["steps"], options["device"])
        if documents:
            self._fine_tune(documents, size, options["encoder"], run)
        else:
            (large if size is Size.LARGE else small).rebuild(options["corpora"], options["encoder"], run)
        self.stdout.write(f"The {size} model is ready. To use it, set ANAPHORA_MODEL to {run.folder.resolve()}")

    def _fine_tune(self, documents: list[AnnotatedText], size: Size, encoder: str | None, run: Run) -> None:
        from resolver.analysis.models import load_models
        from resolver.training import recipes as small
        from resolver.training.holding_out import accuracy_on, hold_out
        from resolver.training.large import recipes as large

        old = load_models(size)
        taught, held = hold_out(documents)
        before = accuracy_on(held, old)
        after = accuracy_on(held, large.fine_tune(taught, encoder, run) if old.large else small.fine_tune(taught, run))
        if not before.pronouns:
            self.stdout.write("There were too few decided pronouns to hold some out, so the new model is untested.")
            return
        figures = f"{before.accuracy:.1%} before, {after.accuracy:.1%} after"
        self.stdout.write(f"Accuracy on {before.pronouns:,} held-out pronouns: {figures}.")
        if after.right <= before.right:
            self.stdout.write("That is no gain, so you may do better to keep the old model.")


def _check_output(folder: Path, size: Size) -> None:
    in_use = (small_folder(), large_folder(), installation_folder(), SHIPPED_ADAPTER)
    if folder.resolve() in [each.resolve() for each in in_use if each]:
        raise Refusal("That folder holds the model in use. Choose another for the new one.")
    if (folder / "links.onnx").exists() and size_in(folder) is not size:
        raise Refusal(f"That folder holds a {size_in(folder)} model. Choose another for the {size} one.")


def _decided_documents(given: Iterable[AnnotatedText]) -> list[AnnotatedText]:
    documents = [each for each in given if each.annotation.verdicts and not each.resolver]
    if not documents:
        raise Refusal("These files hold no decisions to learn from. Export a project's gold as JSONL.")
    return documents
