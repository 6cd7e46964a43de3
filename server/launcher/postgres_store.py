"""Copying a game's PostgreSQL database out, and putting a copy back, with its own programs."""

import os
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.database_settings import parameters

_APPLIED = "SELECT name FROM django_migrations WHERE app = 'maple_shade' ORDER BY id"
_TABLES = "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema()"


@dataclass(frozen=True, slots=True)
class PostgresStore:
    kind: ClassVar[str] = "PostgreSQL"
    member: ClassVar[str] = "database.sql"
    url: str = field(repr=False)

    def is_empty(self) -> bool:
        return not self._column(_TABLES)

    def migrations(self) -> list[str]:
        return self._column(_APPLIED)

    def dump(self, target: Path) -> None:
        """One moment's state, while the game goes on writing."""
        portable = ("--no-owner", "--no-privileges", "--clean", "--if-exists")
        self._run("pg_dump", *portable, f"--file={target}")

    def load(self, dump: Path) -> None:
        # The dump drops only its own tables, and a later version may have added others.
        tables = ", ".join(self._column(_TABLES))
        clearing = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        all_or_nothing = ("--single-transaction", "--set=ON_ERROR_STOP=1")
        quietly = ("--no-psqlrc", "--quiet", "--command=SET client_min_messages = error")
        self._run("psql", *all_or_nothing, *quietly, *clearing, f"--file={dump}")

    def _column(self, query: str) -> list[str]:
        known = parameters(self.url)
        import psycopg

        try:
            with psycopg.connect(psycopg.conninfo.make_conninfo(**known)) as database:
                return [value for (value,) in database.execute(query.encode())]
        except psycopg.Error as error:
            cause = str(error).splitlines()[0]
            raise Refusal(f"The database {known['dbname']} cannot be used: {cause}") from None

    def _run(self, program: str, *arguments: str) -> None:
        known = parameters(self.url)
        from psycopg.conninfo import make_conninfo

        if not shutil.which(program):
            raise Refusal(f"Backups need PostgreSQL's {program}, which is not on the PATH.")
        # Anyone on the machine can read a command line.
        secret = {"PGPASSWORD": known.pop("password")} if "password" in known else {}
        done = subprocess.run(
            [program, "--no-password", f"--dbname={make_conninfo(**known)}", *arguments],
            env=os.environ | secret,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise Refusal(f"{program} failed:", *(f"  {line}" for line in done.stderr.splitlines()))
