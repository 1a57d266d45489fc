"""A backup is an SQLite database, whatever the site runs on, so an old one is upgraded like any other."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from annotations.core.errors import Refusal
from annotations.db.database import copy_sqlite, migrator_for, new_backup_path
from annotations.db.rows import Row, insert_rows
from annotations.models.accounts import Heartbeat, Installation
from annotations.models.large_model import LargeModelState
from annotations.models.projects import Project

NOT_BACKED_UP = (Installation, Session, Heartbeat, LargeModelState)
"""These would let whoever holds the file sign in, or mean nothing elsewhere."""
ALIAS = "backup"
ROWS_AT_ONCE = 200


def back_up(file: Path) -> None:
    """Write one moment of all data to `file`, which is replaced only when the backup is whole."""
    if not file.parent.is_dir() or file.is_dir():
        raise Refusal(f"{file} is not the name of a file in a folder that exists.")
    if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise Refusal(f"{file} is the live database. Choose another name.")
    if file.exists() and file.stat().st_size:
        if _fault_in(file):
            raise Refusal(f"{file} exists and is no sound backup, so it was left as it is. Choose another name.")
        if not has_data():
            raise Refusal(f"{where_data_is()} holds no account or project, so {file} was left as it is.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".anaphora-") as folder:
        draft = Path(folder, "backup")
        if connection.vendor == "sqlite":
            copy_sqlite(draft)
        draft.touch(mode=0o600)
        with _opened(draft) as backup:
            if connection.vendor == "postgresql":
                with transaction.atomic(), transaction.atomic(ALIAS):
                    connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    _copy(connection, backup)
            for model in NOT_BACKED_UP:
                model._default_manager.using(ALIAS).all().delete()
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore(file: Path, overwrite: bool = False) -> Path | None:
    """Replace all data with the backup's, or change nothing. Return where any data that was there has been saved."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder, "backup")))
        if fault := _fault_in(copy):
            raise Refusal(f"{file} is not a backup of Anaphora, or is damaged ({fault}).")
        replaced = None
        if has_data():
            if not overwrite:
                raise Refusal("There are accounts or projects here already. To replace them all, add --force.")
            replaced = new_backup_path("before-restore")
            back_up(replaced)
        with _opened(copy) as backup, transaction.atomic():
            _copy(backup, connection)
            Session.objects.all().delete()
    return replaced


def has_data() -> bool:
    return User.objects.exists() or Project.objects.exists()


def where_data_is() -> str:
    """Name the database, so that a shell without the site's ANAPHORA_HOME or DATABASE_URL gives itself away."""
    name = connection.settings_dict["NAME"]
    return str(name) if connection.vendor == "sqlite" else f"PostgreSQL's database {name}"


def _fault_in(backup: Path) -> str:
    try:
        with closing(sqlite3.connect(backup)) as database:
            database.execute(f"SELECT 1 FROM {Project._meta.db_table} LIMIT 1")
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error)
    return "" if verdict == "ok" else str(verdict)


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """Connect to a scratch SQLite file, and bring it to today's schema."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"}
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    database = connections[ALIAS] = ConnectionHandler({"default": {}, ALIAS: given})[ALIAS]
    try:
        migrator = migrator_for(database)
        migrator.migrate(migrator.loader.graph.leaf_nodes())
        yield database
    finally:
        database.close()
        del connections[ALIAS]


def _copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Run this in a transaction: foreign keys are checked at its end, so the order of the tables does not matter."""
    tables = [model for model in apps.get_models(include_auto_created=True) if model not in NOT_BACKED_UP]
    names = [model._meta.db_table for model in tables]
    target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), names))
    for model in tables:
        insert_rows(
            model, [str(field.column) for field in model._meta.concrete_fields], _rows(model, source, target), target
        )
    with target.cursor() as cursor:
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _rows(model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> Iterator[Row]:
    """Read raw values, which pass between the two databases as they are, but for times and UUIDs."""
    fields = model._meta.concrete_fields
    special = [
        (index, field)
        for index, field in enumerate(fields)
        if isinstance(getattr(field, "target_field", field), models.DateTimeField | models.UUIDField)
    ]
    quote = source.ops.quote_name
    with source.chunked_cursor() as cursor:
        cursor.execute(
            f"SELECT {', '.join(quote(str(field.column)) for field in fields)} FROM {quote(model._meta.db_table)}"
        )
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            for row in map(list, rows):
                for index, field in special:
                    row[index] = field.get_db_prep_value(field.to_python(row[index]), target, prepared=True)
                yield row
