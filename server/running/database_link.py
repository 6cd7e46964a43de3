"""The game's connections to its database, made to fail quickly: one thread serves every player."""

import threading
from contextlib import suppress
from functools import partial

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
        link._start_transaction_under_autocommit = partial(_begin, link)  # type: ignore[attr-defined]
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


def _begin(link: BaseDatabaseWrapper) -> None:
    """A transaction that cannot have the write lock can still read, and so carry talk."""
    try:
        with link.wrap_database_errors:
            link.connection.execute("BEGIN IMMEDIATE")
    except OperationalError:
        with link.wrap_database_errors:
            link.connection.execute("BEGIN")


def _follow_outage(**_: object) -> None:
    _set_patience(connections[DEFAULT_DB_ALIAS])
    # Evennia's upkeep, which also drops idle connections, stops for good at its first error.
    upkeep = evennia.EVENNIA_SERVER_SERVICE.maintenance_task
    if upkeep and not (outage.current or upkeep.running):
        upkeep.start(_MAINTENANCE_SECONDS, now=False)
