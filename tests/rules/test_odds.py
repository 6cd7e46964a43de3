"""Odds, against icepool's working of the rulebook and against throwing every face."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from icepool import Again, Die, Vector, d10

from harness.characters import BOOK, character, house, request
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Verdict
from maple_shade.rules.rolls import throw_plan

DISASTER = -1
"""In the reference dice, a botch or a dramatic failure. Other outcomes count successes."""


def every(*names):
    return [dict(zip(names, on, strict=True)) for on in product([False, True], repeat=len(names))]


def plan(pool, book=BOOK, **given):
    return plan_unchecked(character(book=book), request(pool, **given))


def assert_agrees(planned, reference):
    odds = odds_of(planned)
    found = dict(enumerate(odds.counts)) | {0: odds.of(Verdict.FAILURE), DISASTER: odds.disaster}
    expected = {outcome: weight / reference.denominator() for outcome, weight in reference.items()}
    for outcome in found | expected:
        gap = found.get(outcome, 0) - expected.get(outcome, 0)
        assert abs(gap) < 1e-7, (outcome, planned)


@cache
def classic_faces(pool, target, specialty):
    """Successes less 1s, and whether the throw has the makings of a botch."""

    def read(face):
        hit = int(face >= target)
        return Vector([hit + (specialty and face == 10), int(face == 1)])

    return (pool @ d10.map(read)).map(
        lambda hits, ones: (max(0, hits - ones), hits == 0 and ones > 0), star=True
    )


def classic_reference(pool, vs, start=11, *, willpower, specialty, lucky, steadfast):
    def judged(net, botched):
        if botched and not willpower:
            return DISASTER
        return max(0, net + willpower - (vs - 9 if vs >= start else 0))

    first = Die([0])
    if pool:
        first = classic_faces(pool, max(2, min(vs, 9)), specialty).map(judged, star=True)
    final = first.map(lambda count: first if count <= 0 else count) if lucky else first
    return final.map({0: 1}) if steadfast else final


@cache
def chronicles_sum(pool, again, rote):
    def read(face):
        return 1 + Again if again and face >= again else int(face >= 8)

    die = d10.map(read, again_depth=15, again_end=0)
    return pool @ (die.map({0: die}) if rote else die)


def chronicles_reference(pool, again, *, willpower, rote, dramatic, steadfast):
    pool += 3 * willpower
    if pool >= 1 or steadfast:
        final = chronicles_sum(max(1, pool), again, rote)
    else:
        chance = Die([DISASTER, *[0] * 8, 1])
        final = chance.map({0: chance, DISASTER: chance}) if rote else chance
    if steadfast and pool >= 1:
        return final.map({0: 1})
    return final.map({0: DISASTER}) if dramatic else final


CLASSIC_SWITCHES = every("willpower", "specialty", "lucky", "steadfast")
CHRONICLES_SWITCHES = every("willpower", "rote", "dramatic", "steadfast")


@pytest.mark.parametrize("pool", [0, 1, 2, 3, 5, 8, 13])
def test_classic_odds_agree_with_icepool(pool):
    for vs, switches in product([*range(1, 14), 30], CLASSIC_SWITCHES):
        assert_agrees(plan(pool, vs=vs, **switches), classic_reference(pool, vs, **switches))


@pytest.mark.parametrize("start", [10, 13])
def test_classic_odds_follow_the_threshold_setting(start):
    book = house(f"threshold_from = {start}")
    for vs, switches in product(range(9, 15), CLASSIC_SWITCHES):
        assert_agrees(plan(5, book, vs=vs, **switches), classic_reference(5, vs, start, **switches))


@pytest.mark.parametrize("again", [0, 8, 9, 10])
@pytest.mark.parametrize("pool", [-3, -2, 0, 1, 2, 5])
def test_chronicles_odds_agree_with_icepool(pool, again):
    for switches in CHRONICLES_SWITCHES:
        planned = plan(pool, cofd=True, again=again, **switches)
        assert_agrees(planned, chronicles_reference(pool, again, **switches))


def test_large_pools_agree_with_icepool():
    switches = {"willpower": False, "specialty": True, "lucky": False, "steadfast": False}
    assert_agrees(plan(30, vs=13, **switches), classic_reference(30, 13, **switches))
    assert_agrees(plan(30, cofd=True, again=9), chronicles_sum(30, 9, False))
    assert_agrees(plan(100, cofd=True, again=0, rote=True), chronicles_sum(100, 0, True))


def test_a_roll_that_ignores_ones_has_binomial_odds():
    soak = replace(plan(7), ones_cancel=False, can_botch=False)
    assert_agrees(soak, 7 @ Die([0, 1]))


@pytest.mark.parametrize("given", [{"vs": 2, "specialty": True}, {"vs": 30}, {"cofd": True}])
def test_chances_sum_to_one_at_the_limit(given):
    outcomes = odds_of(plan(100, **given)).outcomes()
    assert sum(chance for _, _, chance in outcomes) == pytest.approx(1, abs=1e-12)


def test_verdicts_have_their_known_chances():
    five = odds_of(plan(5))
    assert five.of(Verdict.BOTCH) == pytest.approx(0.5**5 - 0.4**5)
    assert round(five.success, 3) == 0.844
    assert odds_of(plan(5, cofd=True, again=0)).of(Verdict.EXCEPTIONAL) == pytest.approx(0.3**5)


@pytest.mark.parametrize("cofd", [False, True])
def test_choosing_to_fail_is_certain(cofd):
    assert odds_of(plan(5, cofd=cofd, shaken=True)).outcomes() == [(Verdict.FAILURE, 0, 1.0)]


def assert_matches_every_throw(planned):
    throws = (throw_plan(planned, LoadedDice(faces)) for faces in product(range(1, 11), repeat=2))
    counted = Counter((made.verdict, made.successes) for made in throws)
    chances = {outcome[:2]: 100 * outcome[2] for outcome in odds_of(planned).outcomes()}
    assert chances == pytest.approx(counted), planned


@pytest.mark.parametrize("vs", [2, 6, 10, 11])
def test_classic_odds_are_those_of_the_dice_as_thrown(vs):
    for switches in CLASSIC_SWITCHES:
        assert_matches_every_throw(plan(1 if switches["lucky"] else 2, vs=vs, **switches))


@pytest.mark.parametrize("pool", [0, 1])
def test_chronicles_odds_are_those_of_the_dice_as_thrown(pool):
    for switches in every("rote", "dramatic", "steadfast"):
        assert_matches_every_throw(plan(pool, cofd=True, again=0, **switches))
