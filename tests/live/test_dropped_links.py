"""Lingering on a real server: sockets that close, a reload, a stop and a crash."""

import pytest

from harness.live import running
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_warding_and_a_lesson_outlast_every_way_of_losing_a_link(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        ann.type("+cell/create Vigil")
        for line in (
            "channel/unsub MudInfo",
            "@dig/tel Cellar",
            "@tel Ann=here",
            "@tel Bob=here",
            "+stat Ann/willpower=6, resolve=3, composure=3, occult=3, charisma=3",
            "+tactic/grant Vigil=ward",
            "+entity/create Shade=kind ghost, rank 1, power 1, resistance 1, bane salt",
            "+banes/reveal Vigil=Shade",
            "+gear/give Ann=sample of salt",
        ):
            admin.type(line)
        ann.type("+tactic warding=Shade/building")
        assert "The work begins" in ann.type("+tactic/perform")
        bob.type("+tutorial")
        assert "2 of 8" in bob.type("+tutorial/skip")
        admin.heard()

        ann = game.connect("Ann")
        assert admin.heard() == ""
        ann.close()
        admin.expect(r"\[Link\] Ann's link is down")
        deadline = game.sql("SELECT ends_at FROM maple_shade_absence")
        game.reload()
        assert "Link down: Ann\n" in admin.type("look") + "\n"
        assert game.sql("SELECT ends_at FROM maple_shade_absence") == deadline
        assert "] Trainee" in bob.type("+roll 1")
        game.connect("Ann")
        assert admin.heard() == "[Link] Ann is back."

        for stop in (game.kill, lambda: game.kill("server"), lambda: game._succeed("down")):
            stop()
            game.up()
            admin = game.connect()
            assert "Link down: Ann and Bob" in admin.type("look")
            assert "Warding" in admin.type("+tactic")
            ann, bob = game.connect("Ann"), game.connect("Bob")
            assert "] Trainee" in bob.type("+roll 1")
            assert "entered the game" not in admin.heard()

        ann.close()
        bob.send("quit")
        admin.expect("Bob has left the game")
        game.sql("UPDATE maple_shade_absence SET ends_at = 0")
        assert "Ann has left the game" in admin.expect("The attempt ends")
        assert "] Bob" in flat(game.connect("Bob").type("+roll 1"))
        assert "Traceback" not in game.server_log()
