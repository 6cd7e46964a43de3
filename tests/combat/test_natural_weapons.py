"""Claws, bites and draining, through the command handler."""

import pytest

from harness.table import flat

WOLF = "creature=werewolf, breed=homid, auspice=ahroun"
STING = """
[creatures.scorpion]
body = "supernatural"
weapons.sting = { roll = ["Wits", "Melee"], dice = 2, difficulty = 7, damage = -1 }
"""
TALONS = """
[powers.Talons]
weapons.claw = { damage = 1, harm = "aggravated" }
[powers.Spurs]
reflexive = true
on_self = ["natural weapons for 1 turn"]
weapons.spur = {}
"""


def become(stage, **sheets):
    for name, traits in sheets.items():
        stage.player(name)
        stage.staff(f"+stat {name}/{traits}")


def blood(stage, name):
    return stage.table.sheet(name).character.points("Blood")


def test_a_crinos_claws_a_mage_with_exactly_the_dice_that_the_rules_give(table):
    ann, bob = table.ann, table.bob
    table.st.type("+stat Bob/creature=mage")
    table.st.type(f"+stat Ann/{WOLF}, dex=2, brawl=1, wits=3")
    ann.type("+shift crinos")
    table.load("Ann", 9)
    table.load("Bob", 2)
    table.st.type("+combat/start Ann, Bob")
    table.load("Ann", 7, 2, 2, 2, 6, 6, 2, 2, 2, 2, 2, 2, 9)
    table.load("Bob", 2)
    bob.type("+declare pass")
    ann.type("+declare claw Bob")
    told = flat(table.st.type("+combat/resolve"))
    table.thrown("Ann", "Bob")
    assert "Ann attacks Bob (claw): 1 success" in told
    assert "no soak: Bob takes 2 aggravated" in told
    assert "+4 crinos form, +2 claw (forms), +1 for net" in flat(ann.type("+why 2"))


@pytest.mark.parametrize(
    ("form", "typed", "difficulty", "damage", "harm"),
    [
        ("crinos", "attack Bob", 6, 2 + 4 + 2, "aggravated"),
        ("crinos", "bite Bob", 5, 2 + 4 + 1, "aggravated"),
        ("crinos", "attack Bob with my claws", 6, 2 + 4 + 2, "aggravated"),
        ("crinos", "CLAWS=bob", 6, 2 + 4 + 2, "aggravated"),
        ("crinos", "punch Bob", 6, 2 + 4, "bashing"),
        ("crinos", "attack Bob with fists", 6, 2 + 4, "bashing"),
        ("hispo", "bite Bob", 5, 2 + 3 + 2, "aggravated"),
        ("lupus", "attack Bob", 5, 2 + 1 + 1, "aggravated"),
        ("glabro", "attack Bob", 6, 2 + 2, "bashing"),
    ],
)
def test_each_form_fights_with_its_own_weapons(stage, form, typed, difficulty, damage, harm):
    become(stage, Ann=f"{WOLF}, form={form}")
    stage.start()
    stage.declare(Bob="pass", Ann=typed)
    stage.resolve(Ann="6")
    assert f"Difficulty {difficulty} " in stage.does("Ann", "+why 1")
    why = stage.does("Ann", "+why 2")
    assert f"= {damage + 1} " in why
    assert f"for {harm} damage" in why


def test_a_weapon_that_one_lacks_is_refused_with_the_way_to_it(stage):
    become(stage, Ann=WOLF)
    stage.start()
    assert "It takes crinos or hispo form" in stage.refuses("Ann", "+claw Bob")
    assert "nothing to bite with. Try attack Ann" in stage.refuses("Bob", "+bite Ann")
    assert "nothing to drain with" in stage.refuses("Bob", "+drain Ann")
    assert "Did you mean claw?" in stage.refuses("Ann", "+declare clw Bob")


def test_short_verbs_keep_their_meaning(stage):
    become(stage, Ann=f"{WOLF}, form=crinos")
    stage.start()
    assert "declares: clinch Bob" in stage.does("Ann", "+declare cl Bob")
    assert "has no gun" in stage.refuses("Ann", "+declare sh Bob")
    assert "declares: claw Bob" in stage.does("Ann", "+declare cla Bob")
    assert "declares: shift hispo" in stage.does("Ann", "+declare shi his")


def test_claws_can_be_dodged_but_not_blocked_with_bare_arms(stage):
    become(stage, Ann=f"{WOLF}, form=crinos")
    stage.start()
    stage.declare(Bob="block", Ann="claw Bob")
    assert "blocks" not in stage.resolve(Ann="6", Bob="6 6")
    stage.declare(Bob="dodge", Ann="claw Bob")
    assert "Bob dodges: 1 success (#4). A miss." in stage.resolve(Ann="6", Bob="6")


def test_the_odds_and_the_prompt_lead_to_the_claws(stage):
    become(stage, Ann=f"{WOLF}, form=crinos", Bob="creature=vampire")
    odds = stage.does("Ann", "+odds bite Bob")
    assert "Odds to bite Bob" in odds
    assert "5 to bite (forms)" in odds
    assert "Odds to claw Bob" in stage.does("Ann", "+odds attack Bob")
    stage.start()
    assert "Bob can +declare attack <name>," in stage.bob.heard()
    stage.declare(Bob="pass")
    assert "Ann can +declare claw or bite <name>," in stage.ann.heard()
    assert "crinos form" in stage.does("Cal", "+combat")


