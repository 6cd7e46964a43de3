"""Running a scene gives no power over others, and mints nothing."""

import pytest

from harness.table import flat
from maple_shade.world.kernel import consents

POWERS = """
[powers]
Bolt = { reach = "sight", on_target = ["1 bashing, unsoakable"] }
Mend = { reach = "sight", on_target = ["heal 1"] }

[powers.Numb]
cast_as = "demon"
needs = { "Lore of the Flesh" = 1 }
reach = "sight"
roll = "Wits"
on_target = ["heal 1"]
on_tainted_target = ["1 lethal, unsoakable"]
"""


@pytest.fixture
def ann(table):
    table.ann.type("+scene/start")
    table.ann.type("+npc/create Goon=cop")
    return table.ann


def test_an_npc_is_a_template_or_keeps_within_the_budget(table, ann):
    before = table.snapshot()
    for line in (
        "+stat Goon/dex=10",
        "+as Goon=+stat firearms=5, brawl=5, melee=5, stealth=5, dodge=5, athletics=5",
    ):
        assert "new character's budget" in flat(ann.type(line))
    assert "Only a storyteller" in ann.type("+as Goon=+power Might=9 turns, strength +5")
    assert table.snapshot() == before
    assert "now has Dexterity 3" in ann.type("+stat Goon/dex=3")
    table.st.type("+combat/start Goon, Ann")
    assert "is in a fight" in ann.type("+stat Goon/dex=2")
    assert "now has Dexterity 10" in table.st.type("+stat Goon/dex=10")


@pytest.mark.parametrize("leave", ["+allow Ann", "+use Bolt on Goon"])
def test_it_harms_only_one_who_allows_its_runner_or_attacks_it(table, ann, leave):
    table.house(POWERS)
    bob = table.bob
    assert "+allow Ann" in flat(ann.type("+as Goon=+use Bolt on Bob"))
    bob.type(leave)
    ann.type("+as Goon=+use Bolt on Bob")
    assert bob.character.wounds.bashing == 1
    assert "Goon" not in bob.type("+allow")


def test_an_attack_frees_that_npc_alone(table, ann):
    table.house(POWERS)
    ann.type("+npc/create Other=cop")
    table.bob.type("+use Bolt on Goon")
    assert consents.may_harm(table.sheet("Goon"), table.bob.sheet)
    assert not consents.may_harm(table.sheet("Other"), table.bob.sheet)
    assert "must agree first" in flat(ann.type("+use Bolt on Bob"))


def test_declaring_a_power_is_no_way_round(table, ann):
    table.house(POWERS)
    table.st.type("+stat Goon/creature=demon, house=devourer, lore of the flesh=1")
    table.st.type(f"+combat/start Goon, Ann, {table.bob.name}")
    assert "cannot help you" in flat(ann.type("+as Goon=+declare use Mend on Ann"))
    assert "+allow Ann" in flat(ann.type("+as Goon=+declare use Numb on Bob"))
    assert "declares" in ann.type("+as Goon=+declare use Mend on Bob")


def test_ones_own_npc_neither_heals_nor_resolves(table, ann):
    table.house(POWERS)
    assert "cannot help you" in ann.type("+as Goon=+use Mend on Ann")
    table.st.type("+condition/add Ann=Cowed/Goon")
    table.load("Ann", *[9] * 10)
    assert "success" in ann.type("+roll 5 + cha + intimidation at Goon")
    assert (ann.character.has("Cowed"), ann.sheet.beats) == (True, 0)


def test_stopping_a_scene_cuts_nobodys_hour_short(table, ann):
    bob = table.bob
    bob.type("+allow Ann")
    table.st.type("+apply Bob=+1 die for the scene/a blessing")
    ann.type("+scene/stop")
    for wait, lasts in (("59m", True), ("1m", False)):
        table.st.type(f"+time/advance {wait}")
        assert (bool(bob.character.lasting), consents.allows(bob.sheet, ann.sheet)) == (
            lasts,
            lasts,
        )


def test_as_and_delete_take_lists_and_wildcards(table, ann):
    ann.type("+npc/create 2 Thug=thug")
    table.st.type("+npc/create Thug 3=thug")
    assert ann.type("+as Thug*=say Hey.").count("Hey.") == 2
    assert ann.type("+as Goon, Thug 2=say Hey.").count("Hey.") == 2
    refused = ann.type("+as Goon, Thug 3=say Hey.")
    assert "Only a storyteller" in refused
    assert "Hey." not in refused
    assert "Thug 1 and Thug 2 are deleted" in ann.type("+npc/delete Thug*")


def test_every_npc_that_is_attacked_may_answer_and_none_is_armed_in_a_fight(table, ann):
    ann.type("+npc/create Other=cop")
    table.bob.type("+combat/start Goon, Other")
    assert "is in a fight" in ann.type("+gear/give Goon=shotgun")
    for name in ("Bob", "Goon", "Other"):
        table.load(name, *[2] * 40)
    table.bob.type("+declare attack Goon; attack Other")
    assert "moves toward" not in table.bob.type("+combat/resolve")
    assert all(consents.may_harm(table.sheet(npc), table.bob.sheet) for npc in ("Goon", "Other"))


@pytest.mark.parametrize(("fighter", "left"), [("Ann", 2), ("Bob", 0)])
def test_beating_an_npc_resolves_nothing_for_its_runner_alone(table, ann, fighter, left):
    table.house(POWERS)
    player = table.player(fighter)
    for condition in ("Cowed/Goon", "Demoralized"):
        table.st.type(f"+condition/add {fighter}={condition}")
    for line in ("+combat/start Goon", "+use Bolt on Goon"):
        player.type(line)
    table.load("Goon", *[2] * 40)
    table.st.type("+combat/resolve")
    table.st.type("+combat/leave Goon")
    assert (len(player.character.conditions), player.sheet.beats) == (left, 2 - left)
