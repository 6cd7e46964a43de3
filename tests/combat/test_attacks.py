"""Attack pools and difficulties, range, cover, aim, shields and touch."""

import pytest

from harness.characters import suffering
from harness.fights import ANN, BOB, CAL, Ring, person
from maple_shade.rules import combat
from maple_shade.rules.character import HeldCondition, Wounds
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term, Topic
from maple_shade.syntax.fights.positions import read_cover

SKILLED = {"Dexterity": 3, "Brawl": 1, "Martial_Arts": 2, "Melee": 3, "Firearms": 4, "Athletics": 5}


def at_range(yards, *using, **given):
    ring = Ring(person(*using, **SKILLED | given), person())
    return ring.do(combat.set_range, ANN, BOB, yards)


@pytest.mark.parametrize(
    ("using", "typed", "title", "pool"),
    [
        ((), "attack Bob", "Dexterity + Martial Arts", (5, 6)),
        ((), "attack Bob with brawl", "Dexterity + Brawl", (4, 6)),
        (("knife",), "attack Bob", "Dexterity + Melee", (6, 6)),
        (("knife",), "punch Bob", "Dexterity + Martial Arts", (5, 6)),
        (("knife",), "throw knife at Bob", "Dexterity + Athletics", (8, 6)),
        (("light pistol",), "shoot Bob", "Dexterity + Firearms", (7, 4)),
        (("light pistol",), "attack Bob", "Dexterity + Firearms", (7, 4)),
        (("light pistol", "knife"), "attack Bob with pistol", "Dexterity + Firearms", (7, 4)),
    ],
)
def test_each_attack_has_its_pool(using, typed, title, pool):
    ring = Ring(person(*using, **SKILLED), person()).round(typed, "pass")
    assert (ring.plans(ANN)[0].title, ring.pools(ANN)) == (title, [pool])


@pytest.mark.parametrize(("yards", "difficulty"), [(2, 4), (3, 6), (20, 6), (21, 8), (40, 8)])
def test_range_sets_a_shots_difficulty(yards, difficulty):
    assert at_range(yards, "light pistol").round("shoot Bob", "pass").pools(ANN) == [
        (7, difficulty)
    ]


@pytest.mark.parametrize(
    ("weapon", "reach"),
    {
        "light revolver": 24,
        "heavy revolver": 70,
        "light pistol": 40,
        "heavy pistol": 60,
        "SMG": 50,
        "shotgun": 40,
        "assault rifle": 300,
        "rifle": 400,
        "taser": 10,
        "knife": 2,
    }.items(),
)
def test_a_gun_reaches_twice_its_range_and_a_blade_two_yards(weapon, reach):
    at_range(reach, weapon).declare(ANN, "attack Bob")
    with pytest.raises(Refusal, match=f"{reach + 1} yards away"):
        at_range(reach + 1, weapon).declare(ANN, "attack Bob")


def test_a_weapon_is_thrown_five_yards_a_dot_of_strength_and_only_once():
    with pytest.raises(Refusal, match="out of the knife's range"):
        at_range(11, "knife").declare(ANN, "throw knife at Bob")
    ring = at_range(10, "knife").round("throw knife at Bob", "pass")
    with pytest.raises(Refusal, match="has thrown the knife"):
        ring.declare(ANN, "throw knife at Bob")
    assert ring.who[ANN].using("melee") is None


def test_a_named_weapon_is_drawn():
    ring = Ring(person("knife", "sword"), person()).round("attack Bob with knife", "pass")
    assert ring.who[ANN].using("melee").name == "knife"


@pytest.mark.parametrize(("cover", "difficulty"), [("none", 6), ("prone", 7), ("half cover", 8)])
def test_prone_adds_one_and_cover_two_as_claims(cover, difficulty):
    ring = (
        at_range(10, "rifle")
        .do(combat.set_cover, BOB, read_cover(cover))
        .round("shoot Bob", "pass")
    )
    assert ring.pools(ANN) == [(7, difficulty)]
    assert len(ring.plans(ANN)[0].claims) == (1 if cover == "none" else 2)


def test_a_difficulty_over_ten_takes_a_threshold():
    ring = at_range(30, "light pistol").do(combat.set_cover, BOB, combat.Cover.COVER)
    ring.world["shot_terms"] = lambda shooter, target: [Term(1, "night", Topic.SNIPER)]
    ring.round("shoot Bob", "pass", Ann="9 9 8 8 8 8 8")
    assert (ring.plans(ANN)[0].threshold, ring.rolls[0].successes) == (2, 0)


def test_what_hinders_a_shot_hinders_a_throw():
    ring = at_range(10, "knife")
    ring.world["shot_terms"] = lambda shooter, target: [Term(1, "night", Topic.SNIPER)]
    assert ring.round("throw knife at Bob", "pass").pools(ANN) == [(8, 7)]


@pytest.mark.parametrize(("turns", "dice"), [(1, 8), (2, 9), (3, 9)])
def test_each_turn_of_aim_adds_a_die_up_to_perception_for_one_shot(turns, dice):
    ring = at_range(10, "rifle", Perception=2)
    for _ in range(turns):
        ring.round("aim Bob", "pass")
    assert ring.round("shoot Bob", "pass").pools(ANN) == [(dice, 6)]
    assert ring.round("shoot Bob", "pass").pools(ANN) == [(7, 6)]


