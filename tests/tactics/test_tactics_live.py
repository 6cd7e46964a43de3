"""Tactics on a real server that is reloaded and killed."""

import pytest

from harness.live import running

SHEET = "willpower=6, resolve=3, composure=3, occult=3, charisma=3"


def told(player, *lines):
    return " ".join(" ".join(map(player.type, lines)).split())


@pytest.mark.live
@pytest.mark.slow
def test_an_attempt_outlives_a_reload_and_its_results_outlive_a_crash(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        told(admin, "@dig/tel Cellar", "@tel Ann=here", "@tel Bob=here")
        ann.type("+cell/create Vigil")
        told(admin, "@dig Yard=out,in", f"+stat Ann/{SHEET}", f"+stat Bob/{SHEET}")
        told(admin, "+cell/add Vigil=Bob", "+tactic/grant Vigil=exo", "+tactic/grant Vigil=ward")
        told(admin, "+entity/create Shade=kind ghost, rank 1, power 1, resistance 1, bane salt")
        told(admin, "+banes/reveal Vigil=Shade", "+gear/give Ann=sample of salt")
        told(admin, "+dice/load Bob=8 2 2", "+dice/load Ann=8 8 8 2 8 8", "+dice/load Shade=2 2")
        ann.type("+tactic exorcism=Shade")
        bob.type("+tactic/join")

        game.reload()
        account = told(ann, "+tactic/perform")
        assert "Bob helps: 1 success" in account
        assert "banished for 3 days" in account
        told(ann, "+tactic warding=Shade/apartment", "+tactic/perform")

        game.reload()
        assert "warded against Shade and its like for 2 days" in told(admin, "+time/advance 10m")

        game.kill()
        game.up()
        admin = game.connect()
        assert "A ward bars the way" in told(admin, "+as Shade=in")
        assert "is banished" in told(admin, "+entity/manifest Shade=anchor")
        assert told(admin, "+time/advance 2 days").count("has run out") == 1
        assert "A ward" not in told(admin, "+as Shade=in")
        assert told(admin, "+time/advance 1 day").count("banishment of Shade is over") == 1
        assert "manifests" in told(admin, "+entity/manifest Shade=anchor")
        assert "Traceback" not in game.server_log()


@pytest.mark.live
@pytest.mark.slow
def test_a_declared_tactic_outlives_a_crash_in_mid_round_and_is_rolled_once(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        told(admin, "@dig/tel Cellar", "@tel Ann=here", "@tel Bob=here", "+npc/create Thug=thug")
        ann.type("+cell/create Vigil")
        told(
            admin, *(f"+stat {name}/dex=2, wits=2, brawl=3, willpower=5" for name in ("Ann", "Bob"))
        )
        told(
            admin,
            "+cell/add Vigil=Bob",
            "+tactic/grant Vigil=box",
            "+stat Thug/wits=1, athletics=1",
        )
        told(
            admin, "+dice/load Bob=10 8 2", "+dice/load Ann=5 8 8 2 2 2 2", "+dice/load Thug=1 2 2"
        )
        told(admin, "+combat/start Ann, Bob, Thug")
        ann.type("+tactic box in=Thug")
        bob.type("+tactic/join")
        ann.type("+tactic/perform/wp")
        assert "Bob is in place" in told(admin, "+combat/next")

        game.kill()
        game.up()
        admin = game.connect()
        account = told(admin, "+combat/resolve")
        assert account.count("Ann leads: 2 successes") == 1
        assert "Thug is under Box In: -2 dice" in account
        assert "Willpower 4/5" in told(admin, "+sheet Ann")
        told(admin, "+undo")
        assert "Willpower 5/5" in told(admin, "+sheet Ann")
        assert "It is declared" in told(admin, "+tactic")
        assert "Traceback" not in game.server_log()
