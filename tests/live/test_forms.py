"""A werewolf shifts and claws on a running game, across a crash."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_form_its_description_and_the_turns_rage_outlive_a_crash(game):
    admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    admin.type("+stat Ann/creature=werewolf, rage=2, dex=3")
    ann.type("+shift/desc crinos=Grey fur.")
    admin.type("+combat/start Ann, Bob")
    assert "at once" in ann.type("+shift/now crinos")
    game.kill()
    game.up()
    admin, ann, bob = game.connect(), game.connect("Ann"), game.connect("Bob")
    assert "Grey fur." in bob.type("look Ann")
    assert "1 point of Rage a turn" in flat(ann.type("+spend rage"))
    ann.type("+claw Bob")
    admin.type("+dice/load Ann=6 2 2 2 6 2 2 2 2 2 2 2")
    admin.type("+dice/load Bob=2 2 2 2")
    assert "hits Bob (claw): 1 aggravated" in flat(admin.type("+combat/resolve"))
