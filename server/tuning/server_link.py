"""The Server's end of its link to the Portal: prompt, in parcels, and never ahead of the disk."""

import os
from functools import partial
from typing import Any

import evennia
from evennia.server.portal import amp
from evennia.utils import logger
from twisted.internet import reactor
from twisted.protocols.amp import AMP, Command, CommandLocator

from maple_shade.server.tuning.parcels import LineDone, Parcel, SwapsParcels
from maple_shade.world.kernel import durability

_BYTES_A_TURN = 1536
"""About a dozen lines, so that the Portal sends their replies while the next are run."""


class _Inbox(CommandLocator):
    """Answers to parcels, and leaves every other command to the link."""

    def __init__(self, link: Any) -> None:
        self._link, self._others = link, link.locateResponder

    def locateResponder(self, name: bytes) -> Any:
        own = super().locateResponder(name)  # type: ignore[no-untyped-call]
        return own or self._others(name)

    @Parcel.responder
    def unpack(self, contents: bytes) -> dict[str, object]:
        for message in amp.loads(contents):
            try:
                self._link.server_receive_msgportal2server(message)
            except Exception:
                logger.log_trace()
        return {}


class Outbox:
    """Stands in for the link, and sends what one turn of the reactor has to say as one parcel."""

    def __init__(self, link: Any) -> None:
        self._link = link
        self._messages: list[bytes] = []
        self._tickets: list[int] = []

    def send_MsgServer2Portal(self, session: Any, **message: object) -> None:
        packed = amp.dumps((session.sessid, message))
        durability.when_safe(partial(self._add, self._messages, packed))

    def callRemote(self, command: type[Command], **arguments: object) -> Any:
        if command is not LineDone:
            return self._caught_up().callRemote(command, **arguments)
        durability.when_safe(partial(self._add, self._tickets, arguments["ticket"]))
        return None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._caught_up(), name)

    def _caught_up(self) -> Any:
        # Nothing may overtake a message: a farewell comes before the order to disconnect.
        durability.settle()
        self._flush()
        return self._link

    def _add(self, ready: list[Any], item: object) -> None:
        if not (self._messages or self._tickets):
            reactor.callLater(0, self._flush)  # type: ignore[attr-defined]
        ready.append(item)

    def _flush(self) -> None:
        if self._messages or self._tickets:
            contents = amp.dumps((self._messages, self._tickets))
            self._messages.clear()
            self._tickets.clear()
            self._link.callRemote(Parcel, contents=contents)


def at_server_start() -> None:
    # Evennia ignores AMP_CLIENT_PROTOCOL_CLASS, so a subclass cannot do this.
    service = evennia.EVENNIA_SERVER_SERVICE
    if not (link := service.amp_protocol) or isinstance(link, Outbox):
        return
    link.transport.setTcpNoDelay(True)
    link.transport.bufferSize = _BYTES_A_TURN
    # Evennia's own takes a read that begins in mid-message for a stray browser, and hangs up.
    link.dataReceived = partial(AMP.dataReceived, link)
    link.locateResponder = _Inbox(link).locateResponder

    def use_parcels(_: object) -> None:
        if service.amp_protocol is link:
            service.amp_protocol = Outbox(link)
            link.connectionLost = partial(_lost, link.connectionLost)
            durability.share()

    # The Portal outlives a reload, so the settings do not say what it understands.
    link.callRemote(SwapsParcels).addCallbacks(use_parcels, lambda refusal: None)


def at_server_stop() -> None:
    durability.stop_sharing()
    if durability.is_holding():
        # After a clean stop the Portal would take those lines for unrun, and send them again.
        logger.log_err("The disk has not confirmed the last commands. Stopping as in a crash.")
        os._exit(1)


def _lost(connection_lost: Any, reason: object) -> None:
    # The link that Evennia makes next has no outbox to hold its replies.
    durability.stop_sharing()
    connection_lost(reason)
