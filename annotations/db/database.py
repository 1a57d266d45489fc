"""Making the database ready for use, whichever command comes first."""

import gc
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from annotations.core.errors import Refusal
from annotations.models.accounts import Installation

MIGRATION_LOCK = 0x616E61706F7261
_in_one_moment = ContextVar("in_one_moment", default=False)


def create_data_folder() -> None:
    """Create SQLite's file, which only its owner may read. Its journal gets the same mode."""
    if connection.vendor != "sqlite" or (file := Path(connection.settings_dict["NAME"])).exists():
        return
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(file.parent.iterdir()):
        with suppress(PermissionError):  # a mounted volume may belong to somebody else
            file.parent.chmod(0o700)
    file.touch(mode=0o600)


@cache
def prepare_database() -> None:
    """Create the database or bring it up to date, after backing up an older SQLite one."""
    create_data_folder()
    with _one_process_at_a_time():
        migrator = migrator_for(connection)
        if not migrator.migration_plan(migrator.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and migrator.loader.applied_migrations:
            backup = new_backup_path("before-upgrade")
            copy_sqlite(backup)
            print(f"Upgrading the database. The old one is in {backup}", file=sys.stderr)
        with _collecting_often():
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _collecting_often() -> Iterator[None]:
    """Each migration leaves copies of every model behind, and a site would keep that memory for as long as it ran."""
    usual = gc.get_threshold()
    gc.set_threshold(5000, 2, 2)
    try:
        yield
    finally:
        gc.collect()
        gc.set_threshold(*usual)


def migrator_for(database: BaseDatabaseWrapper) -> MigrationExecutor:
    migrator = MigrationExecutor(database)
    applied = {key for key in migrator.loader.applied_migrations if key[0] == "annotations"}
    if applied - set(migrator.loader.disk_migrations):
        raise Refusal("This data was written by a newer version of Anaphora. Upgrade to open it.")
    return migrator


def new_backup_path(occasion: str) -> Path:
    settings.ANAPHORA_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder: Path = settings.ANAPHORA_HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S.%f}-{occasion}.sqlite3"


def copy_sqlite(target: Path) -> None:
    """Write one moment of the live SQLite database to a new file, without stopping writers."""
    target.touch(mode=0o600)
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(target)])
    except Error:
        target.unlink()
        raise


@cache
def secret_key() -> str:
    prepare_database()
    installation, _ = Installation.objects.get_or_create(pk=1, defaults={"secret_key": secrets.token_urlsafe(50)})
    return installation.secret_key


@contextmanager
def one_moment() -> Iterator[None]:
    """Have the block's reads see the data as of one moment, without making any writer wait."""
    if connection.in_atomic_block or _in_one_moment.get():
        yield
        return
    # SQLite's transactions are set to take the write lock as they begin, which this one must not.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        _in_one_moment.set(True)
        try:
            yield
        finally:
            _in_one_moment.set(False)
            cursor.execute("ROLLBACK")


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        from filelock import FileLock

        with FileLock(f"{connection.settings_dict['NAME']}.lock", mode=0o600):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
