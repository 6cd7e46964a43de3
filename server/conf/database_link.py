"""Lets the Server outlive a restart of PostgreSQL. Django reconnects only between web requests."""

from django.db import connection
from twisted.internet.task import LoopingCall


def at_server_start() -> None:
    if connection.vendor == "postgresql":
        LoopingCall(_drop_if_broken).start(1)


def _drop_if_broken() -> None:
    if connection.connection is not None and connection.connection.closed:
        connection.close()
