"""`up --foreground`, as a service manager runs it."""

import configparser
import socket
import subprocess
import tempfile
from pathlib import Path
from select import select

import pytest

from harness.live import until
from maple_shade.server.launcher import cli, processes


@pytest.fixture
def service(stored, tmp_path):
    """The launcher's process, once it has said that the game is ready."""
    with (
        # A socket's path must be short.
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager,
        (tmp_path / "said").open("w") as said,
    ):
        manager.bind(f"{folder}/notify")
        manager.setblocking(False)
        with subprocess.Popen(
            [stored.program, "up", "--foreground", *stored.options, "--data", stored.data.root],
            env={**stored.environment, "NOTIFY_SOCKET": f"{folder}/notify"},
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=said,
        ) as service:
            service.said = (tmp_path / "said").read_text
            try:
                until(lambda: service.poll() is not None or select([manager], [], [], 0)[0])
                assert service.poll() is None, service.said()
                assert manager.recv(100) == b"READY=1"
                yield service
            finally:
                service.kill()


@pytest.mark.live
@pytest.mark.slow
@pytest.mark.one_database
def test_it_revives_what_dies_and_stops_cleanly_on_sigterm(stored, service):
    admin = stored.connect()
    admin.type("+roll 3")
    for server in processes.find(stored.data, "server"):
        server.kill()
    until(lambda: "is up again" in service.said())
    assert "[Roll #2]" in admin.type("+roll 3")

    admin.send("@reload")
    admin.expect("Server restarted")
    stored.kill("portal")
    until(lambda: service.said().count("is up again") == 2)
    assert [line for line in service.said().splitlines() if "died" in line] == [
        "The Server has died. Starting it again...",
        "The Portal has died. Starting it again...",
    ]
    assert "[Roll #3]" in stored.connect().type("+roll 3")

    service.terminate()
    assert service.wait(120) == 0
    assert not processes.running(stored.data)
    assert stored.server_log().rstrip().endswith("Server Shut Down.")
    # Only an orderly stop logs the players out.
    assert not stored.sql("SELECT id FROM objects_objectdb WHERE db_sessid <> ''")


@pytest.mark.live
@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("how", ["down", "@shutdown"])
def test_a_game_that_is_stopped_on_purpose_stays_stopped(stored, service, how):
    if how == "down":
        stored.down()
    else:
        stored.connect().send(how)
    assert service.wait(120) == 0
    assert "died" not in service.said()
    assert not processes.running(stored.data)


def test_the_systemd_unit_gives_the_launcher_lines_that_it_takes():
    unit = configparser.ConfigParser()
    unit.read(Path(__file__).parents[2] / "docs" / "maple-shade.service")
    start, reload = (
        cli._parser().parse_args(unit["Service"][key].split()[1:])
        for key in ("ExecStart", "ExecReload")
    )
    assert (start.command, start.foreground, reload.command) == ("up", True, "reload")
