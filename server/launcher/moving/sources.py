"""Reading the database in a backup, a row at a time and with no server."""

import codecs
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher import sqlite_store
from maple_shade.server.launcher.moving.layout import Row
from maple_shade.server.launcher.moving.values import ValueType

LEDGER = "django_migrations"

_NAME = r'(?:"(?:[^"]|"")+"|[^ ".]+)'
_COPY = re.compile(rf"COPY ({_NAME})\.({_NAME}) \((.*)\) FROM stdin;")
_ENCODING = re.compile(r"SET client_encoding = '(\w+)';")
_IDENTITY = re.compile(rf"ALTER TABLE ({_NAME})\.({_NAME}) ALTER COLUMN .* AS IDENTITY \(")
_SEQUENCE = re.compile(r" +SEQUENCE NAME (.+)")
_POSITION = re.compile(r"SELECT pg_catalog\.setval\('(.+)', (\d+), (true|false)\);")
_END_OF_ROWS = b"\\.\n"
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\\": "\\"}

type Source = SQLiteSource | DumpSource


@contextmanager
def opened(file: Path) -> Iterator[Source]:
    if file.name == sqlite_store.SQLiteStore.member:
        with sqlite_store.opened(file) as database:
            sqlite_store.require_sound(database)
            yield SQLiteSource(database)
    else:
        yield DumpSource(file)


class SQLiteSource:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.text_factory = lambda text: text.decode(errors="surrogateescape")
        listed = "SELECT name, rootpage FROM sqlite_master WHERE type = 'table'"
        pages = dict(database.execute(listed).fetchall())
        # A virtual table, which has no page, is a search index. It is made anew from the rows.
        derived = ("sqlite_", *(f"{name}_" for name, page in pages.items() if not page))
        named = "SELECT name FROM pragma_table_info(?)"
        self.tables: dict[str, list[str]] = {
            table: [name for (name,) in database.execute(named, [table])]
            for table, page in pages.items()
            if page and not table.startswith(derived)
        }
        self.counters: dict[str, int] = dict(
            database.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
        )

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        names = ", ".join(f'"{name}"' for name in columns)
        return self._database.execute(f'SELECT {names} FROM "{table}"')

    def reader(self, holds: ValueType) -> Callable[[Any], Any]:
        return holds.from_sqlite


class DumpSource:
    """The output of pg_dump. Only the schema that holds the game is read."""

    def __init__(self, file: Path) -> None:
        self._file, self._encoding = file, "utf-8"
        self._blocks: dict[tuple[str, str], tuple[list[str], int]] = {}
        self._owners: dict[str, tuple[str, str]] = {}
        self._positions: dict[str, int] = {}
        self._survey()
        schemas = [schema for schema, table in self._blocks if table == LEDGER]
        if len(schemas) != 1:
            raise Refusal(f"The backup must hold one {LEDGER} table, and has {len(schemas)}.")
        [self._schema] = schemas
        self.tables = {
            table: columns
            for (schema, table), (columns, _) in self._blocks.items()
            if schema == self._schema
        }
        self.counters = {
            table: self._positions[sequence]
            for sequence, (schema, table) in self._owners.items()
            if schema == self._schema
        }

    def rows(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        names, start = self._blocks[self._schema, table]
        order = [names.index(name) for name in columns]
        with self._file.open("rb") as lines:
            lines.seek(start)
            for line in takewhile(_END_OF_ROWS.__ne__, lines):
                cells = self._decode(line).split("\t")
                if len(cells) != len(names):
                    raise Refusal(f"The backup is damaged: a row of {table} is not whole.")
                yield tuple([_unescaped(cells[place]) for place in order])

    def reader(self, holds: ValueType) -> Callable[[Any], Any]:
        return holds.from_dump

    def _survey(self) -> None:
        """Note where each table's rows begin, and where each counter stands."""
        owner = ("", "")
        with self._file.open("rb") as lines:
            for line in map(self._decode, lines):
                if found := _COPY.fullmatch(line):
                    columns = [_bare(name) for name in found[3].split(", ")]
                    self._blocks[found[1], _bare(found[2])] = columns, lines.tell()
                    # This also skips the rows, whose text may look like anything.
                    if _END_OF_ROWS not in lines:
                        raise Refusal(f"The backup is damaged: {found[2]} is cut short.")
                elif found := _ENCODING.fullmatch(line):
                    self._encoding = _codec(found[1])
                elif found := _IDENTITY.fullmatch(line):
                    owner = found[1], _bare(found[2])
                elif found := _SEQUENCE.fullmatch(line):
                    self._owners[found[1]] = owner
                elif found := _POSITION.fullmatch(line):
                    self._positions[found[1]] = int(found[2]) - (found[3] == "false")

    def _decode(self, line: bytes) -> str:
        return line.decode(self._encoding, "surrogateescape").removesuffix("\n")


def _bare(name: str) -> str:
    return name.strip('"')


def _unescaped(cell: str) -> str | None:
    if "\\" not in cell:
        return cell
    return None if cell == "\\N" else _ESCAPE.sub(lambda found: _ESCAPED[found[1]], cell)


def _codec(encoding: str) -> str:
    """Release 0.1.0 dumped a database in its own encoding. SQL_ASCII holds what the game sent."""
    try:
        return codecs.lookup(encoding.replace("SQL_ASCII", "UTF8").replace("WIN", "cp")).name
    except LookupError:
        raise Refusal(
            f"The backup is in {encoding}. Restore it to PostgreSQL, and back that up to move it."
        ) from None
