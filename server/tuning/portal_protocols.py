"""The Portal's protocols with Nagle's algorithm off, which otherwise holds back each reply.

The websocket needs nothing: Autobahn turns it off by itself.
"""

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from evennia.server.portal.telnet import TelnetProtocol
from twisted.protocols.amp import AMP

from maple_shade.server.tuning.parcels import Parcel, TakesParcels


class PromptTelnet(TelnetProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()


class PromptAMP(AMPServerProtocol):
    _is_server = False

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:
        if self._is_server:
            # Evennia's own takes some reads that begin in mid-message for a stray browser.
            AMP.dataReceived(self, data)  # type: ignore[no-untyped-call]
        else:
            super().dataReceived(data)

    @TakesParcels.responder
    def takes_parcels(self) -> dict[str, object]:
        self._is_server = True
        return {}

    @Parcel.responder
    def unpack(self, messages: bytes) -> dict[str, object]:
        for message in amp.loads(messages):
            self.portal_receive_server2portal(message)
        return {}
