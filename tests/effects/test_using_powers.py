"""Powers from the tables, through the command handler."""

import re
from dataclasses import replace

import pytest

from harness.characters import house
from harness.table import flat
from maple_shade.rules.character import Wounds
from maple_shade.rules.refusal import Refusal
from maple_shade.world.panel import parts

POWERS = """
traits.Sorcery = { kind = "power" }

[powers."Cold Grip"]
needs = { Sorcery = 2 }
cost = { Willpower = 1 }
reach = "touch"
roll = "Willpower"
difficulty = 5
resisted_by = "Stamina"
on_target = ["1 die per success lethal", "-1 die for 2 turns"]
on_self = ["heal 1 per success"]
on_botch = ["lose 1 Willpower"]

[powers.Dread]
needs = { Sorcery = 1 }
reach = 10
roll = "Manipulation + Sorcery"
difficulty = "Wits + 3"
resisted_by = "Resolve + Composure"
mental = true
on_target = ["Cowed"]

[powers.Mend]
needs = { Sorcery = 1 }
reach = "touch"
on_target = ["heal 2"]

[powers.Quicken]
needs = { Sorcery = 1 }
reflexive = true
on_self = ["+1 Dexterity for 1 turn, stacks", 'tell "Time slows."']

[powers.Veil]
needs = { Sorcery = 2 }
learned = true
price = 4
on_self = ["invisibility for the scene"]
"""


@pytest.fixture(autouse=True)
def _a_sorcerer(table):
    table.house(POWERS)
    for name in ("Ann", "Bob", "Cal"):
        table.player(name)
    table.st.type("+stat Ann/sorcery=2, willpower=4, dexterity=2, brawl=1")
    table.st.type("+stat Bob/stamina=3, dexterity=2, willpower=2")


def fight(table, *faces):
    for name, face in zip(("Ann", "Bob", "Cal"), faces or (9, 5, 1), strict=True):
        table.load(name, face)
    table.st.type("+combat/start Ann, Bob, Cal")
    table.cal.type("+pass")


def willpower(table):
    return table.ann.character.points("Willpower")


def test_a_power_is_paid_rolled_resisted_and_applied_and_can_be_undone(table):
    table.st.type("+hurt Ann=3b")
    table.bob.type("+allow Ann")
    before = table.snapshot(records=False)
    # Three successes at 5, less one resisted: two damage dice, of which one is soaked at 8.
    table.load("Ann", 5, 5, 9, 2, 6, 6)
    table.load("Bob", 6, 2, 2, 8, 7, 7)
    table.ann.type("+use cold on bob")
    table.thrown("Ann", "Bob")
    assert "It works, by 2." in flat(table.cal.heard())
    assert (table.bob.character.wounds, table.ann.character.wounds) == (Wounds(0, 1), Wounds(1))
    assert willpower(table) == 3
    assert "Cold Grip" in table.bob.type("+effect")
    table.st.type("+undo")
    assert table.snapshot(records=False) == before


@pytest.mark.parametrize(
    ("own", "resisted", "left"),
    [([2, 2, 2, 2], [], 3), ([1, 2, 2, 2], [], 2), ([5, 2, 2, 2], [6, 2, 2], 3)],
)
def test_the_cost_is_paid_whatever_comes_of_it(table, own, resisted, left):
    table.bob.type("+allow Ann")
    table.load("Ann", *own)
    table.load("Bob", *resisted)
    table.ann.type("+use Cold Grip=Bob")
    table.thrown("Ann", "Bob")
    assert (willpower(table), table.bob.character.lasting) == (left, ())


def test_outside_a_fight_it_takes_leave_which_lasts_for_the_scene(table):
    def refused():
        return "must agree first" in flat(table.ann.type("+use mend on Bob"))

    assert refused()
    assert "Only a storyteller" in table.ann.type("+allow Bob=Ann")
    table.st.type("+allow Bob=Ann")
    assert not refused()
    table.bob.type("+allow/remove Ann")
    assert refused()
    table.bob.type("+allow Ann")
    table.cal.type("+scene/start")
    table.st.type("+time/advance 3 hours")
    assert not refused()
    table.cal.type("+scene/stop")
    assert refused()


def test_a_runners_npc_needs_leave_and_a_storytellers_does_not(table):
    table.house(POWERS + "[templates.witch]\ntraits = { Sorcery = 1 }")
    table.st.type("+npc/create Crone=witch")
    assert "Crone uses Mend on Bob" in table.st.type("+as Crone=+use mend on Bob")
    table.cal.type("+scene/start")
    table.cal.type("+npc/create Hag=witch")
    assert "+allow Cal" in flat(table.cal.type("+as Hag=+use mend on Bob"))
    table.bob.type("+allow Cal")
    assert "Hag uses Mend on Bob" in table.cal.type("+as Hag=+use mend on Bob")


