"""A team's odds, against icepool's working of the rulebook."""

from functools import cache

import pytest
from icepool import Again, Die, d10
from tactics.cast import ANN, BOB, CAL, ghost, hunter, part, team

from harness.characters import suffering
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.odds import supposing, team_odds

FUMBLE = -1
DIE = d10.map(lambda face: 1 + Again if face == 10 else int(face >= 8), again_depth=7)


@cache
def successes(dice):
    if dice < 1:
        return d10.map(lambda face: {1: FUMBLE, 10: 1}.get(face, 0))
    # No foe here comes near 25, so larger counts are all alike.
    return (dice @ DIE).clip(max_outcome=25)


def each_success(count):
    return max(0, count)


def one_or_two(count):
    return 2 if count >= 5 else int(count > 0)


def expected(primary, secondaries=(), lends=each_success, against=None, dramatic=False):
    def verdict(own, other):
        if own > max(0, other):
            return Verdict.EXCEPTIONAL if own >= 5 else Verdict.SUCCESS
        return Verdict.DRAMATIC_FAILURE if dramatic or own == FUMBLE else Verdict.FAILURE

    lent = sum((successes(dice).map(lends) for dice in secondaries), Die([0]))
    lead = lent.clip(max_outcome=22).map(lambda dice: successes(primary + dice))
    foe = Die([0]) if against is None else successes(against)
    chances = dict.fromkeys(Verdict, 0.0)
    for own in lead.outcomes():
        for other in foe.outcomes():
            chances[verdict(own, other)] += float(lead.probability(own) * foe.probability(other))
    return chances


def agree(attempt, chances):
    found = team_odds(attempt)
    return {verdict: found[verdict] for verdict in Verdict} == pytest.approx(chances, abs=1e-6)


@pytest.mark.parametrize("dramatic", [False, True])
@pytest.mark.parametrize("power", [0, 4])
def test_exorcism(power, dramatic):
    actors = part(hunter(ANN), dramatic=dramatic), hunter(BOB), hunter(CAL, Integrity=3)
    attempt = team("Exorcism", *actors, foe=ghost(Power=power, Resistance=0), penalty=3)
    assert agree(attempt, expected(3, [3, 0], against=power, dramatic=dramatic))


@pytest.mark.parametrize("rank", [2, 5, 7])
def test_warding_where_help_can_lift_a_chance_die(rank):
    bob = part(hunter(BOB), willpower=True)
    attempt = team("Warding", hunter(ANN), bob, foe=ghost(Rank=rank), area="building")
    assert agree(attempt, expected(5 - rank, [9 - rank]))


def test_a_fifth_helper():
    attempt = team("Warding", *map(hunter, range(1, 7)), foe=ghost(Rank=4))
    assert agree(attempt, expected(2 - 3, [2] * 5))


def test_moral_support():
    attempt = team("Moral Support", hunter(ANN), hunter(BOB), hunter(CAL, Wits=5), penalty=1)
    assert agree(attempt, expected(6, [5, 7], lends=one_or_two))


def test_a_steadfast_helper_always_lends_a_die():
    bob = part(suffering(hunter(BOB), "Steadfast"), steadfast=True)
    attempt = team("Warding", hunter(ANN), bob, penalty=3)
    assert agree(attempt, expected(3, [3], lends=lambda count: max(1, count)))


def test_a_guess_replaces_all_that_is_secret():
    foe = ghost(Rank=5, Power=9, Resistance=9)
    assert agree(supposing(team("Exorcism", foe=foe), 3), expected(6, against=3))
    assert agree(supposing(team("Warding", foe=foe), 1), expected(5))
