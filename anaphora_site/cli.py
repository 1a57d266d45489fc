"""The `anaphora` command."""

import gc
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import Error

from anaphora_site import VERSION

COMMANDS = (
    "serve",
    "worker",
    "resolve",
    "import",
    "export",
    "find",
    "cast",
    "analyse",
    "lexicon",
    "agreement",
    "score",
    "train",
    "backup",
    "restore",
)
LEAVE_SCHEMA_ALONE = ("check", "spectacular", "migrate", "makemigrations", "showmigrations", "sqlmigrate")


def main() -> None:
    # Windows would write its own code page to a pipe, and turn each CRLF of a text into CR CR LF.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "anaphora_site.settings")
    # A novel is millions of long-lived objects, which the collector would otherwise walk again and again.
    gc.set_threshold(20_000, 20, 20)
    try:
        _run(sys.argv[1:])
    except ImproperlyConfigured as error:
        sys.exit(f"The settings are wrong: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # As with `anaphora resolve ... | head`. Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        print(f"Anaphora {VERSION}")
        return
    django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_help())
        return
    name = arguments[0]
    if get_commands().get(name) not in (None, "anaphora_site", "annotations"):
        _prepare_for_django(name)
    execute_from_command_line(["anaphora", *arguments])


def _prepare_for_django(name: str) -> None:
    """Let Django's own commands work on a data folder that is still empty."""
    from annotations.core.errors import Refusal
    from annotations.db.database import create_data_folder, prepare_database

    try:
        create_data_folder() if name in LEAVE_SCHEMA_ALONE else prepare_database()
    except (Refusal, OSError, Error) as error:
        sys.exit(f"The data cannot be opened: {error}")


def _help() -> str:
    helps = {name: load_command_class(get_commands()[name], name).help for name in COMMANDS}
    summaries = (f"  {name:<10} {text.partition('. ')[0].rstrip('.')}." for name, text in helps.items())
    return "\n".join(
        (
            "usage: anaphora COMMAND [--help]\n",
            *summaries,
            "\nDjango's own commands work too, such as createsuperuser and changepassword: anaphora help --commands",
        )
    )
