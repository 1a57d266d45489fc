import threading
from typing import Any

from annotations.management.base import PlainCommand, until_stopped


class Command(PlainCommand):
    help = "Run a worker, which analyses, imports and exports in the background. Any number may share a database."

    def handle(self, *args: Any, **options: Any) -> None:
        from annotations.workers.supervisor import Supervisor

        with until_stopped():
            self.stderr.write("The worker is running. Ctrl-C stops it.")
            Supervisor().run(threading.Event())
