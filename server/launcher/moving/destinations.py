"""Writing rows to Django's database, and reading them back as they were stored."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.db import connection

from maple_shade.server.launcher.moving.layout import Row, TableLayout

type Destination = SQLiteDestination | PostgresDestination


def destination() -> Destination:
    return SQLiteDestination() if connection.vendor == "sqlite" else PostgresDestination()


def query(statement: str, values: Sequence[Any] | None = None) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


class SQLiteDestination:
    def write(self, table: TableLayout, rows: Sequence[Row]) -> None:
        names, marks = ", ".join(table.quoted_columns), ", ".join(["%s"] * len(table.columns))
        stored = _converted(rows, [column.holds.to_sqlite for column in table.columns])
        with connection.cursor() as cursor:
            cursor.executemany(f'INSERT INTO "{table.name}" ({names}) VALUES ({marks})', stored)

    def read(self, table: TableLayout, keys: Sequence[Any]) -> list[Row]:
        # The plus hides a column's type from Django, which would convert some values.
        names = ", ".join(f"+{name}" for name in table.quoted_columns)
        marks = ", ".join(["%s"] * len(keys))
        found = query(
            f'SELECT {names} FROM "{table.name}" WHERE "{table.key}" IN ({marks})',
            [table.columns[0].holds.to_sqlite(key) for key in keys],
        )
        return _converted(found, [column.holds.from_sqlite for column in table.columns])

    def take_stock(self, table: TableLayout) -> None:
        """The game's queries are tuned for a SQLite that has no statistics."""

    def count_from(self, table: TableLayout, last: int) -> None:
        query("DELETE FROM sqlite_sequence WHERE name = %s", [table.name])
        query("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table.name, last])


class PostgresDestination:
    def write(self, table: TableLayout, rows: Sequence[Row]) -> None:
        statement = f'COPY "{table.name}" ({", ".join(table.quoted_columns)}) FROM STDIN'
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(statement) as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def read(self, table: TableLayout, keys: Sequence[Any]) -> list[Row]:
        names = ", ".join(table.quoted_columns)
        return query(f'SELECT {names} FROM "{table.name}" WHERE "{table.key}" = ANY(%s)', [keys])

    def take_stock(self, table: TableLayout) -> None:
        """Or queries would be planned for an empty table."""
        query(f'ANALYZE "{table.name}"')

    def count_from(self, table: TableLayout, last: int) -> None:
        query(
            "SELECT setval(pg_get_serial_sequence(%s, %s), %s, %s)",
            [f'"{table.name}"', table.key, max(last, 1), last > 0],
        )


def _converted(rows: Iterable[Row], converters: Sequence[Callable[[Any], Any]]) -> list[Row]:
    return [
        tuple(
            None if value is None else convert(value)
            for convert, value in zip(converters, row, strict=True)
        )
        for row in rows
    ]
