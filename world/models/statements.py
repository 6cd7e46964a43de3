"""SQL for what every command does, written once.

Django takes ten times longer to compose a small query than the database takes to answer it.
Only the SQL is kept, never a row, so there is nothing here that can go stale.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

import msgspec
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.models import BigIntegerField, Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

_PLAIN = {int, str, bool, type(None)}


class _Slot(Expression):
    """Stands for an argument while a query is composed."""

    def __init__(self, index: int) -> None:
        super().__init__(BigIntegerField())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class Prepared[Row]:
    """Decorates a function from ids or keys to a queryset, which is then called only once.

    The queryset gives whole rows of one model, or is a values_list: flat, if of one column.
    """

    def __init__(self, compose: Callable[..., QuerySet[Any, Row]]) -> None:
        self._compose = compose

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        slots = map(_Slot, range(self._compose.__code__.co_argcount))
        compiler = self._compose(*slots).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        readers = [
            (index, [_from_json] if isinstance(column.output_field, JSONField) else steps, column)
            for index, (steps, column) in converters.items()
        ]
        return compiler.query, sql, parameters, readers

    def __call__(self, *arguments: float | str | None) -> list[Row]:
        query, sql, parameters, readers = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        given = [arguments[one.index] if type(one) is _Slot else one for one in parameters]
        rows: list[Any] = [list(row) for row in _run(connection, sql, given).rows]
        for row in rows:
            for index, steps, column in readers:
                for convert in steps:
                    row[index] = convert(row[index], column, connection)
        if query.values_select:
            return [row[0] if len(row) == 1 else row for row in rows]
        names = attribute_names(query.model)
        return [query.model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

    def first(self, *arguments: float | str | None) -> Row | None:
        return next(iter(self(*arguments)), None)


def _from_json(stored: str | None, *_: object) -> Any:
    return stored and msgspec.json.decode(stored)


@dataclass(slots=True)
class _Fetched:
    rows: list[Any]
    count: int
    last_id: int | None

    @classmethod
    def of(cls, cursor: Any) -> Self:
        rows = cursor.fetchall() if cursor.description else []
        return cls(rows, cursor.rowcount, getattr(cursor, "lastrowid", None))


def _run(connection: Any, sql: str, parameters: list[Any]) -> _Fetched:
    """Straight to the driver, unless something is watching Django's queries."""
    if _is_watched(connection):
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return _Fetched.of(cursor)
    with connection.wrap_database_errors:
        sql = _in_dialect(connection.vendor, sql, len(parameters))
        return _Fetched.of(_driver(connection).execute(sql, parameters))


