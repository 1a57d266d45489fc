from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class AnnotationsConfig(AppConfig):
    name = "annotations"

    def ready(self) -> None:
        connection_created.connect(_prefer_indexes)


def _prefer_indexes(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """A plan that PostgreSQL keeps from when a table was small would go on reading all of it as it grows.

    Where no index will do, the penalty would make it compile the query first, so that is turned off too.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET enable_seqscan = off")
            cursor.execute("SET jit = off")
