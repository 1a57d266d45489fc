"""Queries that the ORM compiles only once. Building one takes several times as long as running it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial, wraps
from inspect import signature
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query

_Arguments = ParamSpec("_Arguments")
_Row = TypeVar("_Row")
_LARGEST_INTEGER = 2**63 - 1


def prepared(build: "Callable[_Arguments, QuerySet[Any, _Row]]") -> Callable[_Arguments, list[_Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    `build` runs once, on stand-ins, so it may only hand its arguments to filters. They are positional, and each is a
    number, a string, a model instance, or a collection for `__in`. None, an unsaved instance and an empty collection
    are SQL's NULL, which neither a filter nor its negation lets through. `select_related` may follow only keys that
    cannot be null.
    """

    @cache
    def statement() -> _Statement:
        untyped: Any = build
        return _Statement(untyped(*map(_Slot, range(len(signature(build).parameters)))))

    @wraps(build)
    def rows(*arguments: _Arguments.args, **_: _Arguments.kwargs) -> list[_Row]:
        return statement().rows(arguments)

    return rows


class _Slot(Expression):
    """Stands for one argument, first in the query and then among its parameters."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Statement:
    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self._parameters = compiler.as_sql()
        if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":  # With an array, one plan serves every length.
            sql = sql.replace(" IN (%s)", " = ANY(%s)")
        self._opening, *self._after_each = sql.split("%s")
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self._converted = partial(compiler.apply_converters, converters=converters) if converters else iter
        self._shaped = _shape_of(queryset, compiler)

    def rows(self, arguments: Sequence[object]) -> list[Any]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(*self._bound(arguments))
            return list(map(self._shaped, self._converted(cursor.fetchall())))

    def _bound(self, arguments: Sequence[object]) -> tuple[str, list[Any]]:
        sql = self._opening
        parameters: list[object] = []
        for parameter, after in zip(self._parameters, self._after_each, strict=True):
            values: list[Any] = _values(arguments[parameter.position]) if isinstance(parameter, _Slot) else [parameter]
            if sql.endswith("ANY("):
                values = [values]
            sql += ", ".join(["%s"] * len(values)) + after
            parameters += values
        return sql, parameters


def _shape_of(queryset: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """Return what makes a row into a value, a tuple or an instance, as iterating over `queryset` would."""
    if queryset._iterable_class is query.FlatValuesListIterable:
        return itemgetter(0)
    if queryset._iterable_class is query.ValuesListIterable:
        return lambda row: tuple(row[: compiler.col_count])
    return _instance_maker(compiler.klass_info, compiler.select)


def _instance_maker(layout: dict[str, Any], columns: list[Any]) -> Callable[[Sequence[Any]], Model]:
    places = layout["select_fields"]
    names = [columns[place][0].target.attname for place in places]
    related = [(each["field"], _instance_maker(each, columns)) for each in layout.get("related_klass_infos", ())]

    def instance(row: Sequence[Any]) -> Model:
        made: Model = layout["model"].from_db(DEFAULT_DB_ALIAS, names, row[places[0] : places[-1] + 1])
        for key, make in related:
            key.set_cached_value(made, make(row))
        return made

    return instance


def _values(argument: object) -> list[object]:
    if isinstance(argument, Model):
        return [argument.pk]
    if isinstance(argument, int) and abs(argument) > _LARGEST_INTEGER:  # SQLite cannot bind it, and no row holds it
        return [None]
    if isinstance(argument, Collection) and not isinstance(argument, str):
        return list(argument) or [None]
    return [argument]
