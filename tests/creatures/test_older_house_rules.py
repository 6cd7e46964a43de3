"""House rules that were written before the creatures had files of their own."""

import pytest

from harness.characters import character, house
from maple_shade.rules import experience, prices


def cost(rules, creature, trait, **given):
    who = character(creature, house(rules), **given)
    return experience.quote(who, who.book.traits[trait]).price


@pytest.mark.parametrize("spelling", ["feline", "Feline"])
def test_a_form_of_the_houses_own_keeps_its_figures_and_its_spelling(spelling):
    book = house(
        f"""
        creatures.fera.forms = ["homid", "crinos", "lupus", "{spelling}"]
        forms.{spelling}.attributes.Dexterity = 4
        """
    )
    form = book.forms[spelling]
    assert (form.attributes, form.regenerates, form.weapons) == ({"Dexterity": 4}, False, {})


def test_a_change_to_a_kinds_form_leaves_the_rest_of_it():
    form = house("forms.feline.attributes.Dexterity = 4").forms["feline"]
    assert (form.attributes["Dexterity"], form.attributes["Stamina"]) == (4, 2)


def test_a_form_that_nothing_takes_is_no_slip_for_a_kinds_form():
    assert "felines" in house("forms.felines.regenerates = true").forms


def test_a_kind_can_lose_a_form():
    book = house(
        """
        [choices.Kind.options.Corax]
        forms = ["homid", "corvid"]
        """
    )
    assert character("fera", book, choices={"Kind": "Corax"}).kind.forms == ("homid", "corvid")


@pytest.mark.parametrize("clan", ["Brujah", "Caitiff", "Ventrue"])
@pytest.mark.parametrize("priced", ["power", "Celerity"])
def test_a_price_in_the_houses_budget_holds(clan, priced):
    rules = f"budgets.supernatural.times_rating.{priced} = 9"
    assert cost(rules, "vampire", "Celerity", Celerity=2, choices={"Clan": clan}) == 18


def test_a_price_in_the_houses_budget_changes_no_other():
    rules = "budgets.supernatural.times_rating = { power = 9, Willpower = 4 }"
    assert cost(rules, "changeling", "Willpower", Willpower=4) == 16
    assert cost(rules, "vampire", "Courage", Courage=2) == 4
    assert cost(rules, "numina user", "Telepathy", Telepathy=2) == 14


def test_a_budget_that_is_copied_out_as_it_was_changes_no_price():
    rules = "budgets.supernatural.times_rating.power = 5"
    assert cost(rules, "vampire", "Celerity", Celerity=2) == 14


def test_the_houses_price_for_a_creature_comes_before_that_in_its_budget():
    rules = """
        budgets.supernatural.times_rating.power = 9
        creatures.vampire.costs.times_rating.Disciplines = 3
        """
    assert cost(rules, "vampire", "Celerity", Celerity=2) == 6


def test_a_creature_can_buy_its_pool_though_the_house_wrote_that_trait():
    book = house('traits.Gnosis.kind = "pool"')
    assert cost('traits.Gnosis.kind = "pool"', "werewolf", "Gnosis", Gnosis=3) == 6
    assert not prices.can_have(character("human", book), book.traits["Gnosis"])
