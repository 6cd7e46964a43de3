"""Making what a connection does all or nothing: a line, an answer, a login, a logout."""

from collections.abc import Callable, Generator
from functools import cache, partial
from typing import Any

import evennia
from evennia.commands import cmdhandler
from evennia.commands.command import Command
from evennia.server.portal import amp
from evennia.server.serversession import ServerSession
from evennia.utils import logger

from maple_shade.rules.refusal import OUR_FAULT
from maple_shade.server.connections import drops
from maple_shade.world.kernel import evennia_memory, outage, storing
from maple_shade.world.kernel.storage_faults import StorageFault

_resume = cmdhandler._progressive_cmd_run


def run(session: ServerSession, work: Callable[[], object]) -> None:
    """Do all that the connection asked for, or else none of it, and tell it why."""

    def restorably() -> None:
        storing.if_taken_back(evennia_memory.restorer(session))
        work()

    storing.attempt(restorably, lambda: [session])


def run_line(session: ServerSession, work: Callable[[], object]) -> None:
    """As run. Evennia answers a command's own errors, but the commit can fail after those."""
    try:
        run(session, work)
    except Exception:
        logger.log_trace(f"Storing a line of {session}")
        session.msg(OUR_FAULT)


@cache
def install() -> None:
    # First, so that a logout which an outage puts off is still known for what it was.
    drops.install()
    # On the handler itself, so that what a subclass adds to these is inside them too.
    handler = evennia.SESSION_HANDLER
    handler.login = partial(_log_in, handler.login)
    handler.portal_connect = partial(_arrive, handler.portal_connect)
    handler.disconnect = partial(_leave, handler.disconnect)
    # No setting names the function that carries a command on after it has asked a question.
    cmdhandler._progressive_cmd_run = _carry_on


def _carry_on(command: Command, steps: Generator[Any, Any], response: str | None = None) -> None:
    work = partial(_resume, command, steps, response)
    if command.session and command.session.sessid in evennia.SESSION_HANDLER:
        run(command.session, work)
    else:
        storing.attempt(work, list)


def _log_in(login: Callable[..., None], session: ServerSession, *args: Any, **options: Any) -> None:
    run(session, partial(login, session, *args, **options))


def _arrive(connect: Callable[[dict[str, Any]], None], details: dict[str, Any]) -> None:
    """A browser that is signed in to the site is logged in as it connects."""
    # Evennia loads the input functions, and so this module, partway through that one.
    from evennia.server.sessionhandler import ServerSessionHandler

    handler, sessid = evennia.SESSION_HANDLER, details["sessid"]
    try:
        with storing.all_or_nothing():
            storing.if_taken_back(lambda: handler.pop(sessid, None))
            connect(details)
    except StorageFault as fault:
        # A stranger needs no database, and a browser that was hung up on would only redial.
        stranger = {"logged_in": False, "uid": None}
        ServerSessionHandler.portal_connect(handler, details | stranger)
        handler.session_portal_partial_sync({sessid: stranger})
        if details.get("csessid") or details.get("logged_in"):
            outage.explain([handler[sessid]], fault)


def _leave(
    disconnect: Callable[..., None],
    session: ServerSession,
    reason: str = "",
    sync_portal: bool = True,
) -> None:
    """Nobody is kept on the line by a fault. Their character leaves once that can be stored."""

    def log_out() -> None:
        if connected := evennia.SESSION_HANDLER.get(session.sessid):
            with storing.all_or_nothing():
                storing.if_taken_back(evennia_memory.restorer(connected))
                disconnect(connected, reason=reason, sync_portal=sync_portal)

    def hang_up_if_faulty() -> None:
        if not outage.met.trouble:
            return
        if storing.is_open():
            # The fault takes back the enclosing work too, and with it anything sent now.
            storing.if_taken_back(hang_up_if_faulty)
            return
        outage.owed.append(log_out)
        if sync_portal:
            link = evennia.EVENNIA_SERVER_SERVICE.amp_protocol
            link.send_AdminServer2Portal(session, operation=amp.SDISCONN, reason=reason)

    if storing.is_open():
        # After other changes, such as a second login, it stands or falls with them.
        if not storing.has_altered_evennia():
            storing.if_taken_back(hang_up_if_faulty)
        log_out()
        return
    try:
        log_out()
    except StorageFault:
        hang_up_if_faulty()
