"""Commits that come together share one wait for the disk, and what tells of them waits with it.

In WAL mode, all that SQLite's `synchronous=FULL` adds to `NORMAL` is a sync of the log after each
commit. So the game's own connection runs at NORMAL, a thread syncs the log, and each command is
still a transaction of its own. Everything here is called on the reactor.

Checkpoints stay with the writer: before 3.51.3, SQLite can lose pages when one races a commit.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from twisted.internet import reactor

from maple_shade.world.kernel import outage, storing
from maple_shade.world.kernel.storage_faults import StorageFault, Trouble

type Work = Callable[[], object]

_FULL = 2
_LOG_PAGES = 4000
"""Between checkpoints, which do hold up the game. It is some 250 rolls."""

_syncer = ThreadPoolExecutor(1, "sync")
_shared: "_SharedWait | None" = None


def share() -> None:
    """Only a caller that sends every reply through when_safe may ask for this."""
    global _shared
    database = connections[DEFAULT_DB_ALIAS]
    if (_shared and _shared.is_on) or database.vendor != "sqlite":
        return
    if _pragma(database, "journal_mode") + _pragma(database, "synchronous") == ("wal", _FULL):
        _shared = _SharedWait(database)


def stop_sharing() -> None:
    """Each commit waits for the disk by itself again."""
    if _shared and _shared.is_on:
        _shared.settle()
        _shared.end()


def when_safe(work: Work) -> None:
    """Do this once all that has been committed is on the disk, and in the order of asking."""
    if _shared and _shared.is_on:
        _shared.when_safe(work)
    else:
        work()


def settle() -> None:
    """Wait for the disk here and now, and do all that was waiting for it."""
    if _shared and _shared.is_on:
        _shared.settle()


def is_holding() -> bool:
    """After `settle`, it is so only if the disk has failed."""
    return bool(_shared and _shared.waiting)


class _Log:
    """SQLite locks other files than its log, so opening and closing that drops no lock."""

    def __init__(self) -> None:
        self.failure: OSError | None = None
        # Kept open, since Linux tells a new descriptor nothing of an error that another has met.
        self._descriptor: int | None = None
        self._in_use = Lock()

    def follow(self, database: BaseDatabaseWrapper) -> None:
        """The log goes when the last connection closes, so a new one may have another."""
        self.close()
        _, _, file = _pragma(database, "database_list")
        self._descriptor = os.open(f"{file}-wal", os.O_RDONLY)

    def sync(self) -> None:
        with self._in_use:
            try:
                if self._descriptor is not None:
                    os.fsync(self._descriptor)
            except OSError as failure:
                self.failure = failure

    def close(self) -> None:
        self.sync()
        with self._in_use:
            if self._descriptor is not None:
                os.close(self._descriptor)
            self._descriptor = None


class _SharedWait:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.is_on = True
        self.waiting: deque[tuple[int, Work]] = deque()
        self._database, self._log = database, _Log()
        self._last_seen: object = None
        self._written = self._safe = 0
        """Versions of the database: the latest, and the latest that is on the disk."""
        self._syncing = False
        self._relax(database)
        connection_created.connect(self._relax)

    def end(self) -> None:
        self.is_on = False
        connection_created.disconnect(self._relax)
        self._log.close()
        _pragma(self._database, "synchronous = FULL")

    def when_safe(self, work: Work) -> None:
        version = self._version()
        if version == self._safe and not self.waiting:
            work()
            return
        self.waiting.append((version, work))
        if not self._syncing:
            self._syncing = True
            self._begin_sync()

    def settle(self) -> None:
        if (version := self._version()) != self._safe:
            self._log.sync()
        if not self._log.failure:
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
        self._log.sync()
        reactor.callFromThread(self._synced, version)  # type: ignore[attr-defined]

    def _synced(self, version: int) -> None:
        if self._log.failure:
            self._give_up()
            return
        self._safe = max(self._safe, version)
        self._release(version)
        self._syncing = bool(self.waiting)
        if self._syncing:
            self._begin_sync()

    def _release(self, version: int) -> None:
        while self.waiting and self.waiting[0][0] <= version:
            storing.see_through(self.waiting.popleft()[1])

    def _give_up(self) -> None:
        """A second sync can succeed with the data lost, so the replies wait for a fresh copy."""
        outage.begin(Trouble.DISK, str(self._log.failure))
        outage.owed.append(self._copy_log)
        self.end()

    def _copy_log(self) -> None:
        is_busy, _, _ = _pragma(self._database, "wal_checkpoint(TRUNCATE)")
        if is_busy:
            raise StorageFault(Trouble.LOCKED)
        self._release(self._written)

    def _relax(self, connection: BaseDatabaseWrapper, **_: object) -> None:
        if connection is self._database:
            self._log.follow(connection)
            _pragma(connection, "synchronous = NORMAL")
            _pragma(connection, f"wal_autocheckpoint = {_LOG_PAGES}")


def _pragma(database: BaseDatabaseWrapper, text: str) -> Any:
    with database.cursor() as cursor:
        return cursor.execute(f"PRAGMA {text}").fetchone()
