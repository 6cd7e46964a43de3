"""Remembers each player's merged commands for as long as nothing could have changed them.

Evennia caches the final merge. But for every line it first checks the call lock of each thing in
the room, and makes three more merges of every command, to pass to hooks that seldom exist.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from evennia.accounts.accounts import DefaultAccount
from evennia.commands import cmdhandler
from evennia.objects.objects import DefaultExit, DefaultObject
from evennia.server.serversession import ServerSession

_stock = cmdhandler.get_and_merge_cmdsets
_OPEN = {"call:true()", "call:all()"}
_SHUT = {"", "call:false()", "call:none()"}
_HOOKS = ("at_cmdset_get", "get_cmdsets")
_WITH_STOCK_HOOKS = (ServerSession, DefaultAccount, DefaultObject, DefaultExit)


def start_plugin_services(server: object) -> None:
    # No setting names this function, so it is replaced where the command handler looks it up.
    cmdhandler.get_and_merge_cmdsets = merged


def merged(caller: Any, providers: Sequence[Any], *args: Any, **options: Any) -> Any:
    """The command handler takes either a merged set or a Deferred of one."""
    session = providers[0]
    if not isinstance(session, ServerSession) or (sources := _sources(providers)) is None:
        return _stock(caller, providers, *args, **options)
    made_from, cmdset = getattr(session, "maple_merged", (None, None))
    if made_from == sources:
        return cmdset

    def remember(cmdset: Any) -> Any:
        # Read again, because an exit makes its command when it is first asked.
        session.maple_merged = _sources(providers), cmdset
        return cmdset

    return _stock(caller, providers, *args, **options).addCallback(remember)


def _sources(providers: Sequence[Any]) -> list[object] | None:
    """All that the merge depends on, or None if some hook or lock has a say in it."""
    body = providers[-1]
    room = body.location if isinstance(body, DefaultObject) else None
    givers = list(providers)
    for thing in (*room.contents_get(), *body.contents_get(), room) if room else ():
        lock = thing.locks.get("call").replace(" ", "")
        if lock in _OPEN:
            givers.append(thing)
        elif lock not in _SHUT:
            return None
    if not all(_has_stock_hooks(giver.__class__) for giver in givers):
        return None
    # A set keeps one fingerprint object until it is changed, so comparing them is quick.
    return [[cmdset.fingerprint for cmdset in giver.cmdset.cmdset_stack] for giver in givers]


@cache
def _has_stock_hooks(kind: Any) -> bool:
    return all(
        any(getattr(kind, hook) is getattr(stock, hook) for stock in _WITH_STOCK_HOOKS)
        for hook in _HOOKS
    )
