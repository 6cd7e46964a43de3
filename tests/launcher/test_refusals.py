"""What the launcher refuses to start."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from harness import databases
from harness.live import Game
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import ports, processes
from maple_shade.server.launcher.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "game")
    game.data.create()
    yield game
    game.kill()


def refusal(game, *arguments):
    done = game.launcher(*arguments or ("up", "--port", str(game.port)))
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert not processes.running(game.data)
    return done.stderr


@pytest.mark.parametrize("offset", [0, 1, 2, 5, 6])
def test_a_busy_port_is_named(game, offset):
    with socket.create_server(("127.0.0.1", game.port + offset)):
        assert f"Port {game.port + offset} is already in use" in refusal(game)


def test_a_port_that_a_dying_process_lets_go_is_waited_for(game, monkeypatch):
    with socket.create_server(("127.0.0.1", game.port)) as dying:
        monkeypatch.setattr(ports.time, "sleep", lambda _: dying.close())
        ports.require_free(Launch(game.port))
        assert dying.fileno() == -1


def test_bad_house_rules_are_named_by_file_and_key(game):
    game.data.house_rules.write_text("treshold_from = 10\n")
    said = refusal(game)
    assert str(game.data.house_rules) in said
    assert "treshold_from: no such key. Did you mean threshold_from?" in said


def test_house_rules_that_cannot_be_read_are_named(game):
    game.data.house_rules.unlink()
    game.data.house_rules.mkdir()
    assert refusal(game) == f"{game.data.house_rules}: Is a directory.\n"


@pytest.mark.parametrize(
    ("added", "cause"),
    [("SERVERNAME = 'Elm", "line 4: unterminated string"), ("DEBUG = true", "line 4: NameError")],
)
def test_bad_settings_are_named_by_file_and_line(game, added, cause):
    game.data.settings.write_text(f"{game.data.settings.read_text()}{added}\n")
    assert refusal(game).startswith(f"{game.data.settings} cannot be used:\n  {cause}")


def test_settings_must_build_on_ours(game):
    game.data.settings.write_text("SERVERNAME = 'Elm'\n")
    assert "it must begin with" in refusal(game)


def test_settings_may_not_move_the_database_out_of_reach_of_backups(game):
    moved = "DATABASES['default']['NAME'] = 'elsewhere.db3'\n"
    game.data.settings.write_text(game.data.settings.read_text() + moved)
    assert "Choose one with DATABASE_URL" in refusal(game)


def test_a_missing_certificate_is_named(game):
    added = "MAPLE_TLS_CERTIFICATE = MAPLE_TLS_KEY = 'lost.pem'\n"
    game.data.settings.write_text(game.data.settings.read_text() + added)
    assert "MAPLE_TLS_CERTIFICATE (lost.pem)" in refusal(game)


def test_what_stops_a_server_from_loading_is_in_its_log(game):
    added = "SERVER_SERVICES_PLUGIN_MODULES = ['server.conf.faulty']\n"
    game.data.settings.write_text(game.data.settings.read_text() + added)
    faulty = "import sys\nif 'server.py' in str(sys.argv):\n    sys.exit('Out of candles.')\n"
    game.data.settings.with_name("faulty.py").write_text(faulty)
    databases.provide(game.data)
    assert "did not start" in refusal(game)
    assert "Out of candles." in game.server_log()
    assert "Traceback" not in game.data.log("portal").read_text()


def test_a_damaged_database_is_named(game):
    (game.data.root / "server" / "evennia.db3").write_text("not a database, " * 100)
    assert "evennia.db3 cannot be used" in refusal(game)


def test_another_evennia_game_is_left_alone(game):
    game.data.secret_key.unlink()
    assert "holds something else" in refusal(game)
    assert not game.data.secret_key.exists()


@pytest.mark.parametrize("command", ["status", "reload"])
def test_a_stopped_game_says_so(game, command):
    assert "not running" in refusal(game, command)


@pytest.mark.parametrize(
    ("command", "code"), [("status", 1), ("reload", 1), ("logs", 1), ("backup", 1), ("down", 0)]
)
def test_only_up_makes_a_game(tmp_path, capsys, command, code):
    assert main([command, "--data", str(tmp_path / "typo")]) == code
    assert "There is no game in" in "".join(capsys.readouterr())
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "--port 0",
        "--port 65530",
        "--port x",
        "down --public",
        "sideways",
        "restore",
        "up a",
        "logs --foreground",
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments):
    with pytest.raises(SystemExit, match="2"):
        main([*arguments.split(), "--data", str(tmp_path / "game")])


def test_down_spares_a_stranger_who_has_the_old_pid(game):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        for part in processes.PARTS:
            game.data.pid_file(part).write_text(str(stranger.pid))
        assert "was not running" in game.down()
        assert stranger.poll() is None
        stranger.kill()
    assert not game.data.pid_file("server").exists()


def test_an_old_python_is_refused(tmp_path):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_bytes((Path(__file__).parents[2] / name).read_bytes())
    # An old Python exits 1 from the version check, as `false` does.
    environment = {**os.environ, "MAPLE_PYTHON": "false"}
    done = subprocess.run(["sh", tmp_path / "run"], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Python 3.12 or later" in done.stderr
