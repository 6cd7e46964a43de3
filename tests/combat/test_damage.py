"""Damage, soak, stuns and tasers."""

import pytest

from harness.characters import NOW, house
from harness.fights import ANN, BOB, CAL, Ring, person
from maple_shade.rules import combat
from maple_shade.rules.character import Fate, Wounds
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal


def faces(hits, dice):
    return " ".join(["9"] * hits + ["2"] * (dice - hits)) + " "


def struck(victim, weapon="sword", damage=1, **given):
    """Ann hits by one, and her damage roll has this many successes."""
    ring = Ring(person(*filter(None, [weapon]), Strength=6, Wits=9), victim)
    gear = ring.who[ANN].book.gear.get(weapon)
    dice = 1 + (gear.damage if gear else 0) + (0 if gear and gear.kind == "firearm" else 6)
    return ring.round("attack Bob", "pass", Ann="6 2 " + faces(damage, dice), **given)


def tasered(victim, soak, book=None):
    ring = Ring(person("taser", **{"book": book} if book else {}), victim)
    return ring.round("shoot Bob", "pass", Ann="9 9", Bob=soak)


def test_four_against_a_dodge_of_one_adds_three_dice():
    ann = person("knife", Strength=3, Dexterity=3, Wits=3, Melee=2)
    ring = Ring(ann, person(Athletics=2, Stamina=2), Ann="9", Bob="2")
    ring.round(
        "attack Bob with knife", "dodge", Ann="6 7 8 9 2  6 6 6 2 2 2 2  9", Bob="6 2 2 2  7 8  2"
    )
    assert ring.wounds(BOB) == (0, 2, 0)
    assert ring.said.splitlines()[:2] == [
        "[Combat] Ann attacks Bob with the knife: 4 successes (#1). "
        "Bob dodges: 1 success (#2). A hit, by 3.",
        "[Combat] Damage 3 (#3), soak 1 (#4): Bob takes 2 lethal and is Hurt. "
        "Bob is stunned through round 1.",
    ]


def test_a_vampire_takes_a_bullet_as_bashing_and_halves_it_after_soak():
    ann = person("heavy pistol", Dexterity=3, Firearms=2)
    ring = Ring(ann, person(creature="vampire", Athletics=1, Stamina=2))
    ring.round("shoot Bob", "dodge", Ann="8 2 2 2 2  6 6 6 6 6 2  9", Bob="8 8 2  6 2  2")
    assert ring.wounds(BOB) == (2, 0, 0)


@pytest.mark.parametrize(
    ("weapon", "dice", "wounds"),
    [
        (None, 7, (1, 0, 0)),
        ("knife", 8, (0, 1, 0)),
        ("club", 9, (1, 0, 0)),
        ("sword", 9, (0, 1, 0)),
        ("axe", 10, (0, 1, 0)),
        ("light revolver", 5, (0, 1, 0)),
        ("heavy revolver", 7, (0, 1, 0)),
        ("light pistol", 5, (0, 1, 0)),
        ("heavy pistol", 6, (0, 1, 0)),
        ("SMG", 5, (0, 1, 0)),
        ("shotgun", 9, (0, 1, 0)),
        ("assault rifle", 8, (0, 1, 0)),
        ("rifle", 9, (0, 1, 0)),
    ],
)
def test_each_weapon_has_its_damage(weapon, dice, wounds):
    ring = struck(person(), weapon)
    assert (ring.pools(ANN)[1], ring.wounds(BOB)) == ((dice, 6), wounds)


def test_ones_cancel_nothing_in_damage_or_soak_and_neither_can_botch():
    ring = Ring(person(), person()).round("attack Bob", "pass", Ann="6 2  6 6 1", Bob="6 1 1")
    assert ring.wounds(BOB) == (1, 0, 0)
    ring.round("attack Bob", "pass", Ann="6 2  6 2 2", Bob="1 1 2")
    assert ring.rolls[2].roll.verdict is Verdict.FAILURE
    ring.round("attack Bob", "pass", Ann="6 2  1 1 2", Bob="")
    assert ring.rolls[1].roll.verdict is Verdict.FAILURE


