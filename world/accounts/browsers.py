"""The site's login in one browser, which its web client shares.

A websocket that was opened by one of the site's own pages has that browser's session key as its
`csessid`.
"""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from evennia.accounts.models import AccountDB
from evennia.server.serversession import ServerSession

WEBSOCKET = "websocket"


def key_of(session: ServerSession) -> str | None:
    return session.csessid if session.protocol_key == WEBSOCKET else None


def signed_in(key: str | None) -> AccountDB | None:
    """Whom the site would take this browser for."""
    request = HttpRequest()
    request.session = _store(key)
    visitor = auth.get_user(request)
    return visitor if visitor.is_authenticated else None


def sign_in(key: str | None, account: AccountDB) -> None:
    """As Django's `login`, but under the same key: a socket cannot set a new cookie."""
    store = _store(key)
    if key and store.exists(key) and signed_in(key) != account:
        store.clear()
        store[auth.SESSION_KEY] = str(account.pk)
        store[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        store[auth.HASH_SESSION_KEY] = account.get_session_auth_hash()
        store.save()


def sign_out(key: str | None) -> None:
    _store(key).delete()


def _store(key: str | None) -> SessionBase:
    store: SessionBase = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return store
