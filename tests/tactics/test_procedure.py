"""What every Tactic shares: prerequisites, the new-Tactic penalty, the order and the switches."""

from dataclasses import replace

import pytest
from tactics.cast import (
    ANN,
    BOB,
    CAL,
    SALT,
    conditions,
    faces,
    ghost,
    hunter,
    part,
    performed,
    pools,
    team,
    unmet,
    willpower,
)

from harness.characters import NOW, suffering
from maple_shade.rules.character import Item, PowerEffect, RunningPower, Wounds
from maple_shade.rules.durations import DAY
from maple_shade.rules.limits import DRAMATIC_BEAT
from maple_shade.rules.plans import Verdict

EVERY_ACTOR = {
    "Exorcism": {"Composure": 2, "Resolve": 2, "Occult": 2},
    "Warding": {"Composure": 2, "Resolve": 2},
    "Moral Support": {"Resolve": 2, "Empathy": 1},
}
PRIMARY = {
    "Exorcism": {"Composure": 2, "Resolve": 2, "Occult": 3, "Integrity": 7},
    "Warding": {"Composure": 2, "Resolve": 2, "Occult": 2},
    "Moral Support": {"Resolve": 2, "Empathy": 2, "Charisma": 3},
}
LEAST = dict.fromkeys(("Resolve", "Composure", "Charisma", "Wits", "Integrity"), 1)
LEAST |= dict.fromkeys(("Occult", "Expression", "Empathy"), 0)


def each_need(needs):
    return pytest.mark.parametrize(
        ("tactic", "trait"), [(tactic, trait) for tactic in needs for trait in needs[tactic]]
    )


@pytest.mark.parametrize("tactic", PRIMARY)
def test_the_listed_ratings_are_enough(tactic):
    ann, bob = hunter(ANN, **LEAST | PRIMARY[tactic]), hunter(BOB, **LEAST | EVERY_ACTOR[tactic])
    assert unmet(team(tactic, ann, bob)) == []


@each_need(PRIMARY)
def test_a_primary_one_dot_short_is_refused(tactic, trait):
    ann = hunter(ANN, **{trait: PRIMARY[tactic][trait] - 1})
    [reason] = unmet(team(tactic, ann, hunter(BOB)))
    assert reason.startswith("Ann needs")
    assert trait in reason


@each_need(EVERY_ACTOR)
def test_a_secondary_one_dot_short_is_refused(tactic, trait):
    needed = EVERY_ACTOR[tactic][trait]
    bob = hunter(BOB, **{trait: needed - 1})
    assert unmet(team(tactic, hunter(ANN), bob)) == [f"Bob needs {trait} {needed}."]


@pytest.mark.parametrize(
    ("occult", "specialty", "qualifies"),
    [
        (2, "Possession", True),
        (2, "religion", True),
        (2, "Demonic possession", True),
        (2, "Ghosts", False),
        (1, "Possession", False),
    ],
)
def test_a_specialty_stands_in_for_an_exorcists_third_dot(occult, specialty, qualifies):
    ann = hunter(ANN, Occult=occult, specialties={"Occult": (specialty,)})
    assert (not unmet(team("Exorcism", ann))) is qualifies


def test_manipulation_serves_as_well_as_presence():
    assert unmet(team("Moral Support", hunter(ANN, Charisma=1, Manipulation=3), hunter(BOB))) == []


def test_a_power_adds_dice_but_qualifies_nobody():
    insight = RunningPower("Insight", 1, NOW + 600, PowerEffect.TRAIT, 2, "Occult")
    attempt = team("Warding", hunter(ANN, Occult=1, powers=(insight,)))
    assert unmet(attempt) == ["Ann needs Occult 2."]
    assert pools(attempt) == [3 + 1 + 2]


def test_everything_unmet_is_listed_with_whose_it_is():
    ann = hunter(ANN, Integrity=6, gear=())
    bob = part(hunter(BOB, spent={"Willpower": 6}), steadfast=True)
    cal = hunter(CAL, wounds=Wounds(lethal=7))
    attempt = team("Exorcism", ann, bob, cal, penalties={}, joined_at={ANN: NOW, BOB: NOW})
    assert unmet(attempt) == [
        "Ann needs Integrity 7.",
        "Bob needs 1 point of Willpower, and has 0.",
        "Bob is not Steadfast.",
        "Cal is not in Vigil.",
        "Cal is Incapacitated, and cannot act.",
        "Vigil does not know Exorcism. To learn it: +tactic/buy Exorcism",
        "One of the actors needs a sample of salt: +buy sample of salt",
    ]


