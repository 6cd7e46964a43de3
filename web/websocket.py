"""The Portal's end of the web client's socket."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie
from evennia.server.portal.webclient import WebSocketClient

from maple_shade.web.addresses import visitor_address

GAME_STOPPING = 4012
"""A close code. The standard's own for a restart is 1012, which Autobahn refuses to send."""


class PatientWebSocket(WebSocketClient):
    # Or a close that the game did not begin would be answered with the code of a quit.
    echoCloseCodeReason = True
    # Autobahn's 1 is rounded down to as little as nothing. It then resets the connection, so
    # that the browser takes a quit for a lost link, and logs in again.
    closeHandshakeTimeout = 10
    # A browser answers these itself, even for a tab whose scripts it has slowed.
    autoPingInterval = 5
    autoPingTimeout = 10

    def init_session(self, protocol_key: str, address: str, sessionhandler: object) -> None:
        headers = self.http_headers
        address = visitor_address(self.transport.getPeer().host, headers.get("x-forwarded-for", ""))
        super().init_session(protocol_key, address, sessionhandler)
        # A browser sends the cookie whichever site's page opens the socket.
        if is_our_page(headers.get("origin", ""), headers.get("host", "")):
            cookies = parse_cookie(headers.get("cookie", ""))
            self.csessid = cookies.get(settings.SESSION_COOKIE_NAME)

    def data_in(self, **message: Any) -> None:
        # Answered here, since the link is sound even while the Server is reloading.
        if "maple_ping" in message:
            self.send_default("maple_pong")
        else:
            super().data_in(**message)

    def sendClose(self, code: int | None = None, reason: str | None = None) -> None:
        """Evennia closes alike for a quit and a shutdown, but a browser comes back from one."""
        stopping = hasattr(self.factory.sessionhandler, "_disconnect_all")
        super().sendClose(GAME_STOPPING if stopping else code, reason)

    def onClose(self, wasClean: bool, code: int | None = None, reason: str | None = None) -> None:
        """Evennia's would leave a connection that was cut logged in, as if it still heard."""
        # One that never finished its handshake has no id.
        if getattr(self, "sessid", None):
            self.disconnect(reason)

    def get_client_session(self) -> None:
        """Evennia's would take a key from the address, and trust it. The Server decides instead."""


def is_our_page(origin: str, socket_host: str) -> bool:
    """The site has the socket's host name, and its own port or the proxy's."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        page, socket = urlsplit(origin), urlsplit(f"//{socket_host}")
        ports = {None, socket.port, *(outer for outer, _ in settings.WEBSERVER_PORTS)}
        return bool(page.hostname) and page.hostname == socket.hostname and page.port in ports
    except ValueError:
        return False
