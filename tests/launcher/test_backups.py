"""Backups of a game that is not running."""

import json
import os
import random
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from twisted.internet import defer, task

from harness import databases
from harness.live import Game
from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.database_settings import sqlite_file
from maple_shade.server.launcher import archive, backups, stores
from maple_shade.server.launcher.cli import main
from maple_shade.server.running import daily_backup

only_sqlite = pytest.mark.skipif(bool(databases.POSTGRES), reason="It damages SQLite's own file.")
FIRST_DAY = date(2030, 12, 28)


def note(game, text):
    game.sql(f"INSERT INTO maple_shade_notice (moment, text) VALUES (1, '{text}')")


def notes(game):
    return [row["text"] for row in game.sql("SELECT text FROM maple_shade_notice ORDER BY id")]


def state(game):
    files = (game.data.house_rules, game.data.settings, game.data.secret_key)
    return notes(game), [file.read_text() for file in files]


def launch(game, *arguments):
    return main([*map(str, arguments), "--data", str(game.data.root)])


@pytest.fixture
def saved(stored, tmp_path):
    note(stored, "Grüße")
    stored.data.house_rules.write_text("threshold_from = 10\n")
    assert launch(stored, "backup", tmp_path / "saved.zip") == 0
    return tmp_path / "saved.zip"


def rewrite(file, change):
    with zipfile.ZipFile(file) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with zipfile.ZipFile(file, "w") as packed:
        for name, content in {**members, "manifest.json": json.dumps(manifest)}.items():
            packed.writestr(name, content)


def test_restore_gives_back_the_same_game_and_keeps_the_one_it_replaced(stored, saved):
    before = state(stored)
    note(stored, "later")
    stored.sql("CREATE TABLE later (id integer REFERENCES maple_shade_sheet (id))")
    for file in (stored.data.house_rules, stored.data.settings, stored.data.secret_key):
        file.write_text("# later")
    (stored.data.root / "town.toml").write_text("# later")
    later = state(stored)

    assert launch(stored, "restore", saved) == 0
    assert state(stored) == before
    assert not (stored.data.root / "town.toml").exists()
    for private in (saved, stored.data.backups, stored.data.secret_key):
        assert private.stat().st_mode & 0o077 == 0
    stored.sql("CREATE TABLE later (id integer)")
    note(stored, "numbering goes on")

    assert launch(stored, "restore", *stored.data.backups.glob("before-restore-*")) == 0
    assert state(stored) == later


def test_a_backup_restores_to_a_new_directory(stored, saved, tmp_path, monkeypatch):
    if databases.POSTGRES:
        monkeypatch.setenv("DATABASE_URL", databases.new_postgres())
    moved = Game(tmp_path / "new" / "home")
    assert launch(moved, "restore", saved) == 0
    assert state(moved) == state(stored)


def test_backup_overwrites_nothing(stored, saved, capsys):
    content = saved.read_bytes()
    assert launch(stored, "backup", saved) == 1
    assert "already exists" in capsys.readouterr().err
    assert saved.read_bytes() == content
    assert [launch(stored, "backup"), launch(stored, "backup")] == [0, 0]
    assert len(list(stored.data.backups.iterdir())) == 2


def another_zip(file):
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("manifest.json", '{"name": "a browser extension"}')


def edited(change):
    return lambda file: rewrite(file, change)


SPOILED = {
    "empty": (lambda file: file.write_bytes(b""), "is not a Maple Shade backup"),
    "text": (lambda file: file.write_text("Dear diary"), "is not a Maple Shade backup"),
    "another zip": (another_zip, "is not a Maple Shade backup"),
    "absent": (Path.unlink, "No such file"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-500]), "is damaged"),
    "changed": (
        edited(lambda _, members: members.update({"house_rules.toml": "x"})),
        "house_rules.toml has been changed",
    ),
    "incomplete": (
        edited(lambda _, members: members.pop("server/secret_key")),
        "secret_key is missing",
    ),
    "unlisted": (
        edited(lambda manifest, _: manifest["sha256"].pop("server/secret_key")),
        "secret_key is missing",
    ),
    "a stray path": (
        edited(lambda manifest, _: manifest["sha256"].update({"../stray": ""})),
        "is not a Maple Shade backup",
    ),
    "a later format": (edited(lambda manifest, _: manifest.update(version=2)), "later version"),
    "later tables": (
        edited(lambda manifest, _: manifest["migrations"].append("9999_future")),
        "later version",
    ),
    "another engine": (
        edited(lambda manifest, _: manifest.update(database="Other")),
        "later version",
    ),
}


