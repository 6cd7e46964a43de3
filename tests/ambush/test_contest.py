"""Stealth against Alertness, and the roll to find a shooter, as the rulebook has them."""

from dataclasses import replace

import pytest

from harness.characters import BOOK, NOW, house, rolled
from harness.fights import person
from maple_shade.rules import turns
from maple_shade.rules.ambush import contest
from maple_shade.rules.ambush.contest import Result
from maple_shade.rules.ambush.directions import general, opposite
from maple_shade.rules.ambush.setup import Posture, Setup, Visibility, claims
from maple_shade.rules.ambush.stages import AmbushState
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally
from maple_shade.syntax.ambush import read_direction, with_options
from maple_shade.syntax.time import parse_power

NIGHT, FOG = Visibility("night", 1), Visibility("fog", 2)
FAR = Setup(150)
WATCHER = person(Perception=3, Alertness=2)


def stalker(*gear, power="", **given):
    who = person(*gear, Dexterity=4, Wits=3, Stealth=2, **given)
    if power:
        who = turns.start(who, parse_power(BOOK, "Gift", f"3 turns, {power}"), NOW)
    return who


def stealth(who, setup=Setup()):  # noqa: B008 (it is frozen)
    plan = plan_unchecked(who, contest.stealth_request(who, setup, Switches()))
    return plan.dice.total, plan.difficulty.total


def detection(setup, who=None):
    return contest.detection_difficulty(who or stalker(), setup).total


@pytest.mark.parametrize(("yards", "dice"), [(2, 6), (20, 6), (21, 5), (300, 5)])
def test_it_is_dexterity_within_20_yards_and_wits_beyond(yards, dice):
    assert stealth(stalker(), Setup(yards)) == (dice, 6)


def test_obfuscate_adds_its_rating_in_dice():
    assert stealth(stalker(Obfuscate=3)) == (9, 6)
    assert stealth(stalker(Obfuscate=3), FAR) == (8, 6)


def test_invisibility_takes_3_off_and_is_still_rolled():
    unseen = stalker(power="invisibility")
    assert stealth(unseen) == (6, 3)
    request = contest.stealth_request(unseen, Setup(), Switches())
    assert rolled(unseen, request, [2] * 6)[0].successes == 0


def test_all_modifiers_together_stop_at_3():
    assert stealth(stalker(power="invisibility"), replace(FAR, posture=Posture.PRONE)) == (5, 3)


@pytest.mark.parametrize(("power", "difficulty"), [("blur", 7), ("blur 3", 9)])
def test_a_blur_raises_the_defenders_difficulty_and_nothing_else(power, difficulty):
    blurred = stalker(power=power)
    assert (detection(Setup(), blurred), stealth(blurred)) == (difficulty, (6, 6))


@pytest.mark.parametrize(
    ("worn", "around", "claimed", "dice"),
    [
        ("ghillie suit", "forest", 0, 8),
        ("ghillie suit", "night", 0, 6),
        ("black clothes", "night", 0, 7),
        ("black clothes", "clear", 0, 6),
        ("black clothes", "clear", 1, 7),
        ("black clothes", "night", 2, 8),
        ("ghillie suit", "forest", 1, 8),
    ],
)
def test_camouflage_counts_where_it_fits_and_only_the_best(worn, around, claimed, dice):
    setup = Setup(camouflage=claimed, surroundings=(around,))
    assert stealth(stalker(worn), setup) == (dice, 6)


@pytest.mark.parametrize(("says", "pool"), [(", camouflage_difficulty = -1", (6, 5)), ("", (7, 6))])
def test_camouflage_does_what_it_says_or_else_adds_a_die(says, pool):
    book = house(f'gear.cloak = {{kind = "clothing", price = 1, camouflage_in = ["snow"]{says}}}')
    assert stealth(stalker("cloak", book=book), Setup(surroundings=("snow",))) == pool


@pytest.mark.parametrize(
    ("typed", "difficulty"), [("", 6), ("half cover", 5), ("prone", 4), ("prone, half cover", 4)]
)
def test_cover_and_prone_help_a_sniper_and_do_not_stack(typed, difficulty):
    assert stealth(stalker(), with_options(FAR, typed)) == (5, difficulty)


