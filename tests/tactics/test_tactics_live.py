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
