"""The Portal's protocols with Nagle's algorithm off, which otherwise holds back each reply.

The websocket needs nothing: Autobahn turns it off by itself.
"""

from itertools import batched
from typing import Any

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from evennia.server.portal.telnet import TelnetProtocol
from twisted.internet import reactor
from twisted.protocols.amp import AMP, Command

from maple_shade.server.tuning.parcels import LineDone, Parcel, SwapsParcels

_MOST_IN_A_PARCEL = 12
"""So that the Portal can send their replies while the Server runs the next."""


class PromptTelnet(TelnetProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()


class PromptAMP(AMPServerProtocol):
    _swaps_parcels = False

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._unsent: list[bytes] = []
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:
        if self._swaps_parcels:
            # Evennia's own takes some reads that begin in mid-message for a stray browser.
            AMP.dataReceived(self, data)  # type: ignore[no-untyped-call]
        else:
            super().dataReceived(data)

    def data_to_server(self, command: type[Command], sessid: int, **message: object) -> Any:
        server = self.factory.server_connection
        if not (command is amp.MsgPortal2Server and server and server._swaps_parcels):
            return super().data_to_server(command, sessid, **message)
        if not server._unsent:
            reactor.callLater(0, server._flush)  # type: ignore[attr-defined]
        server._unsent.append(amp.dumps((sessid, message)))
        return None

    def callRemote(self, command: type[Command], **arguments: object) -> Any:
        # Nothing may overtake a message: last words come before the news of hanging up.
        self._flush()
        return super().callRemote(command, **arguments)

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        for messages in batched(unsent, _MOST_IN_A_PARCEL):
            super().callRemote(Parcel, contents=amp.dumps(messages))

    @SwapsParcels.responder
    def swap_parcels(self) -> dict[str, object]:
        self._swaps_parcels = True
        return {}

    @Parcel.responder
    def unpack(self, contents: bytes) -> dict[str, object]:
        messages, tickets = amp.loads(contents)
        for message in messages:
            self.portal_receive_server2portal(message)
        for ticket in tickets:
            self.line_done(ticket)
        return {}

    @LineDone.responder
    def _reported(self, ticket: int) -> dict[str, object]:
        self.line_done(ticket)
        return {}

    def line_done(self, ticket: int) -> None:
        """For a Portal that keeps lines until then."""