@pytest.mark.parametrize(
    ("who", "line", "said"),
    [
        ("Bob", "+use quicken", "Bob needs Sorcery 1 for Quicken."),
        ("Ann", "+use veil", "has not learned Veil"),
        ("Ann", "+use cold grip", "Say on whom"),
        ("Ann", "+use quicken on Cal", "works only on its user"),
        ("Ann", "+use quikcen", "Did you mean Quicken?"),
        ("Ann", "+use mend on Zed", '"Zed"'),
        ("Ann", "+use/lucky dread on Cal", "does not have the Lucky Merit"),
        ("Ann", "+roll veil", "+use Veil"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(table, who, line, said):
    table.cal.type("+allow Ann, Bob")
    before = table.snapshot()
    assert said in flat(table.player(who).type(line))
    assert table.snapshot() == before


def test_one_point_cannot_pay_both_the_cost_and_the_roll(table):
    table.bob.type("+allow Ann")
    table.st.type("+apply Ann=lose 3 Willpower")
    assert "needs 2 points of Willpower" in table.ann.type("+use/wp cold grip on Bob")


def test_a_power_is_learned_with_experience_and_its_needs(table):
    table.st.type("+stat Ann/experience=5")
    table.st.type("+stat Bob/experience=5")
    assert "needs Sorcery 2" in table.bob.type("+xp/spend veil")
    table.ann.type("+xp/spend veil")
    assert table.ann.character.experience == 1
    assert "Veil" in table.ann.type("+powers")
    table.ann.type("+use/private veil")
    assert table.cal.heard() == ""
    assert "invisibility" in table.ann.type("+effect")


def test_what_is_told_is_for_the_user_and_storytellers(table):
    assert "Time slows" not in table.bob.type("+powers quicken")
    assert "Time slows" not in flat(table.bob.type("+rule house"))
    assert "Time slows" in flat(table.st.type("+rule house"))
    assert "Time slows." in table.ann.type("+use quicken")
    assert "Time slows." in table.st.heard()
    assert "Time slows" not in table.cal.heard()


@pytest.mark.parametrize(("order", "dice", "left"), [(0, 2, 3), (2, 6, 1), (5, 8, 0)])
def test_moral_support_meets_a_mental_power_by_standing_order(table, order, dice, left):
    table.bob.sheet.store(replace(table.bob.character, support=3))
    table.bob.type(f"+resist/auto {order}")
    table.bob.type("+allow Ann")
    table.load("Ann", 4, 4, 3)
    table.load("Bob", 6, *[2] * (dice - 1))
    table.ann.type("+use dread on Bob")
    table.thrown("Ann", "Bob")
    assert table.bob.character.support == left
    assert "Cowed (Ann)" in table.bob.type("+condition")


def test_only_a_mental_power_meets_iron_will_and_moral_support(table):
    table.st.type("+stat Bob/iron will=3")
    table.bob.sheet.store(replace(table.bob.character, support=3))
    table.bob.type("+allow Ann")
    table.load("Ann", 4, 2, 2, 5, 2, 2, 2)
    table.load("Bob", *[6] * 5, *[6] * 3)
    table.ann.type("+use dread on Bob")
    table.bob.type("+resist/auto 3")
    table.ann.type("+use cold grip on Bob")
    table.thrown("Ann", "Bob")
    assert table.bob.character.support == 3


def test_in_a_fight_a_touch_can_be_dodged_and_is_still_paid_for(table):
    fight(table)
    table.bob.type("+dodge")
    assert "declares: use Cold Grip on Bob" in table.ann.type("+use cold grip on Bob")
    assert willpower(table) == 4
    table.load("Ann", 6, 2, 2, 5)
    table.load("Bob", 6, 2, 5)
    table.st.type("+combat/resolve")
    table.thrown("Ann", "Bob")
    assert willpower(table) == 3


def test_a_power_waits_for_its_place_and_is_lost_unpaid_to_a_faster_blow(table):
    fight(table, 2, 9, 1)
    table.ann.type("+declare use cold grip on Bob")
    table.bob.type("+attack Ann")
    table.load("Bob", 6, 2, 6, 6)
    table.load("Ann", 2)
    assert "Ann loses an action (use Cold Grip on Bob)" in flat(table.st.type("+combat/resolve"))
    assert willpower(table) == 4


def test_a_split_costs_the_powers_roll_and_range_is_kept(table):
    fight(table)
    table.st.type("+combat/range Ann/Bob=11")
    assert "out of Dread's reach" in flat(table.ann.type("+declare use dread on Bob"))
    assert "-2 for action 1 of 2" in flat(table.ann.type("+odds use dread on Cal; dodge"))


def test_a_reflexive_power_takes_no_action_once_a_round(table):
    fight(table)
    table.ann.type("+use quicken")
    assert table.ann.character.value("Dexterity") == 3
    assert "has used Quicken this round" in table.ann.type("+use quicken")
    assert "declares" in table.ann.type("+attack Bob")


def test_the_fallen_can_be_healed_in_a_fight_and_the_dying_stay_so(table):
    fight(table)
    table.st.type("+hurt Bob=8l")
    table.ann.type("+use mend on Bob")
    table.load("Ann", 5)
    table.st.type("+combat/resolve")
    table.thrown("Ann")
    assert (table.bob.character.wounds, table.bob.character.fate) == (Wounds(0, 5), "dying")


def test_nobody_reaches_into_a_fight_from_outside(table):
    table.bob.type("+allow Ann")
    table.st.type("+combat/start Bob, Cal")
    assert "Bob is in a fight" in table.ann.type("+use mend on Bob")


def test_odds_come_beforehand_and_use_only_what_the_asker_knows(table):
    first = table.ann.type("+odds use dread on Bob")
    table.st.type("+stat Bob/wits=5, willpower=10")
    assert table.ann.type("+odds use dread on Bob") == first
    table.st.type("+stat Ann/willpower=1")
    # One die at 5 succeeds 6 times in 10, and then one die at 6 fails 5 times in 10.
    assert re.search(r"\n +1 +30\.0%", table.ann.type("+odds use cold grip on Bob"))


def test_an_entity_uses_a_power_with_its_dice_hidden(table):
    table.house(
        POWERS + '[powers.Wail]\nneeds = { Rank = 1 }\nreach = "sight"\n'
        'roll = "Power + Finesse"\non_target = ["Shaken"]'
    )
    table.st.type("+entity/create Shade=kind ghost, bane salt, rank 1, power 1, finesse 1")
    table.load("Shade", 6, 2)
    table.st.type("+as Shade=+use wail on Bob")
    assert table.bob.character.has("Shaken")
    assert "Finesse 1" not in table.bob.type("+why")


def test_the_old_alias_still_starts_lists_and_ends_a_claimed_power(table):
    table.bob.type("+powers Shroud=3 turns")
    assert "Shroud: 3 turns" in table.bob.type("+powers")
    assert "Shroud has ended" in table.bob.type("+powers/end shroud")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ('roll = "Wits + Ocult"', 'powers.X.roll: in "Wits + Ocult": "ocult" is not a trait'),
        ('on_self = ["3 leathal"]', 'Did you mean "lethal"? (line 2)'),
        ('reach = "far"', "powers.X.reach"),
        ("cost = { Strength = 1 }", 'powers.X.cost: there is no "Strength"'),
        ("needs = { Ocult = 1 }", 'Did you mean "Occult"?'),
        ('resisted_by = "Stamina"', "it needs a target"),
        ('on_botch = ["Shaken"]', "cannot botch"),
    ],
)
def test_a_row_that_would_not_work_is_refused(row, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        house(f"[powers.X]\n{row}")


def test_the_panel_offers_powers_and_lists_effects(table):
    def panel():
        return parts.panel_of(table.ann.body).parts

    fight(table)
    table.ann.type("+use quicken")
    table.st.type("+effect/secret here=Gas: -1 die")
    listed = [(one["source"], one["effect"], one["lasts"]) for one in panel()["effects"]["effects"]]
    assert listed == [
        ("Quicken", "+1 Dexterity", "1 turn"),
        ("something unseen", "-1 die", "until ended"),
    ]
    buttons = {one["label"]: one["command"] for one in panel()["combat"]["actions"]}
    assert "declares: use Dread on Bob" in table.ann.type(buttons["Use Dread on Bob"])


@pytest.mark.parametrize("typed", ["cold grip Bob", "cold at Bob", "cold grip = bob"])
def test_a_target_can_be_named_as_people_guess(table, typed):
    fight(table)
    assert "declares: use Cold Grip on Bob" in table.ann.type(f"+use {typed}")


def test_a_trait_whose_name_begins_with_use_keeps_its_odds(table):
    table.house(POWERS + '[traits."Use Rope"]\nkind = "skill"')
    assert "Odds for Use Rope + Dexterity" in table.ann.type("+odds use rope + dex")
    assert "Odds for Quicken" in table.ann.type("+odds use quicken")
