"""Telling the Portal whom each connection plays, so that a new Server can carry on after a crash.

Evennia tells it only as a reload begins.
"""

from typing import Any

import evennia
from evennia.server import signals


def at_server_start() -> None:
    signals.SIGNAL_OBJECT_POST_PUPPET.connect(_began)
    signals.SIGNAL_OBJECT_POST_UNPUPPET.connect(_ended)


def _began(sender: Any, session: Any, **_: Any) -> None:
    _tell(session, sender.id)


def _ended(session: Any, **_: Any) -> None:
    _tell(session, None)


def _tell(session: Any, body_id: int | None) -> None:
    evennia.SESSION_HANDLER.session_portal_partial_sync({session.sessid: {"puid": body_id}})
