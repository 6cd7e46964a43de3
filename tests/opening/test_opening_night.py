"""Two strangers, from `create` to an exorcism, on a normal game with real dice."""

import pytest

from harness.live import running
from harness.table import flat

pytestmark = pytest.mark.live

# Each try succeeds more often than not, so running out of them means a fault.
TRIES = 40


def test_two_new_accounts_exorcise_the_starter_ghost(tmp_path):
    with running(tmp_path / "game", rehearsal=False) as game:
        staff, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
        assert "approves your sheet" in flat(ann.type("town"))
        for name, player, kind in (("Ann", ann, "exorcist"), ("Bob", bob, "counselor")):
            player.type(f"+chargen/take {kind}")
            player.type("+chargen/submit")
            assert f"Approve {name}" in staff.type("+jobs")
            assert "$3,000 to start" in staff.type(f"+approve {name}")
            assert "Town Square" in player.type("+ic")
        assert "No command" in staff.type("+dice/load Ann=10")

        ann.type("+cell/create Night Watch")
        ann.type("+cell/invite Bob")
        bob.type("+cell/join Night Watch")
        staff.type("+xp/award Ann, Bob=2/first night")
        ann.type("+tactic/buy exorcism")
        assert "learns Exorcism" in bob.type("+tactic/buy exorcism")

        for _ in range(TRIES):
            if "learns a bane" in ann.type("+research Gray Widow"):
                break
            staff.type("+time/advance 1 hour")
        assert "salt" in bob.type("+banes")
        ann.type("+buy sample of salt")

        for player in (ann, bob):
            for way in ("north", "house", "parlor"):
                player.type(way)
        ann.type("+scene/start The wake")
        for _ in range(TRIES):
            assert "opens Exorcism" in ann.type("+tactic exorcism=Gray")
            bob.type("+tactic/join")
            if "driven out" in flat(ann.type("+tactic/perform")):
                break
            staff.type("+time/advance 1 week")
        assert "Characters: Ann\n" in bob.type("look") + "\n"
        assert "banished" in staff.type("+entity/manifest Gray Widow=materialized")
        assert "Traceback" not in game.server_log()
