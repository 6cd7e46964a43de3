"""Replies wait for the disk, and commits that come together share the wait."""

import os
import sqlite3
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db.utils import ConnectionHandler

from maple_shade.server.conf.database_settings import database, sqlite_file
from maple_shade.world.kernel import durability, outage
from maple_shade.world.kernel.storage_faults import Trouble


class Disk:
    """A real database, whose syncing thread and reactor take a step only when told."""

    def __init__(self, link):
        self.link, self.thread, self.reactor = link, deque(), deque()
        self.told, self.syncs, self.failure = [], [], None

    def command(self, name):
        with self.link.cursor() as cursor:
            cursor.execute("INSERT INTO done VALUES (%s)", [name])
        self.tell(name)

    def tell(self, name):
        durability.when_safe(partial(self.told.append, name))

    def fsync(self, descriptor):
        if self.failure:
            raise self.failure
        with closing(sqlite3.connect(self.link.settings_dict["NAME"])) as reader:
            self.syncs.append([name for (name,) in reader.execute("SELECT * FROM done")])
        self.synced_file = os.fstat(descriptor).st_ino

    @property
    def log(self):
        return Path(f"{Path(self.link.settings_dict['NAME']).resolve()}-wal")

    def sync(self):
        self.thread.popleft()()

    def turn(self):
        self.reactor.popleft()()

    def waits_at_each_commit(self):
        return self.link.connection.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.fixture
def disk(tmp_path, monkeypatch, django_db_blocker):
    (tmp_path / "server").mkdir()
    # A host may keep it on another disk, and SQLite then keeps its log there too.
    sqlite_file(tmp_path).symlink_to(tmp_path / "elsewhere")
    connections = ConnectionHandler({"default": database(tmp_path)})
    disk = Disk(connections["default"])

    def later(queue):
        return lambda work, *given: queue.append(partial(work, *given))

    reactor = SimpleNamespace(
        callFromThread=later(disk.reactor), callLater=lambda _, work: disk.reactor.append(work)
    )
    monkeypatch.setattr(durability, "connections", connections)
    monkeypatch.setattr(durability, "reactor", reactor)
    monkeypatch.setattr(durability, "_syncer", SimpleNamespace(submit=later(disk.thread)))
    monkeypatch.setattr(os, "fsync", disk.fsync)
    monkeypatch.setattr(durability, "_shared", None)
    monkeypatch.setattr(outage, "current", None)
    monkeypatch.setattr(outage, "owed", [])
    with django_db_blocker.unblock(), closing(disk.link):
        disk.link.cursor().execute("CREATE TABLE done (name)")
        durability.share()
        yield disk
        durability.stop_sharing()


def test_those_that_come_during_one_wait_share_the_next(disk):
    disk.command("a")
    disk.sync()
    for name in "bcd":
        disk.command(name)
    assert disk.told == []
    disk.turn()
    assert disk.told == ["a"]
    disk.sync()
    disk.turn()
    assert disk.told == [*"abcd"]
    assert disk.syncs == [["a"], [*"abcd"]]
    assert disk.synced_file == disk.log.stat().st_ino
    assert not disk.thread
    assert not disk.waits_at_each_commit()


def test_talk_keeps_its_turn_and_needs_no_wait_of_its_own(disk):
    disk.command("roll")
    disk.tell("comment")
    assert disk.told == []
    disk.sync()
    disk.turn()
    disk.tell("another")
    assert (disk.told, len(disk.syncs)) == (["roll", "comment", "another"], 1)


@pytest.mark.parametrize("asks", [durability.settle, lambda: durability.when_safe(list)])
def test_no_sync_vouches_for_a_transaction_that_is_still_open(disk, asks):
    disk.link.cursor().execute("BEGIN")
    disk.link.cursor().execute("INSERT INTO done VALUES ('a')")
    asks()
    assert not disk.thread
    disk.link.cursor().execute("COMMIT")
    disk.tell("a")
    assert disk.told == []
    while disk.thread or disk.reactor:
        disk.sync() if disk.thread else disk.turn()
    assert (disk.told, disk.syncs[-1]) == (["a"], ["a"])


def test_a_new_connection_carries_on(disk):
    disk.command("a")
    durability.settle()
    disk.link.close()
    disk.command("b")
    assert (disk.told, disk.waits_at_each_commit()) == (["a"], False)
    disk.sync()
    assert disk.synced_file == disk.log.stat().st_ino


def test_stopping_sends_what_waited(disk):
    disk.command("a")
    durability.stop_sharing()
    assert (disk.told, disk.syncs[0], disk.waits_at_each_commit()) == (["a"], ["a"], True)
    disk.sync()
    disk.turn()
    disk.command("b")
    assert disk.told == ["a", "b"]


def test_after_a_failed_sync_the_reply_waits_until_the_log_is_copied(disk):
    disk.failure = OSError("Input/output error")
    disk.command("a")
    disk.sync()
    disk.failure = None
    disk.turn()
    disk.tell("talk")
    assert (disk.told, outage.current.trouble) == (["talk"], Trouble.DISK)
    assert disk.waits_at_each_commit()
    assert durability.is_holding()
    (recover,) = outage.owed
    recover()
    assert (disk.told, disk.log.stat().st_size) == (["talk", "a"], 0)


@pytest.mark.parametrize("choice", ["synchronous = OFF", "journal_mode = DELETE"])
def test_a_hosts_other_choice_is_left_alone(disk, choice):
    durability.stop_sharing()
    disk.link.cursor().execute(f"PRAGMA {choice}")
    durability.share()
    disk.command("a")
    assert disk.told == ["a"]
