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


@pytest.mark.parametrize("power", ["bolt", "snap"])
def test_a_power_from_an_unlocated_sniper_earns_its_target_a_roll_to_find_them(table, power):
    table.st.type("+stat Ann/stealth=2")
    table.st.type("+gear/give Ann=rifle")
    table.ann.type("+wield rifle")
    table.ann.type(f"/cnpc 0 Sniper_{table.ann.sheet.pk}")
    # She hides with three successes, and misses. He sees nothing, twice.
    table.load("Ann", 9, 9, 9)
    table.load("Bob", 2)
    table.ann.type("+ambush Bob=50 yards")
    table.load("Ann", *[2] * 8)
    table.load("Bob", *[2] * 8)
    table.ann.type("+ambush/fire")
    table.bob.type("+spot")
    assert "none to make" in table.bob.type("+spot")
    table.bob.type("+pass")
    table.ann.type(f"+use {power} on Bob")
    table.st.type("+combat/resolve")
    heard = table.bob.heard()
    assert f"uses {power.title()} on Bob" in heard
    assert "You have not located" in heard
    assert "to find the shooter" in table.bob.type("+spot")


def test_a_fight_says_what_is_next_when_a_ruling_changes_that(table):
    fight(table)
    table.ann.type("+pass")
    assert "[Combat]" not in table.st.type("+apply Bob=Shaken")
    table.st.type("+apply Bob=stun 1 turn")
    assert "Ready: +combat/resolve" in table.ann.heard()


def test_an_entity_inside_a_host_is_felt_and_never_named(table):
    table.st.type("+entity/create Shade=kind ghost, bane salt, rank 1")
    table.st.type("+entity/manifest Shade=possessed/Cal")
    table.load("Shade", *[6] * 10)
    table.bob.heard()
    table.st.type("+as Shade=+use dread on Bob")
    told = [table.bob.heard(), *map(table.bob.type, ("+why", "+rolls", "+condition", "+effect"))]
    assert "Something unseen uses Dread on Bob" in told[0]
    assert all("Something unseen" in flat(one) and "Shade" not in one for one in told[:4])
    assert "Shade" not in told[4]
    assert "Shade as Something unseen" in table.st.type("+why")


def test_a_refusal_gives_what_the_user_lacks_beside_the_leave_that_is_needed(table):
    said = flat(table.bob.type("+use bolt on Ann"))
    assert "Bob needs Sorcery 1" in said
    assert "Ann must agree first" in said


def test_a_roll_in_a_slow_scene_takes_nothing_from_the_room(table):
    table.st.type("+effect here=Smoke: -2 dice")
    table.st.type("+effect Ann=Blessed: +1 die")
    table.ann.type("+scene/new Letters=Bob")
    table.load("Ann", 6, 6, 6, 6)
    assert "4 successes" in table.ann.type("+scene/roll 1=3")
    table.thrown("Ann")


def test_what_a_sniper_does_to_themselves_in_hiding_is_not_told_to_the_room(table):
    table.ann.type(f"/cnpc 0 Sniper_{table.ann.sheet.pk}")
    table.bob.heard()
    assert "is under Veil" in table.ann.type("+use veil")
    assert "takes 1 bashing" in table.st.type("+damage Ann=1 bashing, unsoakable")
    assert table.bob.heard() == ""