def test_a_setting_makes_ones_cancel():
    book = house("ones_cancel_damage = true")
    ring = Ring(person(book=book), person(book=book))
    ring.round("attack Bob", "pass", Ann="6 2  6 6 1", Bob="6 1 2")
    assert ring.wounds(BOB) == (1, 0, 0)
    assert [rolled.successes for rolled in ring.rolls] == [1, 1, 0]


def test_potence_adds_dice_to_strength_but_not_to_a_gun():
    ring = Ring(person("light pistol", Potence=2), person())
    assert ring.round("punch Bob", "pass", Ann="6 2  2 2 2 2 2").pools(ANN)[1] == (5, 6)
    assert (
        ring.round("shoot Bob", "pass", Ann="6 2  2 2 2 2 2").plans(ANN)[1].title == "light pistol"
    )


@pytest.mark.parametrize(
    ("creature", "form", "soak", "stunned_at"),
    [
        *((mortal, "", (3, 8), 3) for mortal in ("human", "hunter", "mage", "changeling")),
        ("numina user", "", (3, 8), 3),
        ("ghoul", "", (3, 6), 3),
        ("werewolf", "homid", (3, 8), 5),
        ("werewolf", "lupus", (5, 8), 7),
        ("werewolf", "glabro", (5, 6), 7),
        ("fera", "homid", (3, 6), 5),
        ("vampire", "", (3, 6), 5),
        ("demon", "mortal", (3, 6), 5),
    ],
)
def test_lethal_soak_and_stun_follow_the_creature(creature, form, soak, stunned_at):
    victim = person(creature=creature, form=form, Huge_Size=1)
    ring = struck(victim, damage=stunned_at - 1)
    assert (ring.pools(BOB), "stunned" in ring.said) == ([soak], False)
    assert "stunned" in struck(victim, damage=stunned_at).said


def test_bashing_is_soaked_at_six_with_fortitude_and_without_wound_penalties():
    assert struck(person(Fortitude=2, wounds=Wounds(4)), "club").pools(BOB) == [(5, 6)]


def test_armor_is_thrown_after_stamina_and_at_six():
    ring = struck(person("kevlar vest"), damage=4, Bob="8 7 7  6 6 5")
    assert (ring.pools(BOB), ring.wounds(BOB)) == ([(3, 8), (3, 6)], (0, 1, 0))


@pytest.mark.parametrize(("shield", "rating"), [("riot shield", 5), ("buckler", 2)])
def test_a_shield_soaks_only_ranged_attacks(shield, rating):
    assert struck(person(shield), "rifle").pools(BOB) == [(3, 8), (rating, 6)]
    ring = Ring(person(), person(shield)).round("attack Bob", "pass", Ann="7 2  6 6 2", Bob="2 2 2")
    assert ring.wounds(BOB) == (2, 0, 0)


def test_silver_is_aggravated_to_a_werewolf_and_only_armor_soaks_it():
    wolf = person("reinforced clothing", creature="werewolf", form="crinos")
    ring = struck(wolf, "silver knife", 3, Bob="6")
    assert ring.wounds(BOB) == (0, 0, 2)
    assert struck(person(), "silver knife").wounds(BOB) == (0, 1, 0)


def test_a_shapeshifter_heals_a_level_each_round_outside_homid():
    wounds = Wounds(1, 1, 1)
    people = [person(creature="werewolf", form=form, wounds=wounds) for form in ("crinos", "homid")]
    ring = Ring(*people)
    for left in [(0, 1, 1), (0, 0, 1), (0, 0, 1)]:
        assert ring.round("pass", "pass").wounds(ANN) == left
    assert ring.wounds(BOB) == (1, 1, 1)


def test_only_the_damage_taken_counts_for_a_stun():
    assert "stunned" not in struck(person(), damage=3, Bob="8 2 2").said
    assert "stunned" not in struck(person(creature="vampire"), "club", 9).said


def test_a_stun_before_acting_costs_this_round_with_its_defenses_but_not_soak():
    ring = Ring(person(), person(), person())
    ring.declares("attack Cal", "attack Cal", "dodge Bob; attack Ann")
    ring.resolve(Ann="7 2  6 6 6", Bob="7 2  6 2 2", Cal="2 2 2  6 2 2")
    assert "Cal loses an action (attack Ann). Cal is stunned" in ring.said
    assert (ring.wounds(CAL), CAL in ring.awaited) == ((3, 0, 0), True)


