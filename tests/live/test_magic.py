"""A spell that is declared, outlives a crash, botches and is undone."""

import pytest

from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]


def test_a_declared_spell_outlives_a_crash_and_its_paradox_can_be_undone(game):
    admin, cal, bob = game.connect(), game.create("Cal"), game.create("Bob")
    admin.type("+stat Cal/creature=mage, arete=3, forces=3, quintessence=2")
    admin.type("+combat/start Cal, Bob")
    bob.type("+pass")
    cal.type("+declare cast forces 3 on Bob=witnessed, 1 quintessence")
    game.kill()
    game.up()
    admin, cal = game.connect(), game.connect("Cal")
    admin.type("+dice/load Cal=1 2 6")
    said = flat(admin.type("+combat/resolve"))
    assert "difficulty 7" in said
    assert "8 Paradox from one casting" in said
    assert "Paradox 8" in flat(cal.type("+sheet").replace(".", " "))
    admin.type("+undo")
    assert "Paradox 8" not in flat(cal.type("+sheet").replace(".", " "))
