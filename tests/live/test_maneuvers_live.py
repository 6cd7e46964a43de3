"""A stake and an empty gun on a running game, across a crash."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_stake_and_an_empty_gun_outlive_a_crash(game):
    admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    admin.type("+stat Ann/dex=4, melee=4, firearms=1")
    admin.type("+stat Bob/creature=vampire")
    admin.type("+gear/give Ann=SMG")
    admin.type("+gear/give Ann=stake")
    admin.type("+combat/start Ann, Bob")
    admin.type("+declare Bob=pass")
    ann.type("+declare full auto Bob; stake Bob")
    admin.type(f"+dice/load Ann={'2 ' * 13}9 2 2 2 2 6 6 6 2 2")
    admin.type("+dice/load Bob=2")
    assert "Bob is paralysed" in flat(admin.type("+combat/resolve"))
    admin.type("+combat/end")
    game.kill()
    game.up()
    ann, bob = game.connect("Ann"), game.connect("Bob")
    assert "Bob is paralysed" in bob.type("+health")
    assert "; 0 of 30 rounds" in flat(ann.type("+gear"))
    assert "Ann reloads the SMG." in ann.type("+reload")
    assert "Ann pulls the stake out of Bob." in ann.type("+unstake Bob")
    assert "heals 1 lethal" in bob.type("+heal 1l")