@pytest.mark.parametrize(
    ("setup", "difficulty"),
    [
        (Setup(99), 6),
        (Setup(100), 7),
        (Setup(199), 7),
        (Setup(50, visibility=NIGHT), 7),
        (Setup(50, visibility=FOG), 8),
        (Setup(50, behind=True), 8),
        (Setup(300, visibility=NIGHT, behind=True), 12),
        (Setup(1000), 16),
        (Setup(20, visibility=FOG, behind=True), 6),
    ],
)
def test_the_defenders_difficulty(setup, difficulty):
    assert detection(setup) == difficulty


def test_a_difficulty_of_12_goes_through_the_threshold():
    difficulty = contest.detection_difficulty(stalker(), Setup(300, visibility=NIGHT, behind=True))
    made, _ = rolled(WATCHER, contest.detection_request(difficulty, True), [10, 9, 9, 9, 8])
    assert (made.plan.threshold, made.successes) == (3, 1)


@pytest.mark.parametrize(
    ("setup", "loud", "difficulty"),
    [
        (Setup(300, visibility=NIGHT, behind=True), False, 9),
        (Setup(300, visibility=NIGHT, behind=True), True, 8),
        (Setup(50), False, 3),
        (Setup(50), True, 2),
    ],
)
def test_the_second_roll_subtracts_from_the_uncapped_figure(setup, loud, difficulty):
    first = contest.detection_difficulty(stalker(), setup)
    plan = plan_unchecked(WATCHER, contest.second_request(first, loud, Switches()))
    assert (plan.dice.total, plan.difficulty.total, plan.threshold) == (5, difficulty, 0)


def test_any_unsilenced_gun_is_loud():
    assert contest.is_loud(stalker("light pistol"), "light pistol")
    assert not contest.is_loud(stalker("rifle", "silencer"), "rifle")
    assert not contest.is_loud(stalker("knife"), "knife")


@pytest.mark.parametrize(
    ("hidden", "seen", "result", "turns", "defended"),
    [
        (4, 2, Result.SURPRISE, 2, False),
        (1, 0, Result.SURPRISE, 1, False),
        (2, 2, Result.TIE, 0, True),
        (2, 3, Result.NOTICED, 0, False),
        (0, 0, Result.NOTICED, 0, False),
    ],
)
def test_the_result_and_its_margin(hidden, seen, result, turns, defended):
    stalk = AmbushState(FAR, hidden, seen, Tally())
    assert (stalk.result, stalk.turns_left, stalk.defended) == (result, turns, defended)


def test_a_botch_counts_as_0():
    made, _ = rolled(WATCHER, contest.detection_request(Tally(), False), [1] * 5)
    assert AmbushState(FAR, 1, made.successes, Tally()).margin == 1


@pytest.mark.parametrize(
    ("gear", "seen", "added"),
    [((), NIGHT, 1), ((), FOG, 2), (("night goggles",), NIGHT, 0), (("night goggles",), FOG, 2)],
)
def test_poor_visibility_hinders_the_shot_but_for_gear_against_it(gear, seen, added):
    terms = contest.shot_terms(stalker(*gear), replace(FAR, visibility=seen))
    assert sum(term.amount for term in terms) == added


def test_options_read_as_people_type_them_and_each_is_a_claim():
    setup = with_options(Setup(), "1,200 yds, PRONE, from behind, camo 2, knows, north-east")
    assert setup == Setup(1200, "northeast", Posture.PRONE, True, 2, knows=True)
    assert len(claims(setup, Setup())) == 6
    assert claims(FAR, FAR) == ()


@pytest.mark.parametrize(
    ("given", "typed", "cause"),
    [
        (Setup(), "pron3", "takes no number"),
        (Setup(), "behnid", "Did you mean behind?"),
        (Setup(), "0 yards", "whole number from 1"),
        (Setup(), "camouflage 3", "from 1 to 2"),
        (Setup(), "6 yards, lunging", "within 5 yards"),
        (Setup(), "prone", "only from beyond 20"),
        (FAR, "grapple", "cannot come from beyond"),
        (FAR, "5 yards", "The line of fire is 150 yards"),
    ],
)
def test_options_that_make_no_sense_are_refused(given, typed, cause):
    with pytest.raises(Refusal, match=cause):
        with_options(given, typed)


def test_directions():
    assert read_direction("down, to the SW") == "southwest and below"
    assert opposite("southwest and below") == "northeast and above"
    assert [general(way) for way in ("northeast and above", "west", "below")] == [
        "north",
        "west",
        "below",
    ]
    assert read_direction("north south") is None
