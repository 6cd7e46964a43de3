"""Storage faults: real ones for a live game, and the driver's own errors for the `table`."""

import resource
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection

from harness import databases
from harness.live import Game
from maple_shade.server.conf.database_settings import parameters, remembered_url, sqlite_file
from maple_shade.server.launcher import processes

_WRITES = ("INSERT", "UPDATE", "DELETE")


@contextmanager
def locked(game: Game) -> Iterator[None]:
    """Another program holds every write lock."""
    if not databases.POSTGRES:
        with closing(sqlite3.connect(sqlite_file(game.data.root), timeout=20)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
        return
    with databases.opened(game.data) as run:
        tables = run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        run(f"LOCK {', '.join(row['tablename'] for row in tables)} IN EXCLUSIVE MODE")
        yield


@contextmanager
def unwritable(game: Game) -> Iterator[None]:
    """SQLite's commits fail as on a full disk. PostgreSQL's database turns read-only."""
    if databases.POSTGRES:
        with _altered(game, "SET default_transaction_read_only = on", "RESET ALL"):
            yield
        return
    (server,) = processes.find(game.data, "server")
    limits = server.rlimit(resource.RLIMIT_FSIZE)
    server.rlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        server.rlimit(resource.RLIMIT_FSIZE, limits)


def unreachable(game: Game):
    """PostgreSQL drops the game's connections, and takes no new ones."""
    return _altered(game, "ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true")


@contextmanager
def _altered(game: Game, how: str, back: str) -> Iterator[None]:
    name = parameters(remembered_url(game.data.root))["dbname"]
    databases.on_the_server(f"ALTER DATABASE {name} {how}")
    databases.on_the_server(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    try:
        yield
    finally:
        databases.on_the_server(f"ALTER DATABASE {name} {back}")


class FillingDisk:
    """In this process, the disk has room for so many more writes."""

    def __init__(self, room: int) -> None:
        self.room, self.refused = room, 0

    def __call__(self, execute, sql, *details):
        if sql.startswith(_WRITES):
            self.room -= 1
            if self.room < 0:
                self.refused += 1
                with connection.wrap_database_errors:
                    raise _disk_full()
        return execute(sql, *details)


def _disk_full() -> Exception:
    if databases.POSTGRES:
        return connection.Database.errors.DiskFull("No space left on device")
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


@contextmanager
def disk_full(after: int = 0) -> Iterator[FillingDisk]:
    with connection.execute_wrapper(disk := FillingDisk(after)):
        yield disk
