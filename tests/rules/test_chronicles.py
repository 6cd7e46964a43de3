"""Chronicles dice."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import NOW, character, quickly, request, rolled
from maple_shade.rules import rolls
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal


def result(pool, faces, **switches):
    made, _ = rolled(character(), request(pool, cofd=True, **switches), faces)
    return made.verdict, made.successes


@pytest.mark.parametrize(
    ("pool", "faces", "expected"),
    [
        (3, [7, 8, 9], (Verdict.SUCCESS, 2)),
        (3, [8, 1, 1], (Verdict.SUCCESS, 1)),
        (1, [1], (Verdict.FAILURE, 0)),
        (4, [10, 8, 4, 2, 9], (Verdict.SUCCESS, 3)),
        (4, [8, 8, 9, 9], (Verdict.SUCCESS, 4)),
        (1, [10, 10, 10, 10, 8], (Verdict.EXCEPTIONAL, 5)),
    ],
)
def test_eights_succeed_tens_add_dice_and_ones_do_nothing(pool, faces, expected):
    assert result(pool, faces) == expected


@pytest.mark.parametrize(("again", "added"), [(0, 0), (10, 1), (9, 2), (8, 3)])
def test_again_moves_what_adds_a_die_and_never_the_target(again, added):
    assert result(4, [7, 8, 9, 10] + [7] * added, again=again) == (Verdict.SUCCESS, 3)


def test_there_is_no_difficulty_or_threshold():
    assert result(1, [8], vs=13) == (Verdict.SUCCESS, 1)


def test_rote_rerolls_each_miss_once_and_rerolls_add_dice():
    made, _ = rolled(character(), request(4, cofd=True, rote=True), [10, 8, 1, 7, 10, 2, 3, 9])
    assert (made.throw.rerolls, made.throw.again, made.successes) == ((10, 2), (3, 9), 4)


@quickly
@given(st.integers(1, 15), st.sampled_from([0, 8, 9, 10]), st.booleans(), st.integers(0, 10**6))
def test_every_die_thrown_is_accounted_for(pool, again, rote, seed):
    dice = LoadedDice(random.Random(seed).choices(range(1, 11), k=300))
    made, _ = rolls.roll(character(), request(pool, cofd=True, again=again, rote=rote), dice, NOW)
    throw = made.throw
    shown = throw.faces + throw.rerolls + throw.again
    assert len(throw.faces) == pool
    assert len(throw.rerolls) == rote * sum(face < 8 for face in throw.faces)
    assert len(throw.again) == sum(face >= (again or 11) for face in shown)
    assert made.successes == sum(face >= 8 for face in shown)


@pytest.mark.parametrize("face", range(1, 11))
@pytest.mark.parametrize(("pool", "again"), [("0", 10), ("1 - 4", 8)])
def test_a_chance_die_needs_a_ten_and_adds_no_die(pool, again, face):
    special = {1: (Verdict.DRAMATIC_FAILURE, 0), 10: (Verdict.SUCCESS, 1)}
    assert result(pool, [face], again=again) == special.get(face, (Verdict.FAILURE, 0))


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [([8, 10], Verdict.SUCCESS), ([1, 9], Verdict.FAILURE), ([4, 1], Verdict.DRAMATIC_FAILURE)],
)
def test_a_rote_chance_die_is_judged_by_its_reroll(faces, verdict):
    assert result(0, faces, rote=True)[0] is verdict


@pytest.mark.parametrize(("pool", "thrown"), [("2", 5), ("0", 3), ("0 - 2", 1)])
def test_willpower_adds_three_dice(pool, thrown):
    made, after = rolled(character(), request(pool, cofd=True, willpower=True), [8] * thrown)
    assert (made.successes, after.points("Willpower")) == (thrown, 1)


@pytest.mark.parametrize(
    ("pool", "chronicles", "classic"),
    [
        ("int + occult", 2, 5),
        ("int + brawl", 4, 5),
        ("int + drive", 4, 5),
        ("int + law", 6, 6),
        ("int + auspex", 5, 5),
        ("int - occult", 5, 5),
    ],
)
def test_an_untrained_ability_costs_dice_in_chronicles_only(pool, chronicles, classic):
    who = character(Intelligence=5, Law=1)
    assert plan_roll(who, request(pool, cofd=True), NOW).dice.total == chronicles
    assert plan_roll(who, request(pool), NOW).dice.total == classic


@pytest.mark.parametrize(("face", "verdict"), [(7, Verdict.DRAMATIC_FAILURE), (8, Verdict.SUCCESS)])
def test_dramatic_worsens_a_failure_and_earns_nothing_outside_a_tactic(face, verdict):
    made, after = rolled(character(), request(1, cofd=True, dramatic=True), [face])
    assert (made.verdict, after.beats) == (verdict, 0)


@pytest.mark.parametrize("switch", ["specialty", "lucky"])
def test_classic_switches_are_refused(switch):
    with pytest.raises(Refusal, match="classic"):
        plan_roll(character(Lucky=3), request(3, cofd=True, **{switch: True}), NOW)
