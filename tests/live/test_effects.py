"""A power written in the running game, and what it and a ruling leave, across a crash."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]

HEX = '{ reach = "sight", roll = "Willpower", on_target = ["-1 die per success for 2 turns"] }'


def test_effects_outlive_a_crash_and_then_run_out_or_are_undone(game):
    admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    admin.type(f"+houserule/set powers.Hex={HEX}")
    bob.type("+allow Ann")
    admin.type("+dice/load Ann=6 7")
    assert "Bob is under Hex: -2 dice" in ann.type("+use hex on Bob")
    admin.type("+effect here=Smoke: -1 die for the scene")
    game.kill()
    game.up()
    admin, bob = game.connect(), game.connect("Bob")
    assert "-2 Hex (powers), -1 Smoke (effects) = 3" in flat(bob.type("+odds 6"))
    admin.type("+undo")
    assert "Smoke" not in bob.type("+effect")
    admin.type("+time/advance 20 minutes")
    bob.expect("no longer under Hex")
