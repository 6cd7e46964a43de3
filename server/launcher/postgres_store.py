"""Copying a game's PostgreSQL database out with pg_dump, and putting a copy back."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.database_settings import parameters

# psycopg is an extra, which a game in SQLite does without.
if TYPE_CHECKING:
    from psycopg import Connection

_APPLIED = "SELECT name FROM django_migrations WHERE app = 'maple_shade' ORDER BY id"
_TABLES = """
    SELECT format('%%I.%%I', nspname, relname)
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname = coalesce(%s, current_schema())
    AND pg_class.oid NOT IN (
        SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e'
    )
"""
_SCHEMAS_WITH_A_GAME = "SELECT schemaname FROM pg_tables WHERE tablename = 'django_migrations'"


@dataclass(frozen=True, slots=True)
class PostgresStore:
    kind: ClassVar[str] = "PostgreSQL"
    member: ClassVar[str] = "database.sql"
    url: str = field(repr=False)

    def is_empty(self) -> bool:
        with self._opened() as database:
            return not _tables(database)

    def require_utf8(self) -> None:
        """Any other encoding fails, sooner or later, on something that a player types."""
        with self._opened() as database:
            [encoding] = _column(database, "SHOW server_encoding")
            name, owner, in_use = database.info.dbname, database.info.user, _tables(database)
        if encoding == "UTF8":
            return
        raise Refusal(
            f"The database {name} is in {encoding}, and the game needs UTF-8. Make one that is:",
            f"  sudo -u postgres createdb --owner {shlex.quote(owner)} --encoding UTF8 "
            f"--locale C.UTF-8 --template template0 {shlex.quote(f'{name}_utf8')}",
            "To move this game, run `backup`, then `restore` with the new one in DATABASE_URL."
            if in_use
            else "Then name it in DATABASE_URL.",
        )

    def migrations(self) -> list[str]:
        with self._opened() as database:
            # A database that has lost this table must still be saved before a restore.
            [ledger] = _column(database, "SELECT to_regclass('django_migrations')")
            return _column(database, _APPLIED) if ledger else []

    def dump(self, target: Path) -> None:
        """One moment's state, while the game goes on writing."""
        known = parameters(self.url)
        from psycopg.conninfo import make_conninfo

        if not shutil.which("pg_dump"):
            raise Refusal("Backups need PostgreSQL's pg_dump, which is not on the PATH.")
        # Anyone on the machine can read a command line.
        secret = {"PGPASSWORD": known.pop("password")} if "password" in known else {}
        source = ("--no-password", f"--dbname={make_conninfo(**known)}")
        portable = ("--no-owner", "--no-privileges", "--clean", "--if-exists", "--encoding=UTF8")
        done = subprocess.run(
            ["pg_dump", *source, *portable, f"--file={target}"],
            env=os.environ | secret,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise Refusal("pg_dump failed:", *(f"  {line}" for line in done.stderr.splitlines()))

    def load(self, dump: Path) -> None:
        """All of it, or nothing."""
        with self._opened() as database, dump.open("rb") as lines:
            from maple_shade.server.launcher import postgres_dump

            # The dump drops only its own tables, and a later version may have added others.
            drop_tables(database)
            postgres_dump.play(lines, database)
            database.execute("RESET ALL")
            _bring_into_view(database)

    @contextmanager
    def _opened(self) -> Iterator["Connection"]:
        """A connection, and one transaction."""
        known = parameters(self.url) | {"client_encoding": "UTF8"}
        import psycopg

        try:
            address = psycopg.conninfo.make_conninfo(**known)
            with psycopg.connect(address, prepare_threshold=None) as database:
                yield database
        except psycopg.Error as error:
            cause = str(error).splitlines()[0]
            raise Refusal(f"The database {known['dbname']} cannot be used: {cause}") from None


def drop_tables(database: "Connection") -> None:
    if tables := _tables(database):
        database.execute(f"DROP TABLE {', '.join(tables)} CASCADE".encode())


def _column(database: "Connection", query: str, *values: str | None) -> list[str]:
    return [value for (value,) in database.execute(query.encode(), values or None)]


def _tables(database: "Connection", schema: str | None = None) -> list[str]:
    """Those of a schema, by default the game's, apart from any that belong to an extension."""
    return _column(database, _TABLES, schema)


def _bring_into_view(database: "Connection") -> None:
    """A dump names the schema that it came from, and this database's user may work in another."""
    [here] = _column(database, "SELECT current_schema()")
    schemas = _column(database, _SCHEMAS_WITH_A_GAME)
    if here not in schemas and len(schemas) == 1:
        [target] = _column(database, "SELECT quote_ident(current_schema())")
        for table in _tables(database, schemas[0]):
            database.execute(f"ALTER TABLE {table} SET SCHEMA {target}".encode())
