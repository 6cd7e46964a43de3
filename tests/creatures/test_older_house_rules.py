"""House rules that were written before the creatures had files of their own."""

import pytest

from harness.characters import BOOK, character, house
from harness.table import flat
from maple_shade.rules import built_in, experience, prices
from maple_shade.rules.templates import made_from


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


@pytest.mark.parametrize("name", ["hunter", "Mage", "demon", "fera", "faerie", "Numina User"])
def test_a_template_of_the_houses_own_takes_nothing_from_a_creatures(name):
    row = house(f'templates."{name}".traits.Wits = 4').templates[name]
    assert (row.creature, row.traits, row.gear, row.choices) == ("human", {"Wits": 4}, (), {})


def test_setting_one_field_of_a_creatures_template_keeps_the_rest_until_it_is_removed(table):
    admin = table.admin
    admin.type("+houserule/set templates.hunter.traits.Wits=5")
    admin.type("+houserule/set templates.hunter.traits.Brawl=4")
    table.st.type("+npc/create Van=hunter")
    van = table.sheet("Van").character
    assert (van.creature, *map(van.value, ("Wits", "Brawl", "Firearms"))) == ("hunter", 5, 4, 3)
    admin.type("+houserule/remove templates.hunter.traits.Wits")
    assert table.ann.character.book.templates["hunter"].creature == "hunter"
    admin.type("+houserule/remove templates.hunter.traits.Brawl")
    assert table.ann.character.book.templates["hunter"] == BOOK.templates["hunter"]


@pytest.mark.parametrize(
    "setting", ["templates.mage={traits={Wits=4}}", "templates={mage={traits={Wits=4}}}"]
)
def test_setting_a_row_that_names_no_creature_amends_a_creatures_template(table, setting):
    table.admin.type("+houserule/set templates.mage.traits.Wits=5")
    table.admin.type(f"+houserule/set {setting}")
    row = table.ann.character.book.templates["mage"]
    assert (row.creature, row.traits) == ("mage", {**BOOK.templates["mage"].traits, "Wits": 4})


def test_setting_a_row_that_names_its_creature_replaces_a_creatures_template(table):
    table.admin.type('+houserule/set templates.mage={creature="human", traits={Wits=4}}')
    table.admin.type("+houserule/set templates.mage.traits.Brawl=2")
    row = table.ann.character.book.templates["mage"]
    assert (row.creature, row.traits) == ("human", {"Wits": 4, "Brawl": 2})


@pytest.mark.parametrize(("traits", "willpower"), [("{}", 5), ("{ Willpower = 2 }", 2)])
def test_a_template_starts_as_its_creature_does_where_it_gives_no_figure(traits, willpower):
    book = house(f'templates.boss = {{ creature = "mage", traits = {traits} }}')
    boss = made_from(character("human", book), book.templates["boss"])
    assert boss.rating("Willpower") == willpower


def test_a_change_to_the_kind_of_a_creatures_gear_leaves_the_rest_of_it():
    kit = house('gear."surgical kit".kind = "melee"').gear["surgical kit"]
    assert (kit.kind, kit.price) == ("melee", 350)


def test_gear_of_the_houses_own_keeps_the_spelling_that_sheets_hold():
    book = house('gear."Surgical Kit" = { kind = "tool", price = 5 }')
    assert (book.gear["Surgical Kit"].price, book.gear["Surgical Kit"].about) == (5, "")
    assert book.tactics["Field Surgery"].gear_needed == [("Surgical Kit",)]


def test_a_pool_of_the_houses_own_keeps_its_ceiling():
    assert house('traits.Quintessence.kind = "pool"').traits["Quintessence"].highest == 10


@pytest.mark.parametrize("kind", ["merit", "background", "pool", "skill"])
def test_any_shared_trait_can_change_its_kind(kind):
    # A creature's pools had to stay pools in every release.
    changed = [name for name in built_in.shared_kinds() if name not in ("Blood", "Rage", "Faith")]
    book = house("\n".join(f'traits."{name}".kind = "{kind}"' for name in changed))
    assert {book.traits[name].kind for name in changed} == {kind}
    assert book.read_powers == BOOK.read_powers


def test_a_power_still_rolls_a_trait_that_the_house_made_a_merit(table):
    ann = table.ann
    table.house('traits.Perception = { kind = "merit", start = 0, lowest = 0 }')
    table.st.type("+stat Ann/creature=werewolf, rank=1, perception=2, occult=1, sense wyrm=1")
    table.load("Ann", 8, 8, 2)
    assert "uses Sense Wyrm: 2 successes" in flat(ann.type("+use sense wyrm"))
    table.thrown("Ann")
