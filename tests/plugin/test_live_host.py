import re

import pytest
from plugin.live_host import LiveHost

pytestmark = [pytest.mark.live, pytest.mark.slow, pytest.mark.one_database]


@pytest.fixture
def game(tmp_path):
    host = LiveHost(tmp_path)
    try:
        host.found()
        yield host
    finally:
        host.kill()


def test_an_existing_game_takes_the_plugin_in_five_lines(game, page):
    diff = re.search(r"```diff\n(.*?)```", page, re.DOTALL)[1]
    assert sum(line.startswith("+") for line in diff.splitlines()) == 5
    game.install_wheel()
    game.patch(diff)
    game.append("house_rules.toml", "time_ratio = 600")
    game.evennia("migrate")
    game.start()

    admin, _ = game.connect("admin")
    where = admin.type("py import maple_shade; self.msg(maple_shade.__file__)")
    assert str(game.bin.parent) in where
    assert (game.root / "started.txt").read_text() == "started\n"
    assert "Ann now has Dexterity 3" in admin.type("+stat Ann/dex=3"), "before she has logged in"
    assert "600 times real time" in admin.type("+time")

    ann, greeting = game.connect("Ann")
    assert "Limbo" in greeting
    assert "[Welcome]" not in greeting
    assert "It is 100%real hay." in ann.type("barn")
    assert ann.type("roll") == "You roll in the hay."
    assert "Current uptime" in ann.type("time")
    assert "Current uptime" in ann.type("@time")
    assert "Account name" in ann.type("who")
    assert "[Roll #1]" in ann.type("+roll dex vs 7")
    assert "Dexterity" in ann.type("+why")

    # The clock ends this while nobody types.
    ann.type("+power Might=2 turns, strength +1")
    ann.expect("Might has ended")

    admin.type("+stat Ann/resources=2")
    admin.type("+approve/force Ann")
    admin.send("+time/advance 3650 days")
    admin.expect("3650 days on")
    assert ann.type("+money/all").count("aycheck") > 100

    game.evennia("reload")
    ann.expect("Server restarted")
    ann.type("+power Haste=2 turns, dexterity +1")
    ann.expect("Haste has ended")
    ann.send("ooc")
    ann.expect("You go OOC")
    assert not re.search(r"Traceback|\[EE\]", game.log()), game.log()
