"""The Server tells the Portal which lines it has run, so that the rest can wait out a reload."""

from collections.abc import Callable

import evennia
from evennia.server.serversession import ServerSession
from twisted.protocols.amp import Command

from maple_shade.commands import pacing
from maple_shade.server.tuning.parcels import LineDone

_stopping = False


class Stopping(Command):
    """No line that is not yet done will be run by this Server."""


def in_turn(session: ServerSession, run: Callable[[], object], ticket: object) -> None:
    """As pacing.in_turn. A line with no ticket is one that the Portal has not kept."""
    if not isinstance(ticket, int):
        pacing.in_turn(session, run)
        return

    def report() -> None:
        evennia.EVENNIA_SERVER_SERVICE.amp_protocol.callRemote(LineDone, ticket=ticket)

    def run_and_report() -> None:
        if not _stopping:
            try:
                run()
            finally:
                report()

    if not (_stopping or pacing.in_turn(session, run_and_report)):
        report()


def at_server_stop() -> None:
    global _stopping
    _stopping = True
    if link := evennia.EVENNIA_SERVER_SERVICE.amp_protocol:
        # The Portal outlives a reload, and so may be too old to understand.
        link.callRemote(Stopping).addErrback(lambda refusal: None)
