"""Writing many rows at the database's own speed: building model instances would take ten times as long."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from annotations.db.batches import BATCH_SIZE

Row = Sequence[object]


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Row], database: BaseDatabaseWrapper | None = None
) -> None:
    """Insert values that are already as the database takes them, so JSON as text."""
    target = database or connection
    quote = target.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with target.cursor() as cursor:
        if target.vendor == "postgresql":
            with target.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            statement = f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})"
            cursor.executemany(statement, rows)  # type: ignore[arg-type]  # it takes any iterable


def save_rows[Row: Model](model: type[Row], instances: Sequence[Row]) -> None:
    """Insert the instances that are new and update the others, with a statement for each kind and not for each row."""
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    model._default_manager.bulk_create(
        instances, BATCH_SIZE, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
