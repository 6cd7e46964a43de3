"""The Portal's end of the web client's socket."""

from evennia.server.portal.webclient import WebSocketClient


class PatientWebSocket(WebSocketClient):
    # Autobahn's 1 is rounded down to as little as nothing. It then resets the connection, so
    # that the browser takes a quit for a lost link, and logs in again.
    closeHandshakeTimeout = 10
