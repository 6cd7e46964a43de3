"""`restore` from one kind of database into the other."""

import re
from pathlib import Path

import pytest

from harness import databases
from harness.live import Game
from harness.table import flat
from maple_shade.server.conf.database_settings import sqlite_file
from maple_shade.server.launcher import stores
from maple_shade.server.launcher.cli import main

FROZEN = Path(__file__).parents[1] / "releases" / "0.1.0" / "sqlite.zip"
AWKWARD = "a\tb\r\n\\.\n\\N COPY 日本 %s\b\f\v"


def launch(game, *arguments):
    return main([*map(str, arguments), "--data", str(game.data.root)])


@pytest.fixture
def game(tmp_path):
    """Release 0.1.0's lived-in game, in SQLite."""
    game = Game(tmp_path / "game", from_scratch=True)
    assert launch(game, "restore", FROZEN) == 0
    yield game
    game.kill()


def test_a_game_leaves_sqlite_only_when_told_where_to(game, monkeypatch, capsys):
    assert launch(game, "restore", FROZEN, "--to", "postgresql") == 1
    assert "Name an empty PostgreSQL database in DATABASE_URL" in capsys.readouterr().err
    monkeypatch.setenv("DATABASE_URL", "postgresql:///town")
    assert launch(game, "restore", FROZEN) == 1
    assert "--to postgresql" in capsys.readouterr().err
    assert launch(game, "restore", FROZEN, "--to", "SQLite") == 0
    assert "Unset DATABASE_URL" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.live
@pytest.mark.skipif(not databases.POSTGRES, reason="Run it with .ci/postgres.")
def test_a_lived_in_game_goes_there_and_back_and_plays_on(game, tmp_path):
    def restore(backup, *options, url=""):
        game.environment["DATABASE_URL"] = url
        done = game.launcher("restore", tmp_path / backup, *options)
        del game.environment["DATABASE_URL"]
        return done.stdout + done.stderr

    def note(text):
        added = f"INSERT INTO maple_shade_notice (moment, text) VALUES (1, '{text}') RETURNING id"
        return game.sql(added)[0]["id"]

    def kept():
        return [
            game.sql(f"SELECT {columns} ORDER BY id")
            for columns in (
                "id, text FROM maple_shade_notice",
                "id, db_value FROM typeclasses_attribute",
                "* FROM auth_permission",
                "* FROM django_content_type",
            )
        ]

    note(AWKWARD)
    game.sql(f"DELETE FROM maple_shade_notice WHERE id = {note('gone')}")
    assert launch(game, "backup", tmp_path / "there.zip") == 0
    game.sql("DELETE FROM django_migrations")
    assert launch(game, "backup", tmp_path / "bad.zip") == 0

    before = kept()
    said = restore("there.zip", "--to", "postgresql", url=databases.new_postgres())
    assert re.search(r"All 914 rows of 78 tables.*in PostgreSQL", said, re.DOTALL), said
    assert not sqlite_file(game.data.root).exists()
    assert len(list(game.data.backups.glob("before-restore-*.zip"))) == 1
    # This is refused only after the tables that it would replace have been dropped.
    assert re.search(r"no installed app.*Nothing was restored", restore("bad.zip"), re.DOTALL)
    assert kept() == before
    assert note("in PostgreSQL") == 3

    game.up()
    ann = game.connect("Ann")
    assert "$2,960" in ann.type("+money")
    number = int(re.search(r"Roll #(\d+)", ann.type("+roll 3"))[1])
    ann.type("pose packs the samovar.")
    assert "Scene 2" in ann.type("+scene/search samovar")
    game.sql(f"DELETE FROM maple_shade_notice WHERE id = {(gone := note('gone'))}")
    game.down()

    before, postgres = kept(), stores.current(game.data)
    assert launch(game, "backup", tmp_path / "back.zip") == 0
    said = restore("back.zip", "--to", "sqlite")
    assert "in SQLite. Start it" in said, said
    assert stores.current(game.data).kind == "SQLite"
    assert not postgres.is_empty()
    assert kept() == before
    assert note("in SQLite") == gone + 1

    assert "changes the database" not in game.up()
    ann, sam = game.connect("Ann"), game.connect("Sam")
    assert "naïve hat" in ann.type("look Ann")
    assert f"Roll #{number + 1}" in ann.type("+roll 3")
    ann.type("pose unpacks the teapot.")
    for word in ("lentement", "samovar", "teapot"):
        assert "Scene 2" in ann.type(f"+scene/search {word}")
    entry = re.search(r"(\d+), \w+: \+money/grant Fay", flat(sam.type("+journal")))[1]
    assert "is undone" in flat(sam.type(f"+undo {entry}"))
    assert "Traceback" not in game.server_log()
