"""The Portal's protocols with Nagle's algorithm off, which otherwise holds back each reply.

The websocket needs nothing: Autobahn turns it off by itself.
"""

from evennia.server.portal.amp_server import AMPServerProtocol
from evennia.server.portal.telnet import TelnetProtocol


class PromptTelnet(TelnetProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()


class PromptAMP(AMPServerProtocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()
