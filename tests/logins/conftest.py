from functools import partial

import pytest
from django.core.cache import caches
from django.test import Client
from evennia.server import sessionhandler

from harness.door import Caller


@pytest.fixture
def dial(table, monkeypatch):
    """`dial()` is a new connection at the login screen."""
    monkeypatch.setattr(sessionhandler, "delay", lambda *_: None)
    yield partial(Caller, table)
    caches["throttle"].clear()


@pytest.fixture
def browser_of():
    """`browser_of(player)` is a browser that is signed in to the site."""

    def signed_in(player, **headers):
        client = Client(headers=headers)
        client.force_login(player.account)
        assert client.get("/sheet/").status_code == 200
        return client

    return signed_in


@pytest.fixture
def dev(table):
    return table.player("Dev", "Developer")
