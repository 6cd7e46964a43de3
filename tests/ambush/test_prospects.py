"""The odds of an ambush, against a sum over every way that the dice can fall."""

from collections import Counter
from dataclasses import astuple
from itertools import product

import pytest

from harness.fights import person
from maple_shade.rules.ambush import odds
from maple_shade.rules.ambush.setup import Posture, Setup
from maple_shade.rules.plans import Switches


def counts(dice, difficulty, bought=0):
    threshold = difficulty - 9 if difficulty > 10 else 0
    throws = Counter(
        max(0, sum(face >= min(difficulty, 9) for face in faces) - faces.count(1))
        for faces in product(range(1, 11), repeat=dice)
    )
    for net, ways in throws.items():
        yield max(0, net + bought - threshold), ways / 10**dice


@pytest.mark.parametrize(
    ("setup", "hiding_at", "watching_at", "willpower"),
    [
        (Setup(), 6, 6, False),
        (Setup(150, posture=Posture.PRONE), 4, 7, True),
        (Setup(300, behind=True), 6, 11, False),
    ],
)
def test_the_odds_are_exact(setup, hiding_at, watching_at, willpower):
    pairs = list(product(counts(4, hiding_at, willpower), counts(3, watching_at)))

    def chance(holds):
        return sum(p * q for (hidden, p), (seen, q) in pairs if holds(hidden, seen))

    found = odds.prospects(person(Stealth=2), setup, Switches(willpower=willpower), 3)
    assert astuple(found) == pytest.approx(
        (
            chance(lambda hidden, seen: hidden > seen),
            chance(lambda hidden, seen: hidden == seen > 0),
            chance(lambda hidden, seen: hidden < seen or not hidden),
            chance(lambda hidden, seen: hidden >= seen + 2),
        )
    )


def test_the_alternatives_are_those_that_would_change_something():
    setup = Setup(150, posture=Posture.HALF_COVER, surroundings=("forest",))
    names = [name for name, *_ in odds.alternatives(person("ghillie suit"), setup)]
    assert names == ["In the open", "Lying prone", "From behind", "Without camouflage"]
    assert not list(odds.alternatives(person("ghillie suit"), Setup()))
