"""Backups of a game that is running, and of one that is about to change."""

import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.audit import Books

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_backup_taken_during_play_restores_to_a_whole_game(stored, tmp_path):
    saved = tmp_path / "saved.zip"
    stored.up()
    admin, ann = stored.connect(), stored.create("Ann")
    admin.type("+money/grant Ann=1000/savings")
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(stored.launcher, "backup", str(saved))
        while not backup.done():
            assert "You spend" in ann.type("+money/spend 0.01=gum")
    assert backup.result().returncode == 0
    admin.type("+money/grant Ann=7/windfall")
    assert "Run `down` first" in stored.launcher("restore", str(saved)).stderr
    assert "windfall" in ann.type("+money")

    # A kill leaves SQLite's log behind, which must not be played into the restored game.
    stored.kill()
    assert stored.launcher("restore", str(saved)).returncode == 0
    stored.up()
    assert list(Books(stored).faults()) == []
    ann = stored.connect("Ann")
    ledger = ann.type("+money/all")
    assert "savings" in ledger
    assert "windfall" not in ledger
    assert "[Roll #1]" in ann.type("+roll 3")


def test_up_backs_up_before_it_migrates_and_not_at_all_if_it_cannot(stored):
    stored.sql("DROP TABLE django_session")
    stored.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    stored.data.backups.write_text("in the way")
    assert stored.launcher("up", *stored.options).returncode == 1
    assert not stored.sql("SELECT * FROM django_migrations WHERE app = 'sessions'")

    stored.data.backups.unlink()
    said = stored.up()
    [kept] = stored.data.backups.glob("before-upgrade-*")
    assert str(kept) in said
    assert stored.sql("SELECT * FROM django_session") == []
    with zipfile.ZipFile(kept) as packed:
        dump = packed.read(packed.namelist()[0])
    assert b"maple_shade_sheet" in dump
    assert b"django_session_expire_date" not in dump


def test_an_older_version_leaves_a_newer_database_alone(stored):
    stored.sql(
        "INSERT INTO django_migrations (app, name, applied) "
        "VALUES ('maple_shade', '9999_future', '2030-01-01')"
    )
    refused = stored.launcher("up", *stored.options)
    assert refused.returncode == 1
    assert "A later version" in refused.stderr
