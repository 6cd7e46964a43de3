"""No password is hashed on the game's own thread."""

import itertools
from types import SimpleNamespace

import evennia
import pytest
from django.contrib.auth import hashers
from django.core.cache import caches
from evennia.accounts.accounts import LOGIN_THROTTLE
from evennia.accounts.models import AccountDB
from evennia.server import sessionhandler
from twisted.internet.defer import Deferred

from harness.door import Caller
from harness.faults import disk_full
from harness.table import PASSWORD
from maple_shade.commands import dialogue, pacing
from maple_shade.server.conf import tuning
from maple_shade.server.tuning import hashing
from maple_shade.world.accounts import bans
from maple_shade.world.kernel import outage, schedule


def test_the_hash_is_djangos_own():
    ours, stock = hashing.AheadHasher(), hashers.PBKDF2PasswordHasher()
    assert (ours.iterations, ours.salt_entropy) == (stock.iterations, stock.salt_entropy)
    assert ours.encode(PASSWORD, "salt", 10) == stock.encode(PASSWORD, "salt", 10)


@pytest.fixture
def thread(table, settings, monkeypatch):
    """It works only when told to. A digest that is made outside it fails the test."""
    settings.PASSWORD_HASHERS = tuning.PASSWORD_HASHERS
    monkeypatch.setattr(hashing.AheadHasher, "iterations", 10)
    table.ann.log_out()
    assert table.admin
    jobs, digests, pbkdf2 = [], [], hashers.pbkdf2

    def queue(work):
        jobs.append((Deferred(), work))
        return jobs[-1][0]

    def finish(meanwhile=lambda: None):
        """Every job, and those that they lead to."""
        assert jobs
        while jobs:
            waiting, work = jobs.pop()
            assert not digests
            result = work()
            meanwhile()
            digests.clear()
            waiting.callback(result)
            table.settle()
        assert not digests

    monkeypatch.setattr(dialogue, "_in_thread", queue)
    monkeypatch.setattr(hashers, "pbkdf2", lambda *a, **k: digests.append(1) or pbkdf2(*a, **k))
    monkeypatch.setattr(sessionhandler, "delay", lambda *_: None)
    yield SimpleNamespace(finish=finish, jobs=jobs)
    caches["throttle"].clear()


@pytest.fixture
def door(table, thread):
    return Caller(table)


def test_lines_sent_during_a_login_wait_for_it(table, thread, door):
    assert not door.type(f"connect ann {PASSWORD}", "think first", "think second")
    thread.finish()
    assert door.session.puppet is table.ann.body
    assert door.heard().endswith("first second")


def test_lines_sent_after_the_form_wait_for_the_account_and_the_login(thread, door):
    door.call("create_account", name="Dee", password=PASSWORD)
    door.type("think first")
    thread.finish()
    assert door.session.logged_in
    assert door.heard().endswith("first")


def test_only_so_many_lines_wait(thread, door, monkeypatch):
    monkeypatch.setattr(pacing, "MOST_HELD", 2)
    assert "dropped" in door.type(f"connect Ann {PASSWORD}", "think 1", "think 2", "think 3")
    thread.finish()
    assert door.heard().endswith("1 2")


def test_lines_that_waited_give_others_a_turn_and_keep_their_order(table, door, monkeypatch):
    release = pacing.hold_sessions([door.session])
    door.type("encoding latin-1", "encoding ascii")
    clock = itertools.count(step=schedule.SLICE_SECONDS * 0.6)
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    release()
    assert door.session.protocol_flags["MAPLE_ENCODING"] == "iso8859-1"
    assert "from ascii to utf-8" in door.type("encoding utf-8")


def test_a_guest_costs_no_hash(table, thread, door, settings):
    settings.GUEST_ENABLED, settings.GUEST_HOME = True, table.room.dbref
    assert "You become Guest1" in door.type("connect guest")
    assert not door.session.account.has_usable_password()


def test_an_account_that_the_disk_has_no_room_for_is_not_half_made(
    table, thread, door, monkeypatch
):
    monkeypatch.setattr(outage, "current", None)
    door.type(f"create Dee {PASSWORD}", "y")
    with table.expecting_errors(), disk_full(after=12):
        thread.finish()
    assert "You will be told when it can save again" in door.heard()
    assert "created" not in door.heard()
    outage.end()
    door.type(f"create Dee {PASSWORD}", "y", f"connect Dee {PASSWORD}")
    thread.finish()
    assert "You become Dee" in door.heard()


def test_logging_in_out_of_band(table, thread, door):
    door.call("login", name="Ann", password=PASSWORD)
    thread.finish()
    assert door.session.puppet is table.ann.body


@pytest.mark.parametrize("name", ["Ann", "Nobody"])
def test_a_wrong_password_is_refused(thread, door, name):
    door.type(f"connect {name} wrong-password")
    thread.finish()
    assert "incorrect" in door.heard()
    assert not door.session.logged_in


def test_a_password_that_was_reset_is_refused(table, thread, door):
    table.admin.type("+password/reset Ann")
    door.type(f"connect Ann {PASSWORD}")
    thread.finish()
    assert "incorrect" in door.heard()


def test_an_older_hash_is_brought_up_to_date(table, thread, door, monkeypatch):
    monkeypatch.setattr(hashing.AheadHasher, "iterations", 20)
    door.type(f"connect Ann {PASSWORD}")
    thread.finish()
    assert door.session.logged_in
    assert "$20$" in table.ann.account.password


def test_a_password_changed_meanwhile_no_longer_works(thread, door):
    door.type(f"connect Ann {PASSWORD}")
    ann = AccountDB.objects.filter(username="Ann")
    thread.finish(lambda: ann.update(password=hashers.make_password("another")))
    assert not door.session.logged_in


def test_someone_who_is_banned_meanwhile_is_not_logged_in(thread, door):
    door.type(f"connect Ann {PASSWORD}")
    thread.finish(lambda: bans.add(bans.on("Ann", "")))
    assert "banned" in door.heard()


def test_someone_who_hangs_up_meanwhile_is_not_logged_in(thread, door):
    door.type(f"connect Ann {PASSWORD}")
    evennia.SESSION_HANDLER.portal_disconnect(door.session)
    thread.finish()
    assert not door.session.logged_in


def test_a_throttled_address_costs_no_hash(thread, door, monkeypatch):
    monkeypatch.setattr(LOGIN_THROTTLE, "check", lambda address: True)
    assert "Too many" in door.type(f"connect Ann {PASSWORD}")
    assert not thread.jobs


def test_each_new_account_has_its_own_salt(thread, door):
    for name in ("Dee", "Eve"):
        door.type(f"create {name} {PASSWORD}", "y")
        thread.finish()
        assert "was created" in door.heard()
    dee, eve = (AccountDB.objects.get(username=name) for name in ("Dee", "Eve"))
    assert dee.password != eve.password
    assert hashers.PBKDF2PasswordHasher().verify(PASSWORD, dee.password)


@pytest.mark.parametrize("command", [f"password {PASSWORD}", "userpassword me"])
def test_changing_a_password(table, thread, command):
    assert not table.admin.type(f"{command}=salt-and-rowan")
    thread.finish()
    assert table.admin.account.check_password("salt-and-rowan")
