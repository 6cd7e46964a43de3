"""A sniper's fight on a real server, across a reload and a crash in mid-round."""

import re

import pytest

from harness.live import running
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_fight_and_its_placeholder_outlive_a_reload_and_a_crash(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        mask = "Sniper_" + re.search(r"ID: (\d+)", ann.type("+sheet"))[1]
        for line in ("@dig/tel Alley", "@tel Ann=here", "@tel Bob=here"):
            admin.type(line)
        admin.type("+stat Ann/wits=2, dex=2, firearms=1")
        admin.type("+stat Bob/stamina=2")
        admin.type("+gear/give Ann=rifle")
        # Stealth, a missed shot, initiative; then a hit, its damage, and initiative.
        admin.type("+dice/load Ann=9 9  2 2 2  9  9 2 2  6 2 2 2 2 2 2 2 2  9")
        admin.type("+dice/load Bob=2  2  2 2  2")
        for line in ("+wield rifle", "+power Veil=3 turns", f"/cnpc 0 {mask}"):
            ann.type(line)
        ann.type("+ambush Bob=150 yards")
        assert "Round 1" in ann.type("+ambush/fire")
        bob.type("+declare other duck")
        ann.type("+shoot Bob")
        admin.heard()
        declared = admin.type("+combat")
        assert "shoot Bob" in flat(declared)
        bob.heard()

        game.reload()
        admin.heard()
        assert admin.type("+combat") == declared
        assert "Ann" not in bob.heard()
        assert "shoots Bob: 1 lethal" in flat(ann.type("+combat/next"))
        admin.heard()
        mid_round = admin.type("+combat")
        assert "under way" in mid_round

        game.kill()
        game.up()
        bob, admin = game.connect("Bob"), game.connect()
        seen = bob.type("look")
        assert (seen.count(mask), "Ann" in seen) == (1, False)
        assert admin.type("+combat") == mid_round
        ann = game.connect("Ann")
        told = bob.type("+combat/resolve")
        assert "Bob acts: duck" in told
        assert "Round 2" in told
        assert "Ann" not in told
        assert "0 loaded dice left, 0 real dice thrown" in admin.type("+dice Ann")
        admin.type("+combat/end")
        assert "Veil: 2 turns (20 minutes)" in ann.type("+power")
        ann.type("/cnpc/remove")
        bob.heard()
        assert mask not in bob.type("look")
        assert "Traceback" not in game.server_log()


def test_a_sniper_watches_and_listens_from_a_roof_across_a_reload(tmp_path):
    with running(tmp_path / "game") as game:
        admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        mask = "Sniper_" + re.search(r"ID: (\d+)", ann.type("+sheet"))[1]
        for line in (
            *("@dig/tel Quay", "@tel Bob=here", "@dig/tel Crane", "@tel Ann=here"),
            *("+sightline Quay=90 north", "+stat Ann/wits=2", "+gear/give Ann=rifle"),
            *("+dice/load Ann=9 9", "+dice/load Bob=2"),
        ):
            admin.type(line)
        ann.type(f"/cnpc 0 {mask}")
        assert "[Sights] You see Bob." in ann.type("look quay")
        assert "you are unseen" in ann.type("+ambush Bob")
        assert "Ann" not in bob.type("+where")
        game.reload()
        ann.heard()
        bob.type("ooc Back.")
        bob.type("say All quiet.")
        assert flat(ann.heard()) == '[Sights] Bob says, "All quiet."'
        assert "Traceback" not in game.server_log()
