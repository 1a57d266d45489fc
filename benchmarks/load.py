"""A whole lab at once, and the site at rest.

Load: 50 annotators, signed in as browsers are and each with a chapter of their own open, make a decision every two
seconds, at random phases. One in ten is a correction. As on the page of a busy site, that has the next 12 anaphors re-
ranked, as does a tenth decision in a row without one, and a passage is loaded when reached. Meanwhile Pride and
Prejudice (or the novel given: alice, copperfield) is uploaded, analysed and stored, and the run lasts until it is
ready. Times are from when a decision was due until its answer, so a backlog counts. The annotators' process shares the
machine's cores with one `anaphora serve` and the database: SQLite, and also PostgreSQL under .ci/with-postgresql.

Highest rate: with nothing else to do, the same annotators decide ever more often, for 8 seconds at each rate, for as
long as the p95 stays under 150 ms with no error.

Rest: the resident memory of `anaphora serve` and all its children once no task is left, and the median time from
starting it again until /healthz and the sign-in page have answered.
"""

import random
import re
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import requests

from benchmarks.harness import databases, novel, percentile, print_table, seconds
from tests.support.annotators import Annotator, Member
from tests.support.processes import Machine, children_of, new_database, wait_until
from tests.support.scratch_site import temporary_folder

ANNOTATORS = 50
CHAPTER = 6000
SECONDS_APART, GOAL = 2, 0.15
RATES, SECONDS_A_RATE = range(30, 200, 10), 8
CORRECTED, MOST_STEPS_WITHOUT = 0.1, 10


def main(book="pride"):
    text = novel(book).read_text(encoding="utf-8-sig")
    loads, rests = [], []
    for name, server in databases():
        with new_database(server) as url, Machine(temporary_folder() / "home", url) as machine:
            site = machine.serve()
            loads.append((name, *_load(machine, text)))
            rests.append((name, *_rest(machine, site)))
    print_table(("database", "import", "decisions", "errors", "median", "p95", "p99", "highest rate held"), loads)
    print_table(("database", "idle memory after the load", "idle memory after a restart", "restart"), rests)


def _load(machine, book):
    manager = Annotator(machine.url, *machine.tokens())
    manager.call("POST", "projects/", {"name": "load"})
    annotators = [Member(machine.url, key) for key in machine.sessions("load", ANNOTATORS)]
    text = novel("pride").read_text(encoding="utf-8-sig")
    chapters = [manager.add("load", f"part {n}", text[n * CHAPTER : (n + 1) * CHAPTER]) for n in range(ANNOTATORS)]
    for chapter in chapters:
        manager.wait_for(chapter)
    unread = map(Annotator.anaphors, annotators, chapters, strict=False)
    opened = [chain([next(anaphors)], anaphors) for anaphors in unread]
    deciding = partial(_decide_during, list(zip(annotators, chapters, opened, strict=True)))
    importing, times, errors = deciding(
        lambda: manager.wait_for(manager.add("load", "novel", book), timeout=1800), SECONDS_APART
    )
    held = 0
    for rate in RATES:
        _, quicker, failed = deciding(partial(time.sleep, SECONDS_A_RATE), ANNOTATORS / rate)
        if failed or percentile(quicker, 95) >= GOAL:
            break
        held = rate
    figures = (f"{percentile(times, percent) * 1000:.0f} ms" for percent in (50, 95, 99))
    return f"{importing:.0f} s", f"{len(times):,}", len(errors), *figures, f"{held or f'under {RATES[0]}'} a second"


def _decide_during(desks, wait, seconds_apart):
    """Return how long `wait` took, the time of each decision made meanwhile, and the errors."""
    stopped, times, errors = threading.Event(), [], []

    def work(desk):
        annotator, chapter, anaphors = desk
        luck = random.Random(chapter)
        due, without = time.perf_counter() + luck.random() * seconds_apart, luck.randrange(MOST_STEPS_WITHOUT)
        for item in anaphors:
            if stopped.wait(due - time.perf_counter()):
                return
            correct = luck.random() < CORRECTED
            without = 0 if correct else (without + 1) % MOST_STEPS_WITHOUT
            try:
                annotator.decide(chapter, item, rerank=not without, correct=correct)
            except requests.RequestException as error:
                errors.append(error)
            times.append(time.perf_counter() - due)
            due += seconds_apart

    with ThreadPoolExecutor(ANNOTATORS) as pool:
        working = pool.map(work, desks)
        try:
            elapsed = seconds(wait)
        finally:
            stopped.set()
        list(working)
    return elapsed, times, errors


def _rest(machine, site):
    waiting = "print(DBTaskResult.objects.filter(status__in=['READY', 'RUNNING']).count())"
    wait_until(lambda: not children_of(site) and machine.python(waiting) == "0" and not children_of(site), interval=2)
    after_load, restarts = _megabytes(site), []
    for _ in range(5):
        site.terminate()
        site.wait()
        started = time.perf_counter()
        site = machine.serve()
        requests.get(f"{machine.url}/accounts/login/", timeout=10).raise_for_status()
        restarts.append(time.perf_counter() - started)
    time.sleep(2)
    return after_load, _megabytes(site), f"{statistics.median(restarts):.2f} s"


def _megabytes(site):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in (site.pid, *children_of(site)))
    kilobytes = sum(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses)
    return f"{kilobytes * 1024 / 1e6:.0f} MB"


if __name__ == "__main__":
    main(*sys.argv[1:])
