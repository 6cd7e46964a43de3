"""Lines typed while the Server stops, is away and starts again."""

import re
import threading
import time

import pytest

from harness.live import PASSWORD, Game, until
from maple_shade.server.launcher import processes

pytestmark = [pytest.mark.live, pytest.mark.slow]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """No rehearsal, so that the limit on the rate of commands is in force."""
    game = Game(tmp_path_factory.mktemp("reloading") / "game", rehearsal=False)
    try:
        game.up()
        yield game
    finally:
        game.kill()


def counted(heard):
    return [int(number) for number in re.findall(r"counts (\d+)\.", heard)]


def test_no_pose_is_lost_doubled_or_out_of_order(game):
    typist, reloaded, sent = game.create("Ann"), threading.Event(), []

    def pose():
        while not reloaded.wait(0.08) or len(sent) < 300:
            typist.send(f":counts {len(sent)}.")
            sent.append(len(sent))
            time.sleep(0.02)

    posing = threading.Thread(target=pose)
    posing.start()
    try:
        game.reload()
        game.reload()
    finally:
        reloaded.set()
        posing.join()
    heard = typist.heard()
    assert counted(heard) == sent
    assert heard.count("The game is away") == 2
    assert "Traceback" not in game.server_log()


def test_lines_queued_behind_a_slow_command_outlast_a_reload(game):
    staff = game.connect()
    # A hold that is never released, as if its command were still at work when the Server stops.
    staff.send("@py from maple_shade.commands import pacing; pacing.hold(self)")
    for number in range(20):
        staff.send(f":counts {number}.")
    game.reload()
    assert counted(staff.heard()) == [*range(20)]


def test_lines_wait_out_a_crash_and_doubtful_ones_are_handed_back(game):
    typist = game.create("Bob")
    (server,) = processes.find(game.data, "server")
    server.suspend()
    typist.send(":is in doubt.")
    typist.send(f"password {PASSWORD}=another-long-secret")
    time.sleep(1)
    server.kill()
    handed_back = typist.expect("may hold a password")
    assert "may not have run this" in handed_back
    assert "[Yours] :is in doubt." in handed_back
    # More than the limit on one second's commands.
    for number in range(120):
        typist.send(f":counts {number}.")
        time.sleep(0.03)
    until(lambda: not processes.find(game.data, "server"))
    game.reload()
    heard = typist.heard()
    assert counted(heard) == [*range(120)]
    assert "in doubt" not in heard


def test_lines_whose_connection_closed_are_handed_back_at_the_next_login(game):
    typist = game.create("Cal")
    (server,) = processes.find(game.data, "server")
    server.suspend()
    typist.send("look")
    time.sleep(1)
    server.kill()
    typist.expect("may not have run this")
    typist.send(":wrote at length.")
    typist.expect("The game is away")
    typist.close()
    until(lambda: not processes.find(game.data, "server"))
    game.reload()
    assert "at length" not in game.connect().type("+missed 20")
    again = game.dial()
    again.send(f"connect Cal {PASSWORD}")
    assert "[Yours] :wrote at length." in again.expect("You become")
    assert "at length" not in again.type("+missed 20")