def _run_for_each(sql: str, rows: Sequence[Sequence[Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    if not rows:
        return
    if _is_watched(connection):
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)
        return
    with connection.wrap_database_errors:
        sql = _in_dialect(connection.vendor, sql, len(rows[0]))
        _driver(connection).cursor().executemany(sql, rows)


def _is_watched(connection: Any) -> bool:
    return bool(connection.execute_wrappers or connection.queries_logged)


def _driver(connection: Any) -> Any:
    if connection.connection is None:
        connection.ensure_connection()
    connection.validate_no_broken_transaction()
    return connection.connection


@cache
def _in_dialect(vendor: str, sql: str, slots: int) -> str:
    return sql % (("?",) * slots) if vendor == "sqlite" else sql


@contextmanager
def overheard() -> Iterator[set[str]]:
    """The SQL of every query made meanwhile, whether Django composed it or it was prepared."""
    heard: set[str] = set()

    def hear(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        heard.add(sql)
        return execute(sql, *rest)

    with connections[DEFAULT_DB_ALIAS].execute_wrapper(hear):
        yield heard


@contextmanager
def savepoint() -> Iterator[None]:
    """As transaction.atomic inside another. Django names each anew, so each is compiled anew."""
    connection = connections[DEFAULT_DB_ALIAS]
    connection.validate_no_broken_transaction()
    hooks = len(connection.run_on_commit)

    def execute(sql: str) -> None:
        with connection.wrap_database_errors:
            connection.connection.execute(sql)

    execute("SAVEPOINT maple_shade")
    try:
        yield
    except BaseException:
        del connection.run_on_commit[hooks:]
        try:
            execute("ROLLBACK TO maple_shade")
            execute("RELEASE maple_shade")
        except Error:
            connection.needs_rollback = True
        else:
            connection.needs_rollback = False
        raise
    execute("RELEASE maple_shade")


@cache
def attribute_names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _defaults(model: type[Model]) -> tuple[dict[str, Any], dict[str, Callable[[], Any]]]:
    """Every column's, and how to make those that are made anew for each row."""
    fields = model._meta.concrete_fields
    made = {
        one.attname: one.default for one in fields if one.has_default() and callable(one.default)
    }
    return {field.attname: field.get_default() for field in fields}, made


class QuicklyLoaded(Model):
    """For tables that every command uses. No `pre_init` or `post_init` is sent for a whole row."""

    class Meta:
        abstract = True

    def __init__(self, *in_order: Any, **given: Any) -> None:
        fixed, made = _defaults(type(self))
        if in_order or not given.keys() <= fixed.keys():
            super().__init__(*in_order, **given)
        else:
            fresh = {name: make() for name, make in made.items() if name not in given}
            self.__dict__.update(fixed | fresh | given, _state=ModelState())

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        names = attribute_names(cls)
        if len(values) != len(names):
            return super().from_db(db, field_names, values, **options)
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        row.__dict__.update(zip(names, values, strict=True), _state=state)
        return row


def _storable(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    if value is not None and isinstance(field, JSONField):
        return connection.ops.adapt_json_value(value, field.encoder)
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)


def insert(row: Model) -> None:
    """As bulk_create does for one row: it gets its id, and no signal is sent."""
    sql, fields = _insertion(type(row), row.pk is not None)
    connection = connections[DEFAULT_DB_ALIAS]
    held = vars(row) | {one.attname: one.pre_save(row, True) for one in _worked_out(type(row))}
    values = [_storable(field, held[field.attname], connection) for field in fields]
    answer = _run(connection, sql, values)
    row.pk = answer.rows[0][0] if answer.rows else answer.last_id
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _worked_out(model: type[Model]) -> list["Field[Any, Any]"]:
    """The fields whose value is settled only as a row is saved."""
    return [one for one in model._meta.concrete_fields if type(one).pre_save is not Field.pre_save]


@cache
def _insertion(model: type[Model], with_id: bool) -> tuple[str, list["Field[Any, Any]"]]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if with_id or not field.primary_key]
    sql = _inserting(model, tuple(str(field.column) for field in fields))
    # SQLite could too, but is quicker to give the last id unasked.
    if connection.vendor == "postgresql":
        sql += f" RETURNING {connection.ops.quote_name(str(model._meta.pk.column))}"
    return sql, fields


def delete(model: type[Model], column: str, value: int) -> None:
    """Of rows that nothing points at. No signal is sent."""
    connection = connections[DEFAULT_DB_ALIAS]
    table, column = map(connection.ops.quote_name, (model._meta.db_table, column))
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE {column} = %s", [value])


def delete_all(rows: QuerySet[Any]) -> int:
    """As delete. Django would load each row, since Evennia listens for the deletion of any."""
    connection = connections[DEFAULT_DB_ALIAS]
    table = connection.ops.quote_name(rows.model._meta.db_table)
    ids, parameters = rows.values("id").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({ids})", parameters)
        return int(cursor.rowcount)


def insert_all(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Rows of plain values, for which no instance is made."""
    _run_for_each(_inserting(model, tuple(columns)), rows)


@cache
def _inserting(model: type[Model], columns: tuple[str, ...]) -> str:
    quoted = connections[DEFAULT_DB_ALIAS].ops.quote_name
    names, slots = ", ".join(map(quoted, columns)), ", ".join("%s" for _ in columns)
    return f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({slots})"


def update(model: type[Model], where: Mapping[str, Any], values: Mapping[str, Any]) -> int:
    """As filter(**where).update(**values), for plain values and a `where` that holds no None."""
    sql, fields = _updating(model, tuple(where), tuple(values))
    connection = connections[DEFAULT_DB_ALIAS]
    given = zip(fields, (*values.values(), *where.values()), strict=True)
    stored = [_storable(field, value, connection) for field, value in given]
    return _run(connection, sql, stored).count


def update_all(model: type[Model], columns: tuple[str, ...], rows: Sequence[Sequence[Any]]) -> None:
    """Each row is the columns' new plain values, and then its id."""
    _run_for_each(_updating(model, ("id",), columns)[0], rows)


@cache
def _updating(
    model: type[Model], where: tuple[str, ...], changed: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    quoted = connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields = {field.attname: field for field in model._meta.concrete_fields}

    def pairs(names: tuple[str, ...], between: str) -> str:
        return between.join(f"{quoted(str(fields[name].column))} = %s" for name in names)

    table = quoted(model._meta.db_table)
    sql = f"UPDATE {table} SET {pairs(changed, ', ')} WHERE {pairs(where, ' AND ')}"
    return sql, [fields[name] for name in (*changed, *where)]
