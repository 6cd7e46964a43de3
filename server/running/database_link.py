"""The game's connections to its database, made to fail quickly: one thread serves every player."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import evennia
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from maple_shade.server.connections import guarded_sessions
from maple_shade.world.kernel import outage

# How long to wait for a lock. A page of the site keeps only its own reader waiting.
_GAME_MILLISECONDS = 400
_SITE_MILLISECONDS = 2000
_OUTAGE_MILLISECONDS = 1
_MAINTENANCE_SECONDS = 60


def at_server_start() -> None:
    guarded_sessions.install()
    link = connections[DEFAULT_DB_ALIAS]
    _set_patience(link)
    connection_created.connect(_set_patience)
    if link.vendor == "sqlite":
        link.execute_wrappers.append(_read_if_locked)
    outage.changed.connect(_follow_outage)


def _set_patience(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.connection is None:
        return
    if outage.current:
        wait = _OUTAGE_MILLISECONDS
    elif threading.current_thread() is threading.main_thread():
        wait = _GAME_MILLISECONDS
    else:
        wait = _SITE_MILLISECONDS
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute(f"{setting} = {wait}")


def _read_if_locked(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
    """A transaction that cannot have the write lock can still read, and so carry talk."""
    try:
        return execute(sql, *details)
    except OperationalError:
        if sql != "BEGIN IMMEDIATE":
            raise
        return execute("BEGIN", *details)


def _follow_outage(**_: object) -> None:
    _set_patience(connections[DEFAULT_DB_ALIAS])
    # Evennia's upkeep, which also drops idle connections, stops for good at its first error.
    upkeep = evennia.EVENNIA_SERVER_SERVICE.maintenance_task
    if upkeep and not (outage.current or upkeep.running):
        upkeep.start(_MAINTENANCE_SECONDS, now=False)
