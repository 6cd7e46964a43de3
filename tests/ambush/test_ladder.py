"""Danger Sense's roll, and what each count of successes earns."""

import pytest

from harness.characters import BOOK, NOW
from harness.fights import person
from maple_shade.rules import turns
from maple_shade.rules.ambush import danger_sense
from maple_shade.rules.ambush.danger_sense import Danger, Sensed
from maple_shade.rules.ambush.setup import Setup
from maple_shade.syntax.time import parse_power

WARY = person(Perception=3, Alertness=2, Auspex=2, Danger_Sense=2)
SNIPER = Danger("sniper", "northeast and above", 200)


def under(who, effect):
    return turns.start(who, parse_power(BOOK, "Gift", f"3 turns, {effect}"), NOW)


def pool(who, danger=SNIPER, **given):
    plan = danger_sense.plan(who, danger_sense.difficulty_of(who, danger), **given)
    return plan.dice.total, plan.difficulty.total


@pytest.mark.parametrize(
    ("weapon", "setup", "difficulty"),
    [
        ("knife", Setup(5, lunging=True), 5),
        ("knife", Setup(5), 6),
        ("knife", Setup(20), 6),
        ("light pistol", Setup(2, grapple=True), 6),
        ("light pistol", Setup(2, lunging=True), 7),
        ("rifle", Setup(99), 7),
        ("rifle", Setup(100), 8),
    ],
)
def test_the_highest_fitting_difficulty_applies(weapon, setup, difficulty):
    assert pool(WARY, danger_sense.danger_of(person(weapon), setup)) == (5, difficulty)


def test_what_is_hard_to_discover_is_at_9():
    assert pool(WARY, Danger("subtle")) == (5, 9)


def test_it_takes_the_merit_or_an_effect_that_grants_it():
    assert danger_sense.has_it(WARY)
    assert not danger_sense.has_it(person(Auspex=5))
    assert danger_sense.has_it(under(person(), "danger sense"))


def test_sharpened_senses_make_it_no_easier_but_dulled_ones_count():
    assert pool(under(WARY, "perception +3")) == pool(under(WARY, "alertness +1")) == (5, 8)
    assert pool(under(WARY, "perception -1")) == (4, 8)


def test_a_storyteller_may_add_auspex_and_move_the_difficulty():
    assert pool(WARY, allowed=("Auspex",), adjustment=-1) == (7, 7)
    assert pool(WARY, adjustment=2) == (5, 10)


@pytest.mark.parametrize(
    "earned",
    [
        Sensed(0),
        Sensed(1, "north"),
        Sensed(2, "northeast and above", 200),
        Sensed(3, "northeast and above", 200, "", 1),
        Sensed(4, "northeast and above", 200, "a sniper", 1),
        Sensed(5, "northeast and above", 200, "a sniper", 2),
        Sensed(6, "northeast and above", 200, "a sniper", 2),
        Sensed(7, "northeast and above", 200, "a sniper", 3),
        Sensed(8, "northeast and above", 200, "a sniper", 3),
        Sensed(9, "northeast and above", 200, "a sniper", 4),
    ],
    ids=lambda earned: str(earned.successes),
)
def test_each_rung_includes_the_lesser_ones_and_no_more(earned):
    assert danger_sense.sensed(WARY, SNIPER, earned.successes) == earned
    assert earned.vigilant == (earned.successes > 5)


def test_an_attacker_who_knows_denies_the_free_turns_and_nothing_else():
    sensed = danger_sense.sensed(WARY, Danger("sniper", "west", 200, knows=True), 7)
    assert sensed == Sensed(7, "west", 200, "a sniper", 0)
    assert sensed.vigilant
