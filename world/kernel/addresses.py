"""Where the game's site is, for a link in a line of text."""

from urllib.parse import urlsplit

from django.conf import settings
from django.urls import NoReverseMatch, reverse


def site_address() -> str:
    socket = urlsplit(settings.WEBSOCKET_CLIENT_URL or "")
    if socket.scheme == "wss":
        return f"https://{socket.hostname}"
    host = socket.hostname or getattr(settings, "SERVER_HOSTNAME", "localhost")
    return f"http://{host}:{settings.WEBSERVER_PORTS[0][0]}"


def page_address(name: str) -> str | None:
    """None in a host's game whose site is its own."""
    try:
        return site_address() + reverse(name)
    except NoReverseMatch:
        return None