def test_a_bad_file_is_refused_with_the_game_untouched(stored, saved, capsys):
    note(stored, "later")
    good, before, files = saved.read_bytes(), state(stored), set(stored.data.root.iterdir())
    for fault, (spoil, cause) in SPOILED.items():
        saved.write_bytes(good)
        spoil(saved)
        assert launch(stored, "restore", saved) == 1, fault
        assert cause in capsys.readouterr().err, fault
        assert (state(stored), set(stored.data.root.iterdir())) == (before, files), fault


def test_a_dump_that_fails_part_way_changes_nothing(stored, saved, tmp_path):
    store, dump = stores.current(stored.data), tmp_path / "dump"
    store.dump(dump)
    dump.write_bytes(dump.read_bytes()[:-40_000] + b"\nnonsense;\n")
    note(stored, "later")
    with pytest.raises(Refusal):
        store.load(dump)
    assert notes(stored) == ["Grüße", "later"]


def test_any_wrong_byte_is_refused_or_does_not_matter(tmp_path):
    (tmp_path / "kept").write_text("a secret " * 20)
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    archive.write(good, {"kept": tmp_path / "kept"}, "SQLite", ["0001_initial"])
    manifest, dice = archive.unpack(good, tmp_path / "out", ["kept"]), random.Random(9)
    for place in range(good.stat().st_size):
        content = bytearray(good.read_bytes())
        content[place] ^= dice.randint(1, 255)
        bad.write_bytes(content)
        try:
            assert archive.unpack(bad, tmp_path / "out", ["kept"]) == manifest
        except Refusal:
            continue
        assert (tmp_path / "out" / "kept").read_text() == "a secret " * 20


@only_sqlite
def test_a_ruined_database_is_not_backed_up_but_can_be_restored_over(stored, saved):
    before, file = state(stored), sqlite_file(stored.data.root)
    ruin = file.read_bytes()[:-200_000] + b"\xff" * 200_000
    file.write_bytes(ruin)
    assert launch(stored, "backup") == 1
    assert launch(stored, "restore", saved) == 0
    assert state(stored) == before
    assert [kept.read_bytes() for kept in stored.data.backups.glob("damaged-*/*.db3")] == [ruin]


def dailies(game):
    return sorted(file.stem.removeprefix("daily-") for file in game.data.backups.glob("daily-*"))


def test_rotation_removes_only_old_dailies_and_abandoned_drafts(stored):
    launch(stored, "backup")
    for folder in (stored.data.backups, stored.data.root):
        (folder / ".unfinished-x").mkdir()
        os.utime(folder / ".unfinished-x", (0, 0))
    for day in range(5):
        assert backups.daily(stored.data, FIRST_DAY + timedelta(day), keep=2)
        assert not backups.daily(stored.data, FIRST_DAY + timedelta(day), keep=2)
    assert dailies(stored) == ["2030-12-31", "2031-01-01"]
    assert len(list(stored.data.backups.iterdir())) == 3
    assert not (stored.data.root / ".unfinished-x").exists()


def test_a_server_that_keeps_running_backs_up_each_day_even_after_a_failure(
    stored, settings, monkeypatch
):
    clock, errors = task.Clock(), []

    class Calendar(date):
        @classmethod
        def today(cls):
            return FIRST_DAY + timedelta(seconds=clock.seconds())

    def looping(work):
        loop = task.LoopingCall(work)
        loop.clock = clock
        return loop

    settings.GAME_DIR, settings.MAPLE_DAILY_BACKUPS = str(stored.data.root), 3
    monkeypatch.setattr(daily_backup, "date", Calendar)
    monkeypatch.setattr(daily_backup, "LoopingCall", looping)
    monkeypatch.setattr(daily_backup, "deferToThread", defer.execute)
    monkeypatch.setattr(daily_backup.logger, "log_err", errors.append)
    daily_backup.at_server_start()
    away = stored.data.secret_key.rename(stored.data.root / "away")
    clock.pump([3600] * 24)
    assert (dailies(stored), len(errors)) == (["2030-12-28"], 1)
    away.rename(stored.data.secret_key)
    clock.pump([3600] * 48)
    assert dailies(stored) == ["2030-12-29", "2030-12-30", "2030-12-31"]
