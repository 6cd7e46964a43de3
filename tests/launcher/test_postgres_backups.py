"""A PostgreSQL backup restores whatever made it, and wherever it came from."""

import atexit
import hashlib
import json
import secrets
import shlex
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from harness import databases
from harness.live import Game
from maple_shade.server.conf.database_settings import parameters, remembered_url
from maple_shade.server.launcher import stores
from maple_shade.server.launcher.cli import main
from maple_shade.server.launcher.postgres_store import PostgresStore

pytestmark = [
    pytest.mark.live,
    pytest.mark.skipif(not databases.POSTGRES, reason="Run it with .ci/postgres."),
]

FROZEN = Path(__file__).parents[1] / "releases" / "0.1.0" / "postgresql.zip"
LETTER = "SELECT subject FROM maple_shade_letter ORDER BY id LIMIT 1"


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "game")
    yield game
    game.kill()


@pytest.fixture
def launch(game, monkeypatch, capsys):
    """Runs the launcher, perhaps with a DATABASE_URL, and gives what it complained of."""

    def run(*arguments, url=""):
        monkeypatch.setenv("DATABASE_URL", url)
        failed = main([*map(str, arguments), "--data", str(game.data.root)])
        complaint = capsys.readouterr().err
        assert bool(failed) == bool(complaint)
        return complaint

    return run


def changed(target, change, **manifest_fields):
    """The frozen backup, as it would be had its dump come out otherwise."""
    with zipfile.ZipFile(FROZEN) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    dump = change(members["database.sql"])
    assert dump != members["database.sql"]
    manifest = json.loads(members["manifest.json"]) | manifest_fields
    manifest["sha256"]["database.sql"] = hashlib.sha256(dump).hexdigest()
    members |= {"database.sql": dump, "manifest.json": json.dumps(manifest)}
    with zipfile.ZipFile(target, "w") as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return target


def swap(old, new):
    return lambda dump: dump.replace(old, new, 1)


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(statement)


def owned_by_a_plain_user():
    """A new database as its owner reaches it, as the superuser does, and the owner's name."""
    user = f"maple_test_{secrets.token_hex(6)}"
    databases.on_the_server(f"CREATE ROLE {user} LOGIN PASSWORD 'hush'")
    atexit.register(databases.on_the_server, f"DROP ROLE {user}")
    url = databases.new_postgres()
    databases.on_the_server(f"ALTER DATABASE {parameters(url)['dbname']} OWNER TO {user}")
    host = urlsplit(url).netloc.rpartition("@")[2]
    return urlsplit(url)._replace(netloc=f"{user}:hush@{host}").geturl(), url, user


ELSEWHERE = {
    "a setting of a version to come": swap(b"SET lock_", b"SET patience = 0;\nSET lock_"),
    "no restrict lines": lambda dump: b"\n".join(
        line for line in dump.split(b"\n") if b"restrict " not in line[:12]
    ),
    "a tablespace": swap(b"default_tablespace = ''", b"default_tablespace = fast"),
    "LATIN1": lambda dump: dump.decode().replace("'UTF8'", "'LATIN1'").encode("latin-1", "replace"),
}


@pytest.mark.parametrize("change", ELSEWHERE.values(), ids=ELSEWHERE)
def test_a_dump_from_another_machine_restores(game, launch, tmp_path, change):
    assert not launch(
        "restore", changed(tmp_path / "old.zip", change), url=databases.new_postgres()
    )
    assert game.sql(LETTER) == [{"subject": "The café"}]


def test_the_first_releases_backup_of_a_sql_ascii_database_restores(game, launch, tmp_path):
    change = swap(b"'UTF8'", b"'SQL_ASCII'")
    backup = changed(tmp_path / "old.zip", change, migrations=["MDAwMV9pbml0aWFs"])
    assert not launch("restore", backup, url=databases.new_postgres())
    assert game.sql(LETTER) == [{"subject": "The café"}]


def test_players_text_is_never_taken_for_part_of_the_dump(game, launch, tmp_path):
    text = "a\n\\.\n\\restrict key\nSET default_x = 1;\n-- Name: a; Type: TABLE; Schema: b\n%s 日本"
    launch("restore", FROZEN, url=databases.new_postgres())
    game.sql(f"UPDATE maple_shade_letter SET subject = $${text}$$")
    assert not launch("backup", tmp_path / "new.zip")
    assert not launch("restore", tmp_path / "new.zip")
    assert game.sql(LETTER) == [{"subject": text}]


