"""Powers that last some turns."""

import pytest

from harness.characters import BOOK, NOW, character, request
from maple_shade.rules import turns, upkeep
from maple_shade.rules.durations import DAY, MINUTE
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time import parse_power, running_power


def using(typed="3 turns", who=None, name="Shroud", now=NOW):
    return turns.start(who or character(), parse_power(BOOK, name, typed), now)


@pytest.mark.parametrize(
    ("typed", "lasts", "effect"),
    [
        ("3 turns", 3, ""),
        ("1 TURN", 1, ""),
        ("2t", 2, ""),
        ("4", 4, ""),
        ("2 turns,invis", 2, "invisibility"),
        ("2 turns, Danger Sense", 2, "danger sense"),
        ("2 turns, danger-sense", 2, "danger sense"),
        ("2 turns, blur", 2, "blur 1"),
        ("2 turns, blur 3", 2, "blur 3"),
        ("2 turns, blur +2", 2, "blur 2"),
        ("2 turns, str+2", 2, "Strength +2"),
        ("2 turns, primal-urge - 1", 2, "Primal-Urge -1"),
    ],
)
def test_a_power_reads_as_typed(typed, lasts, effect):
    power = parse_power(BOOK, "Shroud", typed)
    assert (power.turns, turns.effect_words(power)) == (lasts, effect)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "number of turns") for typed in ("", "0", "-1 turns", "1.5", "1001", "3 days")),
        ("3, flight", "No effect"),
        ("3, invisibility 2", "No effect"),
        ("3, 5", "No effect"),
        ("3, blur -1", "A blur must"),
        ("3, str +11", "The change must"),
        ("3, strenth +1", "Did you mean Strength"),
        ("3, wp +5", "not Willpower"),
        ("3, resources +5", "not Resources"),
    ],
)
def test_a_bad_power_is_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_power(BOOK, "Shroud", typed)


def test_a_power_needs_a_name():
    with pytest.raises(Refusal, match="Name the power"):
        using(name="")


def test_a_boost_changes_rolls_for_ten_minutes_a_turn():
    who = using("3 turns, str +2")
    later = (upkeep.passed(who, NOW + seconds) for seconds in (30 * MINUTE - 1, 30 * MINUTE))
    assert [plan_roll(then, request("str"), NOW).dice.total for then in later] == [3, 1]


@pytest.mark.parametrize(("minutes", "left"), [(0, [3]), (9, [3]), (10, [2]), (25, [1]), (30, [])])
def test_initiative_takes_a_turn_for_each_whole_ten_minutes(minutes, left):
    who = turns.enter_fight(using(), NOW + minutes * MINUTE)
    assert [power.turns for power in who.powers] == left


def test_a_fight_counts_rounds_and_then_hands_the_rest_back():
    who = upkeep.passed(turns.enter_fight(using(), NOW), NOW + DAY)
    after = turns.leave_fight(turns.end_round(who), NOW + DAY)
    assert [power.until for power in after.powers] == [NOW + DAY + 20 * MINUTE]


def test_a_power_started_in_a_fight_ends_with_its_last_round():
    who = turns.end_round(using("2 turns", character(fighting=True)))
    assert [(power.turns, power.until) for power in who.powers] == [(1, None)]
    assert turns.end_round(who).powers == ()


def test_leaving_a_fight_twice_gains_no_time():
    who = turns.leave_fight(turns.enter_fight(using(), NOW), NOW)
    assert turns.leave_fight(who, NOW + 25 * MINUTE) == who


def test_starting_again_replaces_and_ending_removes():
    who = using("1 turn", using(), name="SHROUD")
    assert [power.turns for power in who.powers] == [1]
    assert turns.end(who, running_power(who, "shr")) == character()


def test_only_twenty_run_at_once():
    who = character()
    for number in range(20):
        who = using(who=who, name=f"Power {number}")
    with pytest.raises(Refusal, match="At most 20"):
        using(who=who)
