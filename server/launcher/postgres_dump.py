"""Playing pg_dump's output into a database, whichever version of pg_dump wrote it.

psql would stop at what only the dump's own machine has: a newer version's settings, `\\restrict`,
a tablespace, or an extension that a superuser added.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

import psycopg

_HEADING = re.compile(rb"-- (?:Data for )?Name: .*; Type: ([A-Z ]+); Schema: ")
_FOR_PSQL = re.compile(rb"\\(un)?restrict \w+$")
_PREAMBLE = b""
_SURROUNDINGS = (b"COMMENT", b"EXTENSION", b"SCHEMA")
"""If the game's tables need one of these and it cannot be made, making the tables fails."""


def play(lines: Iterator[bytes], database: psycopg.Connection) -> None:
    """Call it inside a transaction."""
    kind, entry = _PREAMBLE, list[bytes]()

    def finish_entry() -> None:
        if not entry:
            return
        if kind in _SURROUNDINGS:
            _attempt(b"".join(entry), database)
        else:
            database.execute(b"".join(entry))
        entry.clear()

    for line in lines:
        if heading := _HEADING.match(line):
            finish_entry()
            kind = heading[1]
        elif _FOR_PSQL.match(line):
            continue
        elif kind == _PREAMBLE or line.startswith(b"SET default_"):
            # Settings, and the dropping of what the dump will make again: one to a line.
            finish_entry()
            _attempt(line, database)
        elif kind == b"TABLE DATA" and line.startswith(b"COPY "):
            with database.cursor().copy(line) as copy:
                for row in takewhile(lambda row: row != b"\\.\n", lines):
                    copy.write(row)
        else:
            entry.append(line)
    finish_entry()


def _attempt(statement: bytes, database: psycopg.Connection) -> None:
    with suppress(psycopg.Error), database.transaction():
        database.execute(statement)