@pytest.mark.parametrize("tactic", PRIMARY)
@pytest.mark.parametrize("penalty", [1, 2, 3])
def test_a_new_tactic_costs_every_roller(tactic, penalty):
    pair = hunter(ANN), hunter(BOB)
    practised = pools(team(tactic, *pair))
    assert pools(team(tactic, *pair, penalty=penalty)) == [dice - penalty for dice in practised]


@pytest.mark.parametrize(
    ("before", "successes", "dramatic", "after"),
    [
        (3, 1, False, 0),
        (1, 5, False, 0),
        (3, 0, False, 2),
        (3, 0, True, 2),
        (1, 0, False, 0),
        (0, 0, False, 0),
    ],
)
def test_the_primarys_result_moves_the_penalty(before, successes, dramatic, after):
    attempt = team("Warding", part(hunter(ANN), dramatic=dramatic), penalty=before)
    assert performed(attempt, ann=faces(successes, 6 - before)).penalty == after


def test_a_secondarys_success_does_not_end_the_penalty():
    attempt = team("Warding", hunter(ANN), hunter(BOB), penalty=3)
    assert performed(attempt, bob=faces(3, 3), ann=faces(0, 6)).penalty == 2


def test_secondaries_roll_in_the_order_that_they_joined():
    attempt = team("Warding", hunter(ANN), hunter(CAL), hunter(BOB))
    outcome = performed(attempt, cal=faces(1, 6), bob=faces(2, 6), ann=faces(1, 9))
    assert [(helper.who, helper.dice) for helper in outcome.helpers] == [(CAL, 1), (BOB, 2)]


def test_willpower_buys_three_dice_on_top_of_the_price():
    attempt = team("Warding", part(hunter(ANN), willpower=True), part(hunter(BOB), willpower=True))
    outcome = performed(attempt, bob=faces(0, 9), ann=faces(0, 9))
    assert (willpower(outcome, ANN), willpower(outcome, BOB)) == (5, 4)


def test_ones_last_point_can_buy_dice():
    attempt = team("Warding", part(hunter(ANN, spent={"Willpower": 5}), willpower=True))
    assert willpower(performed(attempt, ann=faces(1, 9)), ANN) == 0


def test_one_point_cannot_both_pay_and_buy_dice():
    bob = part(hunter(BOB, spent={"Willpower": 5}), willpower=True)
    assert unmet(team("Warding", hunter(ANN), bob)) == [
        "Bob needs 2 points of Willpower, and has 1."
    ]


def test_steadfast_makes_one_success_of_a_failure():
    ann = part(suffering(hunter(ANN), "Steadfast"), steadfast=True)
    outcome = performed(team("Warding", ann), ann=faces(0, 6))
    assert (outcome.verdict, outcome.successes) == (Verdict.SUCCESS, 1)
    assert (conditions(outcome, ANN), outcome.people[ANN].beats) == ([], 1)


@pytest.mark.parametrize(("last_earned", "beats"), [(NOW - DAY, 1), (NOW - DAY + 1, 0)])
def test_dramatic_earns_a_beat_once_a_day(last_earned, beats):
    ann = part(DRAMATIC_BEAT.use(hunter(ANN), last_earned), dramatic=True)
    outcome = performed(team("Warding", ann), ann=faces(0, 6))
    assert (outcome.verdict, outcome.people[ANN].beats) == (Verdict.DRAMATIC_FAILURE, beats)


@pytest.mark.parametrize("face", [1, 10])
def test_dramatic_earns_nothing_where_it_changed_nothing(face):
    attempt = team("Warding", part(hunter(ANN), dramatic=True), foe=ghost(Rank=6))
    assert performed(attempt, ann=[face]).people[ANN].beats == 0


def test_wounds_cost_dice():
    assert pools(team("Warding", hunter(ANN, wounds=Wounds(bashing=4)))) == [6 - 2]


def test_gear_counts_in_any_actors_hands_and_only_the_best():
    ann = hunter(ANN, gear=(SALT, Item("warding supplies"), Item("protective charms")))
    bob = hunter(BOB, gear=(Item("fine warding supplies"), Item("protective charms")))
    assert pools(team("Warding", ann, bob)) == [6 + 2 + 1, 6 + 1]


def test_no_amount_of_help_makes_a_roll_too_big_to_throw():
    helpers = [replace(hunter(BOB), id=number) for number in (BOB, CAL)]
    endless = [10] * 60 + [2] * 6
    outcome = performed(
        team("Warding", hunter(ANN), *helpers), bob=endless, cal=endless, ann=faces(1, 100)
    )
    assert outcome.verdict is Verdict.SUCCESS
