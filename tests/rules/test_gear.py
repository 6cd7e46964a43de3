"""Resources, and buying and using gear."""

import pytest

from harness.characters import BOOK, NOW, character, house, request
from maple_shade.rules import gear, money
from maple_shade.rules.character import Item
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.money import from_catalog, owned

RICH = 10**7


@pytest.mark.parametrize(
    ("rating", "starting", "paycheck"),
    [(0, 0, 0), (1, 1000, 200), (2, 3000, 400), (3, 4000, 600), (4, 4000, 800), (5, 4000, 1000)],
)
def test_resources_set_starting_money_and_the_paycheck(rating, starting, paycheck):
    income = money.income(character(Resources=rating))
    assert (income.starting, income.paycheck) == (starting, paycheck)


@pytest.mark.parametrize(
    ("papers", "allowed"),
    [({}, 0), ({"Certification": 1}, 0), ({"Certification": 2}, 1), ({"Firearms_License": 2}, 1)],
)
def test_a_firearm_takes_the_license_or_certification_two(papers, allowed):
    reasons = list(gear.cannot_buy(character(**papers), Item("rifle"), RICH))
    refusal = "To buy a firearm Ann needs Certification 2 or Firearms License."
    assert reasons == ([] if allowed else [refusal])


def test_a_purchase_never_takes_a_balance_below_zero():
    assert list(gear.cannot_buy(character(), Item("taser"), 400_00)) == []
    assert list(gear.cannot_buy(character(), Item("taser"), 399_99)) == [
        "The taser costs $400, and Ann has $399.99."
    ]


@pytest.mark.parametrize(
    ("typed", "label"),
    [("smg", "SMG"), ("heavy p", "heavy pistol"), ("Sample of Cold Iron", "sample of cold iron")],
)
def test_the_catalog_reads_as_typed(typed, label):
    assert from_catalog(BOOK.gear, typed).label == label


def test_a_sample_that_staff_add_may_have_capitals():
    book = house('gear.Vial = {kind="tool", price=5, sample=true}')
    assert from_catalog(book.gear, "vial of salt").label == "Vial of salt"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Name the item"),
        ("heavy", "heavy pistol or heavy revolver"),
        ("shotgnu", "Did you mean shotgun"),
        ("sample", "sample of <bane>"),
        ("sample of", "sample of <bane>"),
        ("knife of doom", "No item"),
    ],
)
def test_other_items_are_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        from_catalog(BOOK.gear, typed)


def test_one_weapon_is_wielded_at_a_time_beside_a_shield():
    who = character(gear=(Item("knife"), Item("knife"), Item("rifle"), Item("buckler")))
    for name in ("rifle", "buckler", "knife"):
        who = gear.use(who, owned(who, name))
    assert [item.name for item in who.gear if item.in_use] == ["knife", "buckler"]
    assert gear.put_away(who, owned(who, "knife")).using(*gear.WEAPONS) is None


def test_what_changes_hands_arrives_put_away_and_leaves_singly():
    who = gear.receive(character(gear=(Item("knife"),)), Item("knife", in_use=True))
    assert who.gear == (Item("knife"),) * 2
    assert gear.lose(who, Item("knife")).gear == (Item("knife"),)


def test_nobody_carries_more_than_a_hundred_things():
    with pytest.raises(Refusal, match="limit"):
        gear.receive(character(gear=(Item("knife"),) * 100), Item("club"))


@pytest.mark.parametrize(
    ("pool", "worn", "dice"), [("dex", True, 2), ("dex", False, 5), ("str", True, 5)]
)
def test_worn_armor_costs_dexterity_pools_dice(pool, worn, dice):
    who = character(Strength=5, Dexterity=5, gear=(Item("riot gear", in_use=worn),))
    assert plan_roll(who, request(pool), NOW).dice.total == dice
