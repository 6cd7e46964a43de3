"""Copying a game's SQLite database out, and putting a copy back."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from maple_shade.rules.refusal import Refusal

_APPLIED = "SELECT name FROM django_migrations WHERE app = 'maple_shade' ORDER BY id"


@dataclass(frozen=True, slots=True)
class SQLiteStore:
    kind: ClassVar[str] = "SQLite"
    member: ClassVar[str] = "database.sqlite3"
    file: Path

    def is_empty(self) -> bool:
        return not (self.file.exists() and self.file.stat().st_size)

    def migrations(self) -> list[str]:
        with opened(self.file) as database:
            return [name for (name,) in database.execute(_APPLIED)]

    def dump(self, target: Path) -> None:
        """One moment's state, while the game goes on writing."""
        with opened(self.file) as database, closing(sqlite3.connect(target)) as copy:
            for end in (database, copy):
                # Each page is passed once, and the Server would keep the memory that they took.
                end.execute("PRAGMA cache_size = 64")
            database.backup(copy)
            # Or a good backup would be rotated away for a useless one.
            require_sound(copy)

    def load(self, dump: Path) -> None:
        with opened(dump) as database:
            require_sound(database)
        # Left in place, the old log would be played into the new file.
        for companion in self._files()[1:]:
            companion.unlink(missing_ok=True)
        dump.replace(self.file)

    def salvage(self, folder: Path) -> None:
        """Keep the bytes of a database that is too damaged to dump."""
        for file in filter(Path.exists, self._files()):
            shutil.copy(file, folder)

    def remove(self) -> None:
        for file in self._files():
            file.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        return [Path(f"{self.file}{suffix}") for suffix in ("", "-wal", "-shm")]


@contextmanager
def opened(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True, timeout=20)) as database:
            yield database
    except sqlite3.Error as error:
        raise Refusal(f"The database {file} cannot be used: {error}.") from None


def require_sound(database: sqlite3.Connection) -> None:
    if (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
