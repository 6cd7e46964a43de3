"""Telling a dropped link from a logout, which to a character's hooks look alike."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial

import evennia
from evennia.server.serversession import ServerSession

from maple_shade.world.kernel import grace


@cache
def install() -> None:
    # On the handler itself, since a host's game has a class of its own.
    handler = evennia.SESSION_HANDLER
    handler.disconnect = partial(_disconnect, handler.disconnect)
    handler.disconnect_duplicate_sessions = grace.dropping()(handler.disconnect_duplicate_sessions)


def _disconnect(
    disconnect: Callable[..., None],
    session: ServerSession,
    reason: str = "",
    sync_portal: bool = True,
) -> None:
    """The Portal needs no telling only when the news came from there."""
    with nullcontext() if sync_portal else grace.dropping():
        disconnect(session, reason=reason, sync_portal=sync_portal)
