"""Telling a fault of the disk or the database from a mistake in the game's code."""

import sqlite3
from enum import StrEnum

from django.db.transaction import TransactionManagementError

from maple_shade.rules.refusal import Refusal


class Trouble(StrEnum):
    """What is wrong, in words that follow "because"."""

    FULL = "its disk is full"
    DISK = "its disk is full or failing"
    READ_ONLY = "its database is read-only"
    LOCKED = "another program has locked its database"
    UNREACHABLE = "its database cannot be reached"

    @property
    def sentence(self) -> str:
        return f"The game cannot save just now, because {self}."


class StorageFault(Refusal):
    """Raised in place of the database's own error, once the work has been taken back."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(f"{trouble.sentence} Nothing was changed.")
        self.trouble = trouble


_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_IOERR: Trouble.DISK,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_BUSY: Trouble.LOCKED,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
}
_POSTGRES_STATES = {
    "53100": Trouble.FULL,
    "58": Trouble.DISK,
    "25006": Trouble.READ_ONLY,
    "55P03": Trouble.LOCKED,
    "40P01": Trouble.LOCKED,
    "08": Trouble.UNREACHABLE,
    "57P": Trouble.UNREACHABLE,
}
"""By how the SQLSTATE begins."""


def trouble_behind(error: BaseException | None) -> Trouble | None:
    """None unless the error, or one that caused it, is a storage fault."""
    # Django gives the second kind a cause that can be left over from an earlier transaction.
    if error is None or isinstance(error, TransactionManagementError):
        return None
    if isinstance(error, StorageFault):
        return error.trouble
    if isinstance(error, sqlite3.Error):
        # The low byte of an extended code is its family.
        return _SQLITE_CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if hasattr(error, "sqlstate"):
        return _in_postgres(error, error.sqlstate)
    return trouble_behind(error.__cause__)


def _in_postgres(error: BaseException, state: str | None) -> Trouble | None:
    import psycopg

    if state is None:
        # No server gave it a state, so none answered.
        return Trouble.UNREACHABLE if isinstance(error, psycopg.OperationalError) else None
    return next((one for start, one in _POSTGRES_STATES.items() if state.startswith(start)), None)
