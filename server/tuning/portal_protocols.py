"""The Portal's protocols with Nagle's algorithm off, which otherwise holds back each reply.

The websocket needs nothing: Autobahn turns it off by itself.
"""

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from evennia.server.portal.telnet import TelnetProtocol

from maple_shade.server.tuning.parcels import Parcel, TakesParcels


class PromptTelnet(TelnetProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()


class PromptAMP(AMPServerProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()

    @TakesParcels.responder
    def takes_parcels(self) -> dict[str, object]:
        return {}

    @Parcel.responder
    def unpack(self, messages: bytes) -> dict[str, object]:
        for message in amp.loads(messages):
            self.portal_receive_server2portal(message)
        return {}
