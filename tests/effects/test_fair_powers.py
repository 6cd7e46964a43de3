"""Powers and claims where they meet hiding, free turns and split actions."""

import pytest

from harness.table import flat
from maple_shade.rules.character import Wounds

RULES = """
traits.Sorcery = { kind = "power" }
traits.Slayer = { kind = "merit", cost = 1, effects = ["+2 dice against vampire if claimed"] }

[powers]
Bolt = { needs = { Sorcery = 1 }, reach = "sight", on_target = ["1 bashing, unsoakable"] }
Snap = { reach = "sight", reflexive = true, on_target = ["stun 1 turn"] }
Dread = { reach = "sight", roll = "Willpower", on_target = ["Cowed"] }
Veil = { on_self = ["invisibility for the scene"] }
"""


@pytest.fixture(autouse=True)
def _a_sorcerer(table):
    table.house(RULES)
    for name in ("Ann", "Bob", "Cal"):
        table.player(name)
    table.st.type("+stat Ann/sorcery=1, slayer=1, willpower=3")
    table.st.type("+stat Bob/stamina=3")


def fight(table):
    table.load("Ann", 9)
    table.load("Bob", 2)
    table.st.type("+combat/start Ann, Bob")


@pytest.mark.parametrize(("creature", "dice"), [("human", 1), ("vampire", 3)])
def test_no_refusal_of_a_claim_tells_what_the_target_is(table, creature, dice):
    table.st.type(f"+stat Bob/creature={creature}")
    assert "Any success 50.0%" in flat(table.ann.type("+odds 1 at Bob using slayer"))
    table.load("Ann", *[6] * dice)
    assert "[Roll #1]" in table.ann.type("+roll 1 at Bob using slayer")
    table.thrown("Ann")
    assert "does nothing" in table.ann.type("+roll 1 using slayer")


def test_a_split_cannot_repeat_a_power_that_has_no_dice_to_lose(table):
    fight(table)
    for second in ("use bolt on Bob", "use veil"):
        assert "Only one" in table.ann.type(f"+declare use bolt on Bob; {second}")
    assert "declares" in table.ann.type("+declare use bolt on Bob; use dread on Bob")
    table.st.type("+stat Ann/celerity=1")
    assert "declares" in table.ann.type("+declare/extra use bolt on Bob")


def forewarned(table):
    table.st.type("+stat Ann/danger sense=2, perception=3, alertness=3")
    table.load("Ann", *[9] * 6)
    table.st.type("+dangersense Ann=ranged")


def test_a_hostile_power_in_a_free_turn_starts_a_fight_and_does_its_harm(table):
    forewarned(table)
    assert "Ann has 1 free turn" in flat(table.ann.type("+declare use bolt on Bob"))
    assert (table.bob.character.wounds, table.bob.sheet.fighting) == (Wounds(1), True)


def test_any_other_power_needs_no_free_turn(table):
    forewarned(table)
    before = table.snapshot()
    assert "with +use" in flat(table.ann.type("+declare use veil"))
    assert table.snapshot() == before