def test_a_house_rules_weapon_is_declared_by_its_name(stage):
    stage.table.house(STING)
    become(stage, Ann="creature=scorpion")
    stage.start()
    assert "7 to sting" in stage.does("Ann", "+odds sting Bob")
    stage.declare(Bob="pass", Ann="sting Bob")
    assert "Bob takes 2 lethal" in stage.resolve(Ann="7 6 2 2 2 2  6 6")
    assert "+2 to sting (forms) = 6" in stage.does("Ann", "+why 1")


def test_a_powers_weapon_is_there_while_it_lasts(stage):
    stage.table.house(TALONS)
    stage.start()
    assert "nothing to claw with" in stage.refuses("Ann", "+claw Bob")
    stage.does("Ann", "+use spurs")
    stage.declare(Bob="pass", Ann="use talons; claw Bob")
    assert "Bob takes 1 aggravated" in stage.resolve(Ann="6  6")
    assert "nothing to spur with" in stage.refuses("Ann", "+declare spur Bob")
    assert "Odds to claw Bob" in stage.does("Ann", "+odds attack Bob")
    assert "Strength + 1 aggravated" in stage.does("Ann", "+powers talons")


def test_an_npc_uses_its_claws_unasked(stage):
    stage.npcs("thug", "Wolf")
    stage.staff(f"+stat Wolf/{WOLF}, form=crinos")
    stage.start("Ann", "Wolf")
    stage.declare(Ann="attack Wolf")
    assert "Wolf by default will: claw Ann" in stage.resolve()


def holding(stage, victim="Bob", spent=8):
    become(stage, Ann="creature=vampire")
    if spent:
        stage.does("Ann", f"+spend blood={spent}")
    stage.start("Ann", victim)
    assert "needs a hold" in stage.refuses("Ann", f"+declare bite {victim}")
    stage.declare(Ann=f"grapple {victim}")
    stage.staff(f"+declare {victim}=pass")
    assert f"Ann has hold of {victim}" in stage.resolve(Ann="6 6 6 6  6 6")


def test_a_vampire_bites_only_whom_it_holds(stage):
    holding(stage)
    stage.declare(Ann="bite")
    # Dexterity 2 + Brawl 2 + 1, then Strength 2 + 1 + 1 net.
    assert "Bob takes 2 aggravated" in stage.resolve(Ann="2 2 2 2 6  2 2 6 6 2 6")


@pytest.mark.parametrize(
    ("spent", "wounds", "typed", "points"),
    [(8, 0, "drain Bob", 3), (2, 0, "drain", 2), (8, 0, "drain Bob for 1", 1), (8, 5, "drain", 2)],
)
def test_draining_stops_at_the_turn_the_pool_and_the_victim(stage, spent, wounds, typed, points):
    holding(stage, spent=spent)
    if wounds:
        stage.staff(f"+hurt Bob={wounds}l")
    stage.declare(Ann=typed)
    stage.cal.heard()
    stage.resolve(Ann="6", Bob="9 9 9")
    assert blood(stage, "Ann") == 10 - spent + points
    assert stage.wounds("Bob") == (0, wounds + points)
    assert stage.table.sheet("Bob").fate == "alive"
    seen = stage.cal.heard()
    assert "Ann drinks from Bob" in seen
    assert "Blood" not in seen


def test_two_drains_in_a_turn_take_three_points_in_all(stage):
    holding(stage)
    stage.declare(Ann="drain for 2; drain")
    stage.resolve(Ann="6 2 2  6 2")
    assert (blood(stage, "Ann"), stage.wounds("Bob")) == (5, (0, 3))


def test_a_vampire_is_drained_of_its_pool(stage):
    become(stage, Bob="creature=vampire")
    stage.does("Bob", "+spend blood=8")
    holding(stage)
    stage.declare(Ann="drain")
    stage.resolve(Ann="6")
    assert (blood(stage, "Ann"), blood(stage, "Bob"), stage.wounds("Bob")) == (4, 0, (0, 0))


def test_the_full_and_the_fallen_give_nothing(stage):
    holding(stage, spent=0)
    assert "no room for more Blood" in stage.refuses("Ann", "+drain Bob")
    stage.does("Ann", "+spend blood")
    assert "at most 3 points a turn" in stage.refuses("Ann", "+drain Bob for 4")
    stage.staff("+hurt Bob=8l")
    assert "already down" in stage.refuses("Ann", "+drain Bob")


def test_a_drain_that_lapses_does_not_say_why(stage):
    holding(stage)
    stage.declare(Ann="drain")
    stage.staff("+gain Ann/blood=10")
    assert "(drain Bob). It cannot be used just now." in stage.resolve()


def test_a_players_own_npc_feeds_nobody(stage):
    stage.does("Ann", "+scene/start Supper", "+npc/create Thug=thug")
    stage.load(Thug="")
    holding(stage, "Thug")
    stage.declare(Ann="drain")
    assert "gives no Blood" in stage.resolve(Ann="6")
    assert (blood(stage, "Ann"), stage.wounds("Thug")) == (2, (0, 3))


def test_a_drain_is_undone(stage):
    holding(stage)
    stage.declare(Ann="drain")
    before = stage.snapshot()
    stage.resolve(Ann="6")
    stage.staff("+undo")
    assert stage.snapshot() == before
