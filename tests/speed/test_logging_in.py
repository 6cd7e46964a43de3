"""Passwords are hashed in a thread, and judged just as Evennia would judge them."""

from types import SimpleNamespace

import evennia
import pytest
from django.contrib.auth import hashers
from evennia.accounts.accounts import LOGIN_THROTTLE
from evennia.accounts.models import AccountDB
from evennia.commands import cmdhandler
from evennia.server.serversession import ServerSession
from twisted.internet.defer import Deferred

from harness.table import PASSWORD
from maple_shade.server.conf import hashing, tuning

ADDRESS = "127.0.0.1"


def test_the_hash_is_djangos_own():
    ours, stock = hashing.AheadHasher(), hashers.PBKDF2PasswordHasher()
    assert (ours.iterations, ours.salt_entropy) == (stock.iterations, stock.salt_entropy)
    assert ours.encode(PASSWORD, "salt", 10) == stock.encode(PASSWORD, "salt", 10)


@pytest.fixture
def door(table, settings, monkeypatch):
    """A connection at the login screen. Its thread works only when `finish` is called."""
    settings.PASSWORD_HASHERS = tuning.PASSWORD_HASHERS
    monkeypatch.setattr(hashing.AheadHasher, "iterations", 10)
    table.ann.log_out()
    jobs, digests, pbkdf2 = [], [], hashers.pbkdf2

    def in_thread(work, *args):
        jobs.append((Deferred(), lambda: work(*args)))
        return jobs[-1][0]

    def finish():
        """Returns how many digests were made outside the thread."""
        waiting, work = jobs.pop()
        assert not digests
        encoded = work()
        digests.clear()
        waiting.callback(encoded)
        return len(digests)

    monkeypatch.setattr(hashing, "deferToThread", in_thread)
    monkeypatch.setattr(hashers, "pbkdf2", lambda *a, **k: digests.append(1) or pbkdf2(*a, **k))
    monkeypatch.setattr(
        cmdhandler,
        "deferLater",
        lambda _, __, run, *a, **k: table.waiting.append(lambda: run(*a, **k)),
    )
    session = ServerSession()
    session.init_session("telnet", ADDRESS, evennia.SESSION_HANDLER)
    session.sessid, session.unread = 10**6, []
    evennia.SESSION_HANDLER[session.sessid] = session
    session.at_sync()

    def send(*lines):
        for line in lines:
            session.data_in(text=[[line], {}])
            table.settle()

    yield SimpleNamespace(session=session, send=send, finish=finish, jobs=jobs)
    LOGIN_THROTTLE.remove(ADDRESS)


def test_lines_sent_during_a_login_wait_for_it(table, door):
    door.send(f"connect ann {PASSWORD}", "think first", "think second")
    assert not door.session.logged_in
    assert not door.session.unread
    assert door.finish() == 0
    assert door.session.puppet is table.ann.body
    assert door.session.unread[-2:] == ["first|n", "second|n"]


def test_a_wrong_password_is_refused(door):
    door.send("connect Ann wrong-password")
    assert door.finish() == 0
    assert "incorrect" in door.session.unread[-1]
    assert not door.session.logged_in


def test_a_password_changed_meanwhile_no_longer_works(table, door):
    door.send(f"connect Ann {PASSWORD}")
    other = hashing.AheadHasher().encode("another", "salt" * 6)
    waiting, work = door.jobs.pop()
    table.ann.account.password = other
    table.ann.account.save()
    waiting.callback(work())
    assert not door.session.logged_in


def test_someone_who_hangs_up_meanwhile_is_not_logged_in(door):
    door.send(f"connect Ann {PASSWORD}")
    evennia.SESSION_HANDLER.portal_disconnect(door.session)
    door.finish()
    assert not door.session.logged_in


def test_a_throttled_address_costs_no_hash(door, monkeypatch):
    monkeypatch.setattr(LOGIN_THROTTLE, "check", lambda address: True)
    door.send(f"connect Ann {PASSWORD}")
    assert "Too many" in door.session.unread[-1]
    assert not door.jobs


@pytest.mark.parametrize("line", ["connect", "connect Ann", "connect Nobody x", "create Dee"])
def test_a_line_that_needs_no_hash_is_answered_at_once(door, line):
    door.send(line)
    assert door.session.unread
    assert not door.jobs


def test_each_new_account_has_its_own_salt(door):
    for name in ("Dee", "Eve"):
        door.send(f"create {name} {PASSWORD}", "y")
        assert door.finish() == 0
        assert "was created" in door.session.unread[-1]
    dee, eve = (AccountDB.objects.get(username=name) for name in ("Dee", "Eve"))
    assert dee.password != eve.password
    assert hashers.PBKDF2PasswordHasher().verify(PASSWORD, dee.password)


def test_another_hasher_is_left_to_evennia(table, door, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    table.ann.account.set_password(PASSWORD)
    table.ann.account.save()
    door.send(f"connect Ann {PASSWORD}")
    assert door.session.logged_in
