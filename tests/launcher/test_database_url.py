import pytest

from harness import databases
from harness.live import Game, free_port
from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf import database_settings
from maple_shade.server.launcher import stores
from maple_shade.server.launcher.cli import main

only_postgres = pytest.mark.skipif(not databases.POSTGRES, reason="Run it with .ci/postgres.")


def refusal(game, url, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", url)
    assert main(["up", *game.options, "--data", str(game.data.root)]) == 1
    assert not database_settings.url_file(game.data.root).exists()
    return capsys.readouterr().err


def test_a_url_becomes_djangos_settings():
    found = database_settings.postgres("postgres://ann:p%40ss@db:5433/town?sslmode=require")
    named = [found[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert named == ["ann", "p@ss", "db", "5433", "town"]
    assert found["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    "url", ["mysql://a:hush@db/x", "postgresql://a:hush@db", "postgresql://a:hush%zz@db/x"]
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(Refusal, match="DATABASE_URL") as refused:
        database_settings.postgres(url)
    assert "hush" not in str(refused.value)


def test_a_server_that_is_down_is_named_and_not_remembered(tmp_path, monkeypatch, capsys):
    url = f"postgresql://ann:hush@127.0.0.1:{free_port()}/town"
    said = refusal(Game(tmp_path), url, monkeypatch, capsys)
    assert "The database town cannot be used" in said
    assert "hush" not in said


def test_a_game_in_sqlite_is_not_abandoned(tmp_path, monkeypatch, capsys):
    game = Game(tmp_path)
    game.data.create()
    game.sql("CREATE TABLE kept (id integer)")
    assert "is in SQLite" in refusal(game, "postgresql:///town", monkeypatch, capsys)


@only_postgres
def test_a_new_game_does_not_take_over_anothers_database(stored, tmp_path, monkeypatch, capsys):
    taken = stores.current(stored.data).url
    assert "is not empty" in refusal(Game(tmp_path / "new"), taken, monkeypatch, capsys)
    assert database_settings.url_file(stored.data.root).stat().st_mode & 0o077 == 0
