"""How much the Portal takes from a client. Evennia's would buffer and parse any amount."""

import time
from typing import Any

from django.conf import settings
from twisted.web.server import Request, Site

from maple_shade.server.connections.reading_aloud import ReadsAloud
from maple_shade.server.connections.telnet_data import DataTelnet
from maple_shade.server.connections.windows import FollowsWindow
from maple_shade.server.tuning.portal_protocols import PromptTelnet
from maple_shade.web.websocket import PatientWebSocket
from maple_shade.wording.player_text import LONGEST_LINE

LONGEST_SUBNEGOTIATION = 4096
LONGEST_SOCKET_MESSAGE = 16 * LONGEST_LINE
"""In bytes: JSON can take twelve for one character."""
LONGEST_REQUEST = 1_000_000
_LONGEST_TELNET_LINE = 4 * LONGEST_LINE + 100


def _is_flooding(connection: Any) -> bool:
    """Evennia warns of each line past its rate, and a flood is thousands of them."""
    far_past = getattr(connection, "command_counter", 0) > 2 * settings.MAX_COMMAND_RATE
    return bool(far_past and time.time() - connection.command_counter_reset <= 1)


class LimitedTelnet(FollowsWindow, ReadsAloud, DataTelnet, PromptTelnet):
    line_buffer: bytes
    _overlong = False

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if len(self.line_buffer) > _LONGEST_TELNET_LINE:
            self.line_buffer, self._overlong = b"", True
        # Twisted keeps a subnegotiation here until its end comes.
        del getattr(self, "commands", [])[LONGEST_SUBNEGOTIATION + 1 :]

    def negotiate(self, data: list[bytes]) -> None:
        if 0 < len(data) <= LONGEST_SUBNEGOTIATION:
            super().negotiate(data)

    def data_in(self, **message: Any) -> None:
        text = message.get("text")
        if isinstance(text, bytes) and (self._overlong or len(text) > _LONGEST_TELNET_LINE):
            self._overlong = False
            self.sendLine(f"A line can be at most {LONGEST_LINE:,} characters.")
        elif not _is_flooding(self):
            super().data_in(**message)


class LimitedWebSocket(ReadsAloud, PatientWebSocket):
    maxMessagePayloadSize = maxFramePayloadSize = LONGEST_SOCKET_MESSAGE

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        try:
            if not _is_flooding(self):
                super().onMessage(payload, isBinary)
        except (RecursionError, TypeError, ValueError, LookupError):
            self.sendClose(self.CLOSE_STATUS_CODE_NORMAL, "That message could not be read.")


class _LimitedRequest(Request):
    channel: Any
    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= LONGEST_REQUEST:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]
        elif not self.channel.transport.disconnecting:
            self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\n\r\n")
            self.channel.loseConnection()

    def process(self) -> None:
        if self._received <= LONGEST_REQUEST:
            super().process()  # type: ignore[no-untyped-call]


def start_plugin_services(portal: Any) -> None:
    for service in portal.services:
        for factory in getattr(service, "args", ()):
            if isinstance(factory, Site):
                factory.requestFactory = _LimitedRequest