def test_a_stun_after_acting_costs_the_next_round_in_which_initiative_is_still_rolled():
    ring = Ring(person(), person()).round("pass", "attack Ann", Ann="2 2 2  9", Bob="6 2  6 6 6")
    assert (ring[ANN].initiative.total, ring.awaited) == (12, [BOB])
    with pytest.raises(Refusal, match="Ann is stunned"):
        ring.declare(ANN, "dodge")
    assert ANN in ring.round(None, "pass").awaited


def test_a_killing_blow_leaves_its_victim_dying_and_out_of_the_order():
    ring = struck(person(), damage=8)
    assert "Only Ann is standing" in ring.said
    ring.next()
    assert (ring.who[BOB].fate, ring[BOB].initiative.terms) == (Fate.DYING, ())


def test_a_taser_deals_five_unrolled_whatever_the_net_successes():
    ring = tasered(person(Stamina=4), "6 6 2 2")
    assert (ring.pools(ANN), ring.wounds(BOB)) == ([(2, 4)], (3, 0, 0))
    assert "stunned" not in ring.said


def test_a_taser_may_say_otherwise():
    book = house("gear.taser.damage = 2")
    assert tasered(person(book=book), "6 2 2", book).wounds(BOB) == (1, 0, 0)


@pytest.mark.parametrize(("rules", "dice"), [("", 4), ('taser_penalty = "flat"', 2)])
def test_two_unsoaked_levels_cost_dice_for_the_next_two_turns(rules, dice):
    ring = Ring(person("taser", Wits=9), person(Dexterity=9, book=house(rules)))
    ring.round("shoot Bob", "attack Ann", Ann="9 9", Bob="6 6 6 " + faces(0, 8))
    pools = [ring.round("pass", "attack Ann").pools(BOB)[0][0] for _ in range(3)]
    assert pools == [8 - dice, 8 - dice, 8]


def test_soaking_nothing_stuns_for_a_turn_and_costs_ten_dice_for_five():
    ring = tasered(person(Stamina=6), "2 2 2 2 2 2")
    assert "stunned through round 1 and at -10 dice in rounds 2 to 6" in ring.said
    assert ring.do(combat.end).who[BOB].stunned_until is None


def test_a_taser_stuns_by_its_damage_too():
    assert "stunned through round 1" in tasered(person(), "6 2 2").said


def test_a_botched_soak_stuns_for_five_turns():
    ring = tasered(person(), "1 2 2")
    assert "stunned through round 5 and at -10 dice" in ring.said
    for _ in range(4):
        assert ring.awaited == [ANN]
        ring.round("pass")
    assert BOB in ring.awaited
    assert ring.do(combat.end).who[BOB].stunned_until is None


def test_armor_dice_count_in_judging_the_botch():
    assert "through round 1 " in tasered(person("reinforced clothing"), "1 2 2  6").said
    assert "through round 5 " in tasered(person("reinforced clothing"), "2 2 2  1").said


def test_the_longest_of_two_stuns_holds():
    ring = tasered(person(Stamina=1, Huge_Size=1), "1")
    ring.round("punch Bob", Ann="6 2  6 2 2", Bob="2")
    assert "stunned through round 5" in ring.said


def test_a_botchs_stun_becomes_five_minutes_and_the_penalty_ends_with_the_fight():
    ring = tasered(person(Dexterity=2), "1 2 2").round("pass").do(combat.end)
    assert ring.who[BOB].stunned_until == NOW + 300
    assert "stays stunned for 5 minutes" in ring.said
    assert Ring(*ring.who.values())[BOB].shocks == ()


@pytest.mark.parametrize(("seconds", "rounds"), [(300, 5), (61, 2), (1, 1), (0, 0)])
def test_a_stun_on_the_clock_comes_into_a_fight_at_a_round_a_minute(seconds, rounds):
    ring = Ring(person(), person(stunned_until=NOW + seconds))
    assert (ring[BOB].stun, ring.who[BOB].stunned_until) == (rounds, None)
