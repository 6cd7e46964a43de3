"""Commits that come together share one wait for the disk, and what tells of them waits with it.

In WAL mode, all that SQLite's `synchronous=FULL` adds to `NORMAL` is a sync of the log after each
commit. So the game's own connection runs at NORMAL, a thread syncs the log, and each command is
still a transaction of its own. Everything here is called on the reactor.
"""

import os
import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from twisted.internet import reactor

from maple_shade.world.kernel import outage, storing
from maple_shade.world.kernel.storage_faults import StorageFault, Trouble

type Work = Callable[[], object]

_FULL = 2
_SYNCS_A_CHECKPOINT = 50
_STOCK_LOG_PAGES = 1000
_LONGEST_LOG_PAGES = 8000
"""Under unbroken writing the thread never catches up, and the reactor checkpoints for itself."""

_syncer = ThreadPoolExecutor(1, "sync")
_checkpointer = ThreadPoolExecutor(1, "checkpoint")
_shared: "_SharedWait | None" = None


def share() -> None:
    """Only a caller that sends every reply through when_safe may ask for this."""
    global _shared
    database = connections[DEFAULT_DB_ALIAS]
    if _shared or database.vendor != "sqlite":
        return
    if (_pragma(database, "journal_mode"), _pragma(database, "synchronous")) == ("wal", _FULL):
        _shared = _SharedWait(database)


def stop_sharing() -> None:
    """Each commit waits for the disk by itself again."""
    global _shared
    settle()
    if shared := _shared:
        _shared = None
        shared.end()


def when_safe(work: Work) -> None:
    """Do this once all that has been committed is on the disk, and in the order of asking."""
    if _shared:
        _shared.when_safe(work)
    else:
        work()


def settle() -> None:
    """Wait for the disk here and now, and do all that was waiting for it."""
    if _shared:
        _shared.settle()


class _SharedWait:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database, self._file = database, str(database.settings_dict["NAME"])
        self._waiting: deque[tuple[int, Work]] = deque()
        self._last_seen: object = None
        self._written = self._safe = self._syncs = 0
        """Versions of the database: the latest, and the latest that is on the disk."""
        self._syncing = False
        self._failure: OSError | None = None
        self._relax(database)
        connection_created.connect(self._relax)

    def end(self) -> None:
        connection_created.disconnect(self._relax)
        _pragma(self._database, "synchronous = FULL")
        _pragma(self._database, f"wal_autocheckpoint = {_STOCK_LOG_PAGES}")

    def when_safe(self, work: Work) -> None:
        version = self._version()
        if version == self._safe and not self._waiting:
            work()
            return
        self._waiting.append((version, work))
        if not self._syncing:
            self._syncing = True
            self._begin_sync()

    def settle(self) -> None:
        if (version := self._version()) != self._safe:
            self._sync_log()
        if not self._failure:
            self._safe = self._safe if self._is_mid_transaction() else version
            self._release(version)

    def _version(self) -> int:
        driver = self._database.connection
        seen = driver and (driver, driver.total_changes)
        if seen != self._last_seen:
            self._last_seen = seen
            self._written += 1
        return self._written

    def _is_mid_transaction(self) -> bool:
        return bool(self._database.connection and self._database.connection.in_transaction)

    def _begin_sync(self) -> None:
        if self._is_mid_transaction():
            # Its changes count already, but are not yet in the log.
            reactor.callLater(0, self._begin_sync)  # type: ignore[attr-defined]
        else:
            _syncer.submit(self._sync_in_thread, self._version())

    def _sync_in_thread(self, version: int) -> None:
        self._sync_log()
        reactor.callFromThread(self._synced, version)  # type: ignore[attr-defined]
        self._syncs += 1
        if self._syncs % _SYNCS_A_CHECKPOINT == 0:
            _checkpointer.submit(self._checkpoint)

    def _sync_log(self) -> None:
        try:
            # With no log, SQLite has moved it all into the database and synced that. It locks
            # other files than this, so closing it drops no lock.
            with suppress(FileNotFoundError), Path(f"{self._file}-wal").open("rb", 0) as log:
                os.fsync(log.fileno())
        except OSError as failure:
            self._failure = failure

    def _synced(self, version: int) -> None:
        if self._failure:
            self._give_up()
            return
        self._safe = max(self._safe, version)
        self._release(version)
        self._syncing = bool(self._waiting)
        if self._syncing:
            self._begin_sync()

    def _release(self, version: int) -> None:
        while self._waiting and self._waiting[0][0] <= version:
            storing.see_through(self._waiting.popleft()[1])

    def _give_up(self) -> None:
        """A second sync can succeed with the data lost, so the replies wait for a fresh copy."""
        outage.begin(Trouble.DISK, str(self._failure))
        outage.owed.append(self._copy_log)
        stop_sharing()

    def _copy_log(self) -> None:
        if _pragma(self._database, "wal_checkpoint(TRUNCATE)"):
            raise StorageFault(Trouble.LOCKED)
        self._release(self._written)

    def _checkpoint(self) -> None:
        # One that fails loses nothing, and SQLite passes over those of its own too.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._file)) as own:
            own.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _relax(self, connection: BaseDatabaseWrapper, **_: object) -> None:
        if connection is self._database:
            _pragma(connection, "synchronous = NORMAL")
            _pragma(connection, f"wal_autocheckpoint = {_LONGEST_LOG_PAGES}")


def _pragma(database: BaseDatabaseWrapper, text: str) -> object:
    with database.cursor() as cursor:
        answer = cursor.execute(f"PRAGMA {text}").fetchone()
    return answer and answer[0]
