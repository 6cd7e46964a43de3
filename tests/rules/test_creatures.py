"""The creature table and forms."""

from dataclasses import replace

import pytest

from harness.characters import BOOK, NOW, character, house, request
from maple_shade.rules import creatures, toughness
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.templates import made_from
from maple_shade.syntax.sheets import read_form


def row(who):
    return (
        toughness.lethal_soak_difficulty(who.kind, who.form),
        toughness.stunned_at(who) - who.value("Stamina"),
        toughness.aggravated_soak_trait(who),
    )


@pytest.mark.parametrize(
    ("creature", "form", "expected"),
    [
        ("human", "", (8, 0, None)),
        ("hunter", "", (8, 0, None)),
        ("mage", "", (8, 0, None)),
        ("changeling", "", (8, 0, None)),
        ("numina user", "", (8, 0, None)),
        ("ghoul", "", (6, 0, "Fortitude")),
        ("werewolf", "homid", (8, 2, None)),
        ("werewolf", "lupus", (8, 2, "Stamina")),
        ("werewolf", "glabro", (6, 2, "Stamina")),
        ("werewolf", "crinos", (6, 2, "Stamina")),
        ("werewolf", "hispo", (6, 2, "Stamina")),
        ("fera", "homid", (6, 2, None)),
        ("fera", "lupus", (6, 2, "Stamina")),
        ("vampire", "", (6, 2, "Fortitude")),
        ("demon", "mortal", (6, 2, None)),
        ("demon", "apocalyptic", (6, 2, "Stamina")),
    ],
)
def test_each_creature_soaks_and_is_stunned_as_listed(creature, form, expected):
    assert row(character(creature, form=form, Stamina=3)) == expected


@pytest.mark.parametrize("creature", ["werewolf", "fera"])
def test_shapeshifters_soak_neither_silver_nor_in_breed_form(creature):
    metis = character(creature, breed="metis")
    assert toughness.aggravated_soak_trait(metis) == "Stamina"
    assert toughness.aggravated_soak_trait(metis, silver=True) is None
    assert toughness.aggravated_soak_trait(replace(metis, form="crinos")) is None


@pytest.mark.parametrize(("body", "expected"), [("mortal", (8, 0)), ("supernatural", (6, 2))])
@pytest.mark.parametrize("form", ["homid", "crinos"])
def test_a_creature_that_staff_add_follows_its_body(body, expected, form):
    book = house(f'[creatures.mummy]\nbody = "{body}"\nforms = ["homid", "crinos"]')
    assert row(character("mummy", book, form=form)) == (*expected, None)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("homid", [2, 2, 2]),
        ("glabro", [4, 2, 4]),
        ("crinos", [6, 3, 5]),
        ("hispo", [5, 4, 5]),
        ("lupus", [3, 4, 4]),
    ],
)
def test_a_form_changes_pools_and_the_stun_figure(form, expected):
    who = character("werewolf", Strength=2, Dexterity=2, Stamina=2, form=form)
    pools = [plan_roll(who, request(pool), NOW).dice.total for pool in ("str", "dex", "sta")]
    assert (pools, toughness.stunned_at(who)) == (expected, expected[2] + 2)


def test_a_creature_has_only_its_own_forms():
    assert creatures.become(character("werewolf", form="crinos"), "human") == character()
    with pytest.raises(Refusal, match="mortal or apocalyptic"):
        read_form(character("demon"), "crinos")


@pytest.mark.parametrize("name", BOOK.templates)
def test_a_template_gives_its_creature_traits_and_gear(name):
    template = BOOK.templates[name]
    who = made_from(character(), template)
    assert who.creature == template.creature
    assert who.ratings.items() >= template.traits.items()
    assert tuple(item.name for item in who.gear) == template.gear


def test_a_template_wields_its_first_weapon_and_wears_its_armor():
    cop = made_from(character(), BOOK.templates["cop"])
    assert [item.name for item in cop.gear if item.in_use] == ["light pistol", "kevlar vest"]
