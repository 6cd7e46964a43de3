"""Telling a dropped link from a logout, which to a character's hooks look alike."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from typing import Any

import evennia
from evennia.server.serversession import ServerSession

from maple_shade.world.delivery import replay
from maple_shade.world.kernel import grace, messages


@cache
def install() -> None:
    # On the handler itself, since a host's game has a class of its own.
    handler = evennia.SESSION_HANDLER
    handler.disconnect = partial(_disconnect, handler.disconnect)
    handler.disconnect_duplicate_sessions = partial(
        _displace, handler.disconnect_duplicate_sessions
    )


def _displace(
    disconnect_others: Callable[..., None], newcomer: ServerSession, *args: Any, **options: Any
) -> None:
    """A telnet link can be dead for many minutes, and a second login is often the first sign."""
    for old in evennia.SESSION_HANDLER.sessions_from_account(newcomer.account):
        if old is not newcomer and old.puppet and not messages.is_browser(old):
            replay.count_as_unread(old.puppet, since=old.cmd_last)
    with grace.dropping():
        disconnect_others(newcomer, *args, **options)


def _disconnect(
    disconnect: Callable[..., None],
    session: ServerSession,
    reason: str = "",
    sync_portal: bool = True,
) -> None:
    """The Portal needs no telling only when the news came from there."""
    with nullcontext() if sync_portal else grace.dropping():
        disconnect(session, reason=reason, sync_portal=sync_portal)
