"""What effects do to rolls, and what the chronicle lets none of them do."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, NOW, character, house, quickly, request, rolled, suffering
from harness.fights import ANN, BOB, Ring, person
from maple_shade.rules import combat, gear, health, toughness, turns
from maple_shade.rules.ambush import contest, danger_sense
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.character import Harm, Item, PowerEffect, RunningPower
from maple_shade.rules.conditions import TacticAim
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.resulting import Cause
from maple_shade.rules.results import Amount, Damage
from maple_shade.rules.terms import Topic


def gifted(*phrases, using=(), **given):
    """With two dots of a power that has these effects."""
    book = house(f'traits.Gift = {{ kind = "power", effects = {json.dumps(phrases)} }}')
    return person(*using, book=book, Gift=2, **given)


def figures(who, asked):
    plan = plan_unchecked(who, asked)
    return plan.dice.total, plan.difficulty.total


def hiding(who, **setup):
    return figures(who, contest.stealth_request(who, Setup(**setup), Switches()))


def sensing(who, *allowed):
    threat = danger_sense.difficulty_of(who, danger_sense.Danger("sniper"))
    plan = danger_sense.plan(who, threat, allowed)
    return plan.dice.total, plan.difficulty.total


def rolls_of(ring, roller):
    return [(plan.title, plan.dice.total, plan.difficulty.total) for plan in ring.plans(roller)]


@pytest.mark.parametrize(
    ("phrase", "asked", "expected"),
    [
        ("+1 die", request("dex"), (3, 6)),
        ("+1 die", request("willpower"), (4, 6)),
        ("+1 die", request("str", kinds=(RollKind.DAMAGE,)), (2, 6)),
        ("+2 dice per dot to Wits", request("wits + dex"), (8, 6)),
        ("+2 dice per dot to Wits", request("5 - wits"), (3, 6)),
        ("+1 die to physical or Dexterity", request("str + dex"), (5, 6)),
        ("+1 die to social", request("str"), (2, 6)),
        ("+1 die to dodge", request("dex + dodge"), (3, 6)),
        ("-2 difficulty to mental", request("wits"), (2, 4)),
        ("-20 difficulty", request("wits"), (2, 2)),
        ("-20 difficulty", request("wits", cofd=True), (2, 0)),
        ("+1 Strength per dot", request("str"), (4, 6)),
        ("-5 Wits to resisting", request("wits + 3"), (5, 6)),
        ("-5 Wits to resisting", request("wits + 3", kinds=(RollKind.RESISTING,)), (3, 6)),
        ("+1 die to Warding", request("wits", tactic=TacticAim("Warding")), (3, 6)),
        ("+1 die to Warding", request("wits", tactic=TacticAim("Exorcism")), (2, 6)),
        ("+1 die in a fight", request("dex"), (2, 6)),
        ("+1 Potence", request("str"), (3, 6)),
    ],
)
def test_an_effect_counts_in_the_rolls_that_it_names(phrase, asked, expected):
    assert figures(gifted(phrase), asked) == expected


@pytest.mark.parametrize(
    ("asked", "dice"),
    [
        (request("str"), 5),
        (request("str", cofd=True), 5),
        (request("str + potence"), 5),
        (request("dex"), 2),
    ],
)
def test_potence_counts_once_in_any_pool_with_strength(asked, dice):
    assert figures(person(Potence=3), asked)[0] == dice


def test_an_effect_waits_for_its_form_its_fight_and_its_ground():
    wolf = gifted("+1 die to Wits in lupus form", "+2 Wits in a fight", creature="werewolf")
    states = (wolf, replace(wolf, form="lupus"), turns.enter_fight(wolf, NOW))
    assert [figures(who, request("wits"))[0] for who in states] == [2, 3, 4]
    owl = gifted("+3 dice to ambush at night")
    assert (hiding(owl), hiding(owl, surroundings=("", "Night"))) == ((2, 6), (5, 6))


def test_what_takes_no_roll():
    who = gifted("+1 health level per dot", "invisibility", "blur 2", "danger sense", Huge_Size=4)
    assert len(health.levels(who)) == 7 + 2 + 1
    assert (hiding(who), contest.detection_difficulty(who, Setup()).total) == ((2, 3), 8)
    assert danger_sense.has_it(who)


def test_spotting_is_both_rolls_to_find_an_ambusher():
    who, first = gifted("+2 dice to spotting"), contest.detection_difficulty(person(), Setup())
    asked = contest.detection_request(first, True), contest.second_request(first, True, Switches())
    assert [figures(who, one)[0] for one in asked] == [3, 3]


def test_every_table_can_carry_effects_and_they_add_up():
    rows = ("creatures.werewolf", "forms.homid", "conditions.Shaken", "gear.scope", "gear.knife")
    book = house("\n".join(f'{row}.effects = ["+1 die"]' for row in rows))
    who = suffering(person("scope", "scope", "knife", creature="werewolf", book=book), "Shaken")
    labels = [term.label for term in plan_unchecked(who, request(1)).dice.terms]
    assert labels == ["as typed", "as a werewolf", "homid form", "scope", "knife", "Shaken"]
    assert figures(gear.put_away(who, Item("knife", in_use=True)), request(1))[0] == 5


def test_a_conditions_limits_and_its_end_go_by_its_effects_too():
    book = house('conditions.Disquieted = { dice = 0, effects = ["+2 difficulty"] }')
    who = suffering(person(book=book), "Disquieted")
    made, after = rolled(who, request("wits"), [6, 6])
    assert (made.successes, after.has("Disquieted")) == (2, True)
    made, after = rolled(who, request("resolve"), [7, 8])
    assert (made.successes, after.has("Disquieted")) == (1, False)


def test_an_older_key_on_a_built_in_row_replaces_its_figure():
    book = house(
        """
        forms.crinos.attributes.Dexterity = 3
        gear."kevlar vest" = { dexterity_penalty = 2, rating = 1 }
        gear."ghillie suit".camouflage_dice = 1
        conditions.Disquieted = { dice = -1, traits = ["Dexterity"] }
        traits."Huge Size".health_levels = 2
        """
    )
    who = person("kevlar vest", "ghillie suit", creature="werewolf", book=book, Huge_Size=4)
    who = suffering(replace(who, form="crinos"), "Disquieted")
    assert hiding(who, surroundings=("forest",)) == (2 + 3 + 1 - 2 - 1, 6)
    assert len(health.levels(who)) == 9
    ring = Ring(person(book=book), who).round("attack Bob", "pass", Ann="6 2 6 2 2")
    assert rolls_of(ring, BOB) == [("Stamina + kevlar vest", 6 + 1, 6)]


def test_a_conditions_dice_with_no_limits_count_even_in_soak():
    book = house("conditions.Shaken.dice = -1")
    ring = Ring(person(book=book), suffering(person(book=book), "Shaken"))
    assert rolls_of(ring.round("attack Bob", "pass", Ann="6 2 6 2 2"), BOB) == [("Stamina", 2, 6)]


def test_any_trait_can_soak_aggravated_damage():
    book = house('creatures.human.aggravated_soak = "willpower"')
    assert toughness.aggravated_soak_trait(character(book=book)) == "Willpower"
    with pytest.raises(Refusal, match=r'there is no "fortitud"\. Did you mean "fortitude"'):
        house('creatures.human.aggravated_soak = "fortitud"')


@pytest.mark.parametrize(
    ("phrase", "worn", "soaks"),
    [
        ("+1 die to soak", (), [("Stamina", 4, 8)]),
        ("+2 dice per dot to soak", (), [("Stamina", 7, 8)]),
        ("-1 die per dot to soak", (), [("Stamina", 1, 8)]),
        ("+1 die to soak", ("kevlar vest",), [("Stamina", 4, 8), ("kevlar vest", 3, 6)]),
        ("-3 difficulty to soak", ("kevlar vest",), [("Stamina", 3, 5), ("kevlar vest", 3, 6)]),
    ],
)
def test_the_bodys_soak_is_apart_from_the_armors(phrase, worn, soaks):
    victim = gifted(phrase, using=worn)
    ring = Ring(person("knife", book=victim.book), victim)
    assert rolls_of(ring.round("attack Bob", "pass", Ann="6 2 6 2 2 2"), BOB) == soaks


@pytest.mark.parametrize(
    ("phrase", "soaks"),
    [
        ("+2 dice to soak", [("Stamina", 3, 8), ("scope", 2, 6)]),
        ("-2 dice to soak", [("Stamina", 1, 8)]),
    ],
)
def test_gear_soaks_as_armor_does_or_hinders_the_body(phrase, soaks):
    book = house(f'gear.scope.effects = ["{phrase}"]')
    ring = Ring(person("knife", book=book), person("scope", book=book))
    assert rolls_of(ring.round("attack Bob", "pass", Ann="6 2 6 2 2 2"), BOB) == soaks


def test_what_adds_to_soak_lets_one_block_a_blade():
    victim = gifted("+1 die to soak", "+1 die to defense", "+5 dice to dodge")
    ring = Ring(person("knife", book=victim.book), victim)
    ring.round("attack Bob", "block", Ann="6 2", Bob="6 2 2")
    assert rolls_of(ring, BOB) == [("Dexterity + Brawl", 3, 6)]


@pytest.mark.parametrize(
    ("action", "dice"), [("attack Bob with fists", 5), ("shoot Bob", 7), ("throw knife at Bob", 3)]
)
def test_the_kinds_of_attack(action, dice):
    phrases = "+1 die to attack", "+2 dice to close attack", "+4 dice to shot"
    who = gifted(*phrases, using=("knife", "light pistol"))
    assert Ring(who, person(book=who.book)).round(action, "pass").plans(ANN)[0].dice.total == dice


def test_a_thrown_weapon_keeps_its_effects_as_it_leaves_the_hand():
    book = house('gear.knife.effects = ["+1 die to attack or damage"]')
    ring = Ring(person("knife", book=book), person(book=book))
    ring.round("throw knife at Bob", "pass", Ann="6 2 2 2 2 2 2 2")
    assert [plan.dice.total for plan in ring.plans(ANN)] == [3, 5]


def test_initiative_and_extra_actions():
    who = gifted("+3 initiative per dot", "+1 extra action in a fight")
    ring = Ring(who, person(book=who.book))
    assert ring[ANN].initiative.total - ring[BOB].initiative.total == 6
    ring.declare(ANN, "pass").declare(ANN, "attack Bob", extra=True)
    with pytest.raises(Refusal, match="a dot of Celerity, a dot of Gift or a point of Rage"):
        ring.declare(ANN, "attack Bob", extra=True)


def changes(what, *aims):
    amounts = st.integers(-20, 20).filter(bool)
    phrase = st.builds(f"{{:+}} {what} to {{}}".format, amounts, st.sampled_from(aims))
    return st.lists(phrase, min_size=1, max_size=3)


@pytest.mark.slow
@quickly
@given(changes("difficulty", "all rolls", "defense", "dodge", "physical", "Dexterity"))
def test_a_bullet_is_dodged_at_9(phrases):
    dodger = gifted(*phrases)
    ring = Ring(person("light pistol", book=dodger.book), dodger).declares("shoot Bob", "dodge")
    assert ring.resolve(Ann="6 2 2 2 2 2 2").plans(BOB)[0].difficulty.total == 9


@pytest.mark.slow
@quickly
@given(changes("difficulty", "all rolls", "ambush", "Stealth", "physical"))
def test_stealth_stops_at_3(phrases):
    who, change = gifted(*phrases, "invisibility"), sum(int(one.split()[0]) for one in phrases)
    assert hiding(who)[1] == max(3, 6 - 3 + change)
    assert figures(who, request("dex + stealth"))[1] >= 3


def test_only_a_storyteller_eases_danger_sense():
    sharp = "-3 difficulty", "-1 difficulty to mental", "+2 Perception", "+2 dice to Alertness"
    assert sensing(gifted(*sharp, "+2 dice to spotting")) == sensing(person()) == (1, 8)
    assert sensing(gifted("+1 difficulty to Perception", "+1 die to danger sense")) == (2, 9)
    seer = gifted("+1 die per dot to danger sense if allowed", Auspex=3)
    assert [sensing(seer, *names)[0] for names in ((), ["Gift"], ["Gift", "Auspex"])] == [1, 3, 6]


def test_a_tasers_damage_is_fixed():
    shooter = gifted("+9 dice to damage", "+9 Strength", using=("taser",))
    ring = Ring(shooter, person(book=shooter.book))
    assert ring.round("shoot Bob", "pass", Ann="6 6", Bob="2 2 2").who[BOB].wounds.bashing == 5


def test_the_threshold_follows_from_the_final_difficulty():
    assert plan_unchecked(gifted("+7 difficulty"), request("dex")).threshold == 4
    assert plan_unchecked(gifted("-1 difficulty"), request("dex", vs=13)).threshold == 3


def test_a_running_power_can_lend_or_take_the_dots_that_an_effect_counts():
    def under(amount, **given):
        power = RunningPower("Surge", 1, None, PowerEffect.TRAIT, amount, "Potence")
        return replace(person(book=BOOK, **given), powers=(power,))

    assert figures(under(2), request("str"))[0] == 4
    assert figures(under(-5, Potence=2), request("str"))[0] == 2


def test_dice_to_soak_do_not_let_a_vampire_soak_aggravated_damage():
    victim = gifted("+1 die to soak", creature="vampire")
    ring, cause = Ring(person(book=victim.book), victim), Cause("claws", Topic.POWERS, ANN)
    for harm, soaks in ((Harm.AGGRAVATED, []), (Harm.LETHAL, [(4, 6)])):
        ring.do(combat.apply_results, BOB, [Damage(Amount(1), harm)], cause)
        assert ring.pools(BOB) == soaks