def test_aim_is_for_one_target_and_a_scope_needs_two_turns():
    ring = Ring(person("rifle", "scope", Perception=3), person(), person())
    ring.round("aim Cal", "pass", "pass").round("aim Bob", "pass", "pass")
    assert ring.round("shoot Bob", "pass", "pass").pools(ANN) == [(3, 4)]
    ring.round("aim Bob", "pass", "pass").round("aim Bob", "pass", "pass")
    assert ring.round("shoot Bob", "pass", "pass").pools(ANN)[0] == (4, 2)


@pytest.mark.parametrize(
    ("armor", "dice"),
    {
        "reinforced clothing": 5,
        "armor shirt": 4,
        "kevlar vest": 4,
        "flak jacket": 3,
        "riot gear": 2,
    }.items(),
)
def test_armor_costs_dexterity_dice(armor, dice):
    assert at_range(2, armor).round("attack Bob", "pass").pools(ANN) == [(dice, 6)]


def test_wounds_cost_the_attack_dice_but_not_its_damage():
    ring = at_range(2, wounds=Wounds(4)).round("attack Bob", "pass", Ann="6 2 2  2 2 2")
    assert ring.pools(ANN) == [(3, 6), (3, 6)]


def test_a_shield_hinders_those_in_front_even_if_its_bearer_does_not_defend():
    ring = Ring(person(), person("riot shield"))
    assert ring.round("attack Bob", "pass").pools(ANN) == [(2, 7)]
    ring.do(combat.set_behind, ANN, BOB).round("attack Bob", "pass")
    assert ring.pools(ANN) == [(2, 6)]
    assert ring.plans(ANN)[0].claims == ("the attack comes from behind",)
    ring.do(combat.set_behind, ANN, BOB, False)
    assert ring.round("attack Bob", "pass").pools(ANN) == [(2, 7)]


def test_a_shield_does_not_hinder_a_shot():
    ring = Ring(person("rifle"), person("riot shield")).round("shoot Bob", "pass")
    assert ring.pools(ANN) == [(2, 4)]


def test_cowed_costs_two_dice_against_its_source_until_they_are_injured():
    ann = suffering(person(Brawl=2), HeldCondition("Cowed", BOB, "Bob"))
    ring = Ring(ann, person(), person())
    assert ring.round("attack Cal", "pass", "pass").pools(ANN) == [(4, 6)]
    ring.round("attack Bob", "pass", "pass", Ann="6 2  6 2 2", Bob="6 2 2")
    assert ring.who[ANN].has("Cowed")
    ring.round("attack Bob", "pass", "pass", Ann="6 2  6 2 2", Bob="2 2 2")
    assert (ring.who[ANN].has("Cowed"), ring.who[ANN].beats) == (False, 1)


def test_willpower_buys_the_demoralized_only_a_die():
    ring = Ring(suffering(person(Wits=9), "Demoralized"), person())
    assert ring.round("attack Bob/wp", "pass", Ann="2 2 2").rolls[0].successes == 0


def test_moral_support_takes_dice_from_the_next_attack_that_is_not_a_firearms():
    ring = Ring(person("rifle", Firearms=3), person(Brawl=3), person(guard=2))
    ring.round("shoot Cal", "attack Cal", "pass")
    assert (ring.pools(ANN), ring.pools(BOB), ring.who[CAL].guard) == ([(5, 4)], [(3, 6)], 0)


def test_a_ward_forbids_attacks_at_declaration_and_at_the_slot():
    ring = Ring(person(), person()).declares("attack Bob", "pass")
    ring.world["warded"] = lambda attacker, target: (attacker, target) == (ANN, BOB)
    assert "A ward keeps Ann from attacking Bob" in ring.resolve(Ann="").said
    with pytest.raises(Refusal, match="A ward"):
        ring.declare(ANN, "grapple Bob")


def test_a_pool_over_the_limit_is_cut_and_does_not_stall_the_round():
    ring = Ring(person(Dexterity=200), person()).round("attack Bob", "pass")
    assert ring.pools(ANN) == [(100, 6)]


def test_a_touch_does_no_damage_and_then_the_power_is_rolled():
    ring = Ring(person(Brawl=1, Occult=3), person())
    ring.round("touch Bob with wits + occult vs 7", "pass", Ann="6 6 6  7 7 6 2 2", Bob="")
    assert (ring.pools(ANN), ring.wounds(BOB)) == ([(3, 6), (5, 7)], (0, 0, 0))
    assert "Ann's power, Wits + Occult: 2 successes (#2)" in ring.said


def test_a_dodged_touch_rolls_no_power():
    ring = Ring(person(), person()).round("touch Bob with 5", "dodge", Ann="6 2", Bob="6 2")
    assert "power" not in ring.said


def test_both_rolls_of_a_touch_are_one_action():
    ring = Ring(person(Brawl=2), person()).round("touch Bob with 5; dodge", "pass", Ann="6 2 2 2 2")
    assert ring.pools(ANN) == [(2, 6), (3, 6)]
