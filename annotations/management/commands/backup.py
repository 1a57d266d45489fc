from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotations.management.base import PlainCommand
from annotations.storage.backups import back_up


class Command(PlainCommand):
    help = "Write all data to one file. It is safe while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up to {file}")
