import pytest
from tactics.cast import (
    ANN,
    BOB,
    SALT,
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

from harness.characters import NOW
from maple_shade.rules.character import Item, Wounds
from maple_shade.rules.durations import DAY
from maple_shade.rules.limits import refill_from
from maple_shade.rules.tactics.outcome import Enraged, Warded
from maple_shade.rules.tactics.team import Foe
from maple_shade.rules.tactics.warding import EntityType


def test_who_rolls_what():
    traits = {"Resolve": 2, "Composure": 3, "Charisma": 4, "Occult": 5}
    assert pools(team("Warding", hunter(ANN, **traits), hunter(BOB, **traits))) == [4 + 5, 2 + 3]


@pytest.mark.parametrize(
    "foe",
    [ghost(Rank=2), ghost(Supernatural_Potency=2), Foe("any ghost", 2, ("salt",))],
    ids=["Rank", "Supernatural Potency", "stated Rank"],
)
def test_every_roller_loses_the_entitys_rank(foe):
    assert pools(team("Warding", hunter(ANN), hunter(BOB), foe=foe)) == [4, 4]


@pytest.mark.parametrize(
    ("item", "dice"),
    [
        ("protective charms", [7, 7]),
        ("warding supplies", [7, 6]),
        ("fine warding supplies", [8, 6]),
        ("exorcism supplies", [6, 6]),
    ],
)
def test_charms_help_all_and_supplies_the_primary(item, dice):
    assert pools(team("Warding", hunter(ANN, gear=(SALT, Item(item))), hunter(BOB))) == dice


@pytest.mark.parametrize(("area", "dice"), [("small", 7), ("apartment", 6), ("building", 5)])
def test_the_area_changes_only_the_primarys_dice(area, dice):
    assert pools(team("Warding", hunter(ANN), hunter(BOB), area=area)) == [dice, 6]


def test_a_dramatic_failure_enrages():
    outcome = performed(team("Warding", part(hunter(ANN), dramatic=True)), ann=faces(0, 6))
    assert outcome.effects == [Enraged()]


def test_failure_frustrates_the_primary_and_hurts_nobody():
    outcome = performed(team("Warding", hunter(ANN), hunter(BOB)), bob=faces(0, 6), ann=faces(0, 6))
    assert (conditions(outcome, ANN), conditions(outcome, BOB)) == (["Frustrated"], [])
    assert outcome.people[ANN].wounds == Wounds()
    assert len(outcome.effects) == 1


@pytest.mark.parametrize(("successes", "days", "points"), [(1, 1, 2), (4, 4, 2), (5, 35, 6)])
def test_success_wards_for_days_or_for_weeks_with_a_refill(successes, days, points):
    attempt = team("Warding", hunter(ANN, spent={"Willpower": 4}))
    outcome = performed(attempt, ann=faces(successes, 6))
    assert Warded(days) in outcome.effects
    assert willpower(outcome, ANN) == points


@pytest.mark.parametrize(("last", "points"), [(NOW - DAY, 6), (NOW - DAY + 1, 2)])
def test_the_refill_comes_once_a_day(last, points):
    ann = refill_from("Warding").use(hunter(ANN, spent={"Willpower": 4}), last)
    outcome = performed(team("Warding", ann), ann=faces(5, 6))
    assert willpower(outcome, ANN) == points
    assert refill_from("Warding").left(outcome.people[ANN], NOW) == 0


def test_a_full_pool_does_not_use_the_days_refill_up():
    ann = performed(team("Warding"), ann=faces(5, 6)).people[ANN]
    assert refill_from("Warding").left(ann, NOW) == 1


@pytest.mark.parametrize(
    ("highest", "kind", "banes", "rank", "barred"),
    [
        (None, "ghost", ["iron", "salt"], 10, True),
        (None, "ghost", ["iron"], 1, False),
        (None, "spirit", ["salt"], 1, False),
        (2, "ghost", ["salt"], 2, True),
        (2, "ghost", ["salt"], 3, False),
        (0, "ghost", ["salt"], 1, False),
    ],
)
def test_a_type_is_a_kind_and_a_bane_up_to_any_stated_rank(highest, kind, banes, rank, barred):
    assert EntityType("ghost", "salt", highest).includes(kind, banes, rank) is barred
