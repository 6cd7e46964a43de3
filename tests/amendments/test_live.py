"""House rules changed on a real server, through kills, a locked database and a restore."""

import pytest

from harness.faults import locked
from harness.live import running, until
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]

# Loaded with the game's settings. It stops the Server dead once it has replaced so many files.
KILL_SWITCH = """
import os, pathlib, signal
_replace, _fuse = pathlib.Path.replace, pathlib.Path(GAME_DIR, "fuse")
def _replacing(spare, target):
    if "house_rules" in spare.name and _fuse.exists():
        if left := int(_fuse.read_text()):
            _fuse.write_text(str(left - 1))
            _replace(spare, target)
        if left <= 1:
            _fuse.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return target
    return _replace(spare, target)
pathlib.Path.replace = _replacing
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with running(tmp_path_factory.mktemp("amendments") / "game") as game:
        yield game
        assert "Traceback" not in game.server_log()


def agreed(game):
    """The text that the file, its last good copy and the history all hold."""
    [latest] = game.sql("SELECT content FROM maple_shade_rulesversion ORDER BY number DESC LIMIT 1")
    content = game.data.house_rules.read_bytes()
    assert bytes(latest["content"]) == content
    assert (game.data.root / ".house_rules.last_good").read_bytes() == content
    return content.decode()


def test_a_value_comes_through_telnet_whole(game):
    admin, value = game.connect(), '"a=b/c |rd {e} $f(g)"'
    admin.type(f"+houserule/set gear.knife.about={value}")
    assert f"about = {value}\n" in agreed(game)
    assert value in admin.type("+houserule gear.knife.about")


def test_a_locked_database_changes_nothing(game):
    admin, before = game.connect(), agreed(game)
    with locked(game):
        admin.send("+houserule/set tactic_cost=9")
        admin.expect("cannot save")
    assert agreed(game) == before
    assert "tactic_cost = 3" in admin.type("+houserule tactic_cost")


def test_history_has_hand_edits_and_outlives_a_restore(game, tmp_path):
    game.data.house_rules.write_text(f"{agreed(game)}[gear.axe]\nprice = 1\n")
    game.reload()
    saved, backup = agreed(game), str(tmp_path / "game.zip")
    assert game.launcher("backup", backup).returncode == 0
    game.connect().type("+houserule/set gear.axe.price=2")
    game.down()
    assert game.launcher("restore", backup).returncode == 0
    game.up()
    assert agreed(game) == saved
    history = flat(game.connect().type("+houserule/history"))
    assert "edited outside the game. gear.axe: price is now 1 (was 50)." in history


def test_a_kill_at_each_step_leaves_the_old_rules_or_the_new(game):
    with game.data.settings.open("a") as settings:
        settings.write(KILL_SWITCH)
    game.reload()
    for files_replaced, in_force in ((0, 7), (1, 11), (2, 12)):
        (fuse := game.data.root / "fuse").write_text(str(files_replaced))
        game.connect().send(f"+houserule/set paycheck_days={10 + files_replaced}")
        until(lambda fuse=fuse: not fuse.exists())
        game.kill()
        game.up()
        assert f"paycheck_days = {in_force}\n" in agreed(game)
        assert f"paycheck_days = {in_force}" in game.connect().type("+houserule paycheck_days")
