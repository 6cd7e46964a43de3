"""One game that is not a rehearsal, through everything a host does to it."""

import re

import pytest

from harness import databases
from harness.live import PASSWORD, Game, until
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import processes

pytestmark = [pytest.mark.live, pytest.mark.slow]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("lifecycle") / "a game", rehearsal=False, from_scratch=True)
    if databases.POSTGRES:
        game.environment["DATABASE_URL"] = databases.new_postgres()
    del game.environment["MAPLE_ADMIN_PASSWORD"]
    try:
        game.first_words = game.up()
        # From here on the data directory must remember it.
        game.environment.pop("DATABASE_URL", None)
        game.password = re.search(r"only this once: (\w+)", game.first_words)[1]
        yield game
    finally:
        game.kill()


def admin(game):
    return game.connect("admin", game.password)


def pids(game):
    return {part: int(game.data.pid_file(part).read_text()) for part in processes.PARTS}


def test_the_first_up_says_how_to_connect_and_the_password_works(game):
    assert f"localhost {game.port}" in game.first_words
    assert f"http://localhost:{game.port + 1}/webclient/" in game.first_words
    assert "The Lounge" in admin(game).type("look")


def test_the_login_screen_is_narrow_and_says_what_to_type(game):
    banner = game.dial().banner
    assert "create <name> <password>" in banner
    assert "connect <name> <password>" in banner
    assert "rehearsal" not in banner
    assert max(map(len, banner.splitlines())) <= 78


def test_it_listens_only_on_loopback_and_where_the_launcher_checked(game):
    listening = {
        tuple(connection.laddr)
        for part in processes.PARTS
        for process in processes.find(game.data, part)
        for connection in process.net_connections()
        if connection.status == "LISTEN"
    }
    assert listening == set(Launch(game.port).addresses)
    assert {interface for interface, _ in listening} == {"127.0.0.1"}


def test_the_server_commits_to_disk_in_the_database_that_was_asked_for(game):
    def ask(query):
        fetch = f"connection.cursor().execute('{query}').fetchone()"
        return admin(game).type(f"py from django.db import connection; self.msg(str({fetch}))")

    if databases.POSTGRES:
        assert "('on',)" in ask("SHOW synchronous_commit")
        assert not (game.data.root / "server" / "evennia.db3").exists()
    else:
        # Its replies wait for a thread that syncs the log. tests/crash holds it to that.
        assert "(1,)" in ask("PRAGMA synchronous")
        assert game.sql("PRAGMA journal_mode") == [{"journal_mode": "wal"}]


def test_a_table_of_friends_behind_one_address_trips_no_throttle(game):
    fumbling = game.dial()
    for _ in range(6):
        fumbling.send(f"connect admin {PASSWORD}")
        fumbling.expect("incorrect")
    for name in ("Ann", "Bob", "Cal"):
        assert game.create(name).type("think here") == "here"


def test_a_new_game_has_its_daily_backup_and_no_other(game):
    until(lambda: "Backed up to" in game.server_log())
    assert {file.name.split("-")[0] for file in game.data.backups.iterdir()} == {"daily"}


def test_status_and_logs_need_only_the_directory(game):
    status = game.launcher("status")
    assert status.returncode == 0
    assert f"localhost {game.port}" in status.stdout
    logs = game.launcher("logs").stdout
    assert "Server successfully started" in logs
    assert "Traceback" not in game.server_log()


def test_a_second_up_harms_nothing(game):
    before = pids(game)
    assert "already up" in game.up()
    assert "already up" in game.launcher("up").stdout
    other = game.launcher("up", "--port", str(game.port), "--rehearsal")
    assert other.returncode == 1
    assert "other options" in other.stderr
    assert pids(game) == before
    assert Launch.read(game.data.root) == Launch(game.port)


def test_reload_refuses_bad_house_rules_and_leaves_the_game_running(game):
    before = pids(game)
    game.data.house_rules.write_text("time_ratio = 'fast'\n")
    refused = game.launcher("reload")
    game.data.house_rules.write_text("")
    assert refused.returncode == 1
    assert "time_ratio: expected a number" in refused.stderr
    assert pids(game) == before


def test_reload_refuses_house_rules_without_something_that_a_sheet_uses(game):
    game.sql("UPDATE maple_shade_sheet SET creature = 'selkie' || creature")
    refused = game.launcher("reload")
    game.sql("UPDATE maple_shade_sheet SET creature = substr(creature, 7)")
    assert refused.returncode == 1
    assert "it is gone, but admin's sheet" in refused.stderr


def test_reload_replaces_the_server_and_keeps_players_connected(game):
    player, before = admin(game), pids(game)
    game.reload()
    assert "The Lounge" in player.type("look")
    assert pids(game)["portal"] == before["portal"]
    assert pids(game)["server"] != before["server"]


def test_up_recovers_from_a_dead_server_and_keeps_what_was_saved(game):
    admin(game).type("@dig Cellar")
    game.kill("server")
    assert "Only Maple Shade's portal" in game.launcher("status").stderr
    assert "password" not in game.up()
    assert "Cellar(#" in admin(game).type("@find Cellar")


def test_down_leaves_nothing_running(game):
    assert "has stopped" in game.down()
    assert not processes.running(game.data)
    assert not list(game.data.root.glob("server/*.pid"))
    assert "was not running" in game.down()
