"""The worker: it starts a runner for each queue that has tasks, and recovers what dead processes leave.

Tasks run in other processes so that a crash takes down neither the site nor the other queues.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.db import Error, connection
from django_tasks_db.models import DBTaskResult

from annotations.actions.projects.analyse import call_for_analysis
from annotations.tasks.analysis import REFINING_QUEUE
from annotations.tasks.claims import recover_documents
from annotations.tasks.heartbeat import BEATS_PER_TIMEOUT, RUNNER_VARIABLE, new_name
from annotations.tasks.large_model import announce_large
from annotations.tasks.tidy import tidy_if_needed
from annotations.workers.recovery import recover_from_exit, recover_tasks
from resolver.analysis.model_folder import has_large

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_AFTER_FAILURE = 3
SECONDS_BETWEEN_TIDYING = 3600


@dataclass(frozen=True)
class Runner:
    name: str
    process: subprocess.Popen[bytes]

    @classmethod
    def start(cls, queue: str) -> Runner:
        name = new_name()
        command = [sys.executable, "-P", "-m", "annotations.workers.runner", queue, str(os.getpid())]
        environment = {**os.environ, RUNNER_VARIABLE: name, "PYTHONPATH": os.pathsep.join(sys.path)}
        # In a session of its own, it leaves Ctrl-C to the supervisor.
        return cls(name, subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, start_new_session=True))


class Supervisor:
    def __init__(self) -> None:
        self._runners: dict[str, Runner] = {}
        self._next_recovery = self._next_tidying = 0.0

    def run(self, stopped: threading.Event) -> None:
        """Work until `stopped` is set, through any outage of the database."""
        try:
            while not stopped.is_set():
                try:
                    self._reap()
                    self._do_chores()
                    self._start_runners()
                except Exception as error:
                    logger.error("The worker must wait: %s", error, exc_info=not isinstance(error, Error))
                    connection.close()
                    stopped.wait(SECONDS_AFTER_FAILURE)
                stopped.wait(SECONDS_BETWEEN_LOOKS)
        finally:
            self._stop_runners()

    def _reap(self) -> None:
        for queue, runner in list(self._runners.items()):
            if (code := runner.process.poll()) is not None:
                if code:
                    logger.warning(
                        "A runner of the %s queue ended with status %s. Its work is queued again.", queue, code
                    )
                    recover_from_exit(runner.name, crashed=True)
                del self._runners[queue]

    def _do_chores(self) -> None:
        now = time.monotonic()
        if now >= self._next_recovery:
            own = [runner.name for runner in self._runners.values()]
            recover_tasks(own)
            recover_documents(own)
            announce_large()
            call_for_analysis()
            self._next_recovery = now + settings.ANAPHORA_WORKER_TIMEOUT / BEATS_PER_TIMEOUT
        if now >= self._next_tidying:
            tidy_if_needed()
            self._next_tidying = now + SECONDS_BETWEEN_TIDYING

    def _start_runners(self) -> None:
        wanted = DBTaskResult.objects.ready().order_by().values_list("queue_name", flat=True).distinct()
        for queue in set(wanted) - set(self._runners):
            if queue != REFINING_QUEUE or has_large():
                self._runners[queue] = Runner.start(queue)

    def _stop_runners(self) -> None:
        """Every task can be run again, so none is waited for."""
        for runner in self._runners.values():
            runner.process.kill()
            runner.process.wait()
        with suppress(Error):  # then the next worker finds their heartbeats stale
            for runner in self._runners.values():
                recover_from_exit(runner.name, crashed=False)
        connection.close()
