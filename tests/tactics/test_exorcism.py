import pytest
from tactics.cast import (
    ANN,
    BOB,
    CAL,
    SALT,
    SHADE,
    conditions,
    faces,
    ghost,
    hunter,
    part,
    performed,
    pools,
    team,
    willpower,
)

from harness.characters import suffering
from maple_shade.rules.character import HeldCondition, Item, Wounds
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.outcome import Banished
from maple_shade.rules.tactics.team import Ritual


def banishments(outcome):
    return [effect for effect in outcome.effects if isinstance(effect, Banished)]


def test_who_rolls_what_and_rank_costs_no_dice():
    traits = {"Resolve": 2, "Composure": 5, "Occult": 4}
    foe = ghost(Rank=4, Power=5, Finesse=9, Resistance=3)
    attempt = team("Exorcism", hunter(ANN, **traits), hunter(BOB, **traits), foe=foe)
    outcome = performed(attempt, bob=faces(0, 2 + 4), ann=faces(2, 2 + 5), shade=faces(1, 5 + 3))
    assert outcome.verdict is Verdict.SUCCESS


def test_each_actors_ritual_counts_for_them():
    actors = part(hunter(ANN), Ritual.VIRTUE), part(hunter(BOB), Ritual.VICE), hunter(CAL)
    assert pools(team("Exorcism", *actors)) == [8, 4, 6]


@pytest.mark.parametrize(
    ("item", "dice"),
    [
        ("exorcism supplies", 1),
        ("fine exorcism supplies", 2),
        ("warding supplies", 0),
        ("protective charms", 0),
    ],
)
def test_supplies_help_the_primary(item, dice):
    ann = hunter(ANN, gear=(SALT, Item(item)))
    assert pools(team("Exorcism", ann, hunter(BOB))) == [6 + dice, 6]


@pytest.mark.parametrize(
    ("own", "against", "verdict"),
    [
        (0, 0, Verdict.FAILURE),
        (2, 2, Verdict.FAILURE),
        (2, 3, Verdict.FAILURE),
        (5, 5, Verdict.FAILURE),
        (1, 0, Verdict.SUCCESS),
        (4, 0, Verdict.SUCCESS),
        (5, 4, Verdict.EXCEPTIONAL),
    ],
)
def test_the_higher_total_wins_and_a_tie_fails(own, against, verdict):
    attempt = team("Exorcism", foe=ghost(Power=4))
    assert performed(attempt, ann=faces(own, 6), shade=faces(against, 6)).verdict is verdict


@pytest.mark.parametrize(
    ("rank", "harm"),
    [(0, "bashing"), (2, "bashing"), (3, "lethal"), (5, "lethal"), (6, "aggravated")],
)
def test_failure_frustrates_and_hurts_only_the_primary(rank, harm):
    attempt = team("Exorcism", hunter(ANN), hunter(BOB), foe=ghost(Rank=rank))
    outcome = performed(attempt, bob=faces(0, 6), ann=faces(1, 6), shade=faces(4, 4))
    assert (outcome.people[ANN].wounds, outcome.people[BOB].wounds) == (
        Wounds(**{harm: 1}),
        Wounds(),
    )
    assert (conditions(outcome, ANN), conditions(outcome, BOB)) == (["Frustrated"], [])
    assert not banishments(outcome)


def test_success_banishes_for_a_day_per_success_and_not_per_point_of_margin():
    attempt = team("Exorcism", hunter(ANN, spent={"Willpower": 4}))
    outcome = performed(attempt, ann=faces(4, 6), shade=faces(3, 4))
    assert banishments(outcome) == [Banished(days=4, living_bane_days=0)]
    assert willpower(outcome, ANN) == 2


def test_an_exceptional_success_banishes_for_weeks_and_refills_the_primary():
    attempt = team("Exorcism", hunter(ANN, spent={"Willpower": 4}), hunter(BOB))
    outcome = performed(attempt, bob=faces(0, 6), ann=faces(6, 6), shade=faces(4, 4))
    assert banishments(outcome) == [Banished(days=42, living_bane_days=6)]
    assert (willpower(outcome, ANN), willpower(outcome, BOB)) == (6, 5)


@pytest.mark.parametrize(
    ("integrities", "own", "against", "levels"),
    [
        ((7, 7, 7), 0, 0, [1, 1, 1]),
        ((7, 7, 6), 0, 1, [1, 1, 2]),
        ((7, 7, 6), 0, 2, [2, 1, 2]),
        ((7, 6, 6), 0, 1, [1, 2, 1]),
        ((7, 6, 6), 0, 7, [3, 4, 3]),
        ((7, 6, 7), 2, 3, [1, 2, 1]),
        ((7, 6, 7), 2, 2, [1, 1, 1]),
    ],
)
def test_a_dramatic_failure_deals_the_margin_round_from_the_lowest_integrity(
    integrities, own, against, levels
):
    ann, bob, cal = (hunter(n, Integrity=rating) for n, rating in enumerate(integrities, 1))
    attempt = team("Exorcism", part(ann, dramatic=True), bob, cal, foe=ghost(Rank=3, Power=6))
    outcome = performed(
        attempt, bob=faces(0, 6), cal=faces(0, 6), ann=faces(own, 6), shade=faces(against, 8)
    )
    for who, lethal in zip(outcome.people.values(), levels, strict=True):
        assert (who.wounds, who.stunned_until) == (Wounds(lethal=lethal), None)
        assert who.conditions == (HeldCondition("Cowed", SHADE, "Shade"),)
    assert not banishments(outcome)


def test_a_one_on_a_chance_die_is_a_dramatic_failure_unasked():
    attempt = team("Exorcism", part(hunter(ANN, Resolve=2), Ritual.VICE), penalty=3)
    outcome = performed(attempt, ann=[1], shade=faces(2, 4))
    assert outcome.verdict is Verdict.DRAMATIC_FAILURE
    assert outcome.people[ANN].wounds == Wounds(bashing=3)


def test_being_cowed_by_it_costs_dice_unless_willpower_is_spent():
    ann, bob = (suffering(hunter(n), HeldCondition("Cowed", SHADE, "Shade")) for n in (ANN, BOB))
    assert pools(team("Exorcism", ann, bob)) == [4, 6]
    assert pools(team("Exorcism", part(ann, willpower=True))) == [9]