def test_what_a_superuser_added_does_not_stop_the_owners_restore(game, launch, tmp_path):
    owner, superuser, _ = owned_by_a_plain_user()
    run_sql(superuser, "CREATE EXTENSION pg_stat_statements")
    assert not launch("restore", FROZEN, url=owner)
    assert not launch("backup", tmp_path / "new.zip")
    for url in (owner, owned_by_a_plain_user()[0]):
        assert not launch("restore", tmp_path / "new.zip", url=url)
        assert game.sql(LETTER) == [{"subject": "The café"}]


def test_a_game_moves_into_a_users_own_schema_and_out_again(game, launch, tmp_path):
    owner, _, user = owned_by_a_plain_user()
    run_sql(owner, f"CREATE SCHEMA {user}")
    assert not launch("restore", FROZEN, url=owner)
    assert not launch("backup", tmp_path / "new.zip")
    for url in (owner, databases.new_postgres()):
        assert not launch("restore", tmp_path / "new.zip", url=url)
        assert game.sql(LETTER) == [{"subject": "The café"}]
        game.sql("INSERT INTO maple_shade_notice (moment, text) VALUES (1, 'numbering goes on')")


def test_a_database_that_has_lost_tables_is_saved_and_restored_over(game, launch):
    launch("restore", FROZEN, url=databases.new_postgres())
    game.sql("DROP TABLE django_migrations, maple_shade_letter CASCADE")
    assert not launch("restore", FROZEN)
    assert game.sql(LETTER) == [{"subject": "The café"}]
    assert len(list(game.data.backups.glob("before-restore-*.zip"))) == 1


def test_a_failed_restore_to_another_database_leaves_the_game_in_its_own(game, launch, tmp_path):
    launch("restore", FROZEN, url=(home := databases.new_postgres()))
    broken = changed(tmp_path / "broken.zip", lambda dump: dump + b"nonsense;\n")
    assert "Nothing was restored" in launch(
        "restore", broken, url=(new := databases.new_postgres())
    )
    assert remembered_url(game.data.root) == home
    assert PostgresStore(new).is_empty()


def test_a_restore_to_an_empty_database_keeps_the_files_that_it_replaces(game, launch):
    launch("restore", FROZEN, url=databases.new_postgres())
    game.data.house_rules.write_text("tactic_cost = 9\n")
    assert not launch("restore", FROZEN, url=databases.new_postgres())
    [kept] = game.data.backups.glob("before-restore-*/house_rules.toml")
    assert kept.read_text() == "tactic_cost = 9\n"


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
@pytest.mark.parametrize("command", ["up", "restore"])
def test_a_database_that_is_not_utf8_is_refused(game, launch, command, encoding):
    url = databases.new_postgres(encoding=encoding)
    said = launch(command, *(game.options if command == "up" else [FROZEN]), url=url)
    assert f"is in {encoding}" in said
    assert "--encoding UTF8" in said
    assert not remembered_url(game.data.root)
    assert PostgresStore(url).is_empty()


def test_a_game_that_is_already_in_sql_ascii_moves_as_the_refusal_says(game, launch, tmp_path):
    with zipfile.ZipFile(FROZEN) as packed:
        dump = Path(packed.extract("database.sql", tmp_path))
    old = PostgresStore(databases.new_postgres(encoding="SQL_ASCII"))
    old.load(dump)
    game.data.create()
    stores.remember(game.data, old)

    said = launch("up", *game.options)
    assert "run `backup`, then `restore`" in said
    [advice] = [shlex.split(line) for line in said.splitlines() if "createdb" in line]
    assert advice[-1] == f"{parameters(old.url)['dbname']}_utf8"
    assert not launch("backup", tmp_path / "moving.zip")
    with zipfile.ZipFile(tmp_path / "moving.zip") as packed:
        assert json.loads(packed.read("manifest.json"))["migrations"] == ["0001_initial"]
    assert not launch("restore", tmp_path / "moving.zip", url=databases.new_postgres())
    assert game.sql(LETTER) == [{"subject": "The café"}]
