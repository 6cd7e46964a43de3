"""The sheet: its traits, their limits and its point pools."""

import pytest

from harness.characters import BOOK, NOW, character, request
from maple_shade.rules import traits
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.sheets import read_values


def filled(who=None, **entries):
    who = who or character()
    return traits.fill_in(who, read_values(who, entries.items()))


def test_a_new_sheet_has_its_starting_ratings():
    who = character()
    assert [who.rating(trait.name) for trait in BOOK.traits_of("attribute")] == [1] * 9
    names = ("Willpower", "Integrity", "Dodge", "Martial Arts", "Supernatural Potency")
    assert [who.rating(name) for name in names] == [2, 7, 0, 0, 0]
    powers = {trait.name for trait in BOOK.traits_of("power")}
    assert powers >= {"Auspex", "Obfuscate", "Celerity", "Potence", "Fortitude"}


@pytest.mark.parametrize(
    ("willpower", "halves"), [(1, (1, 1)), (2, (1, 1)), (5, (3, 2)), (6, (3, 3)), (10, (5, 5))]
)
def test_resolve_and_composure_are_willpower_halved_until_set(willpower, halves):
    who = character(Willpower=willpower)
    assert (who.rating("Resolve"), who.rating("Composure")) == halves
    assert filled(who, resolve="4").rating("Resolve") == 4


@pytest.mark.parametrize("cofd", [False, True])
@pytest.mark.parametrize(("pool", "dice"), [("presence", 4), ("pres", 4), ("presence disc", 2)])
def test_presence_in_a_pool_is_charisma(pool, dice, cofd):
    who = character(Charisma=4, Presence_Discipline=2)
    assert plan_roll(who, request(pool, cofd=cofd), NOW).dice.total == dice


def test_one_line_fills_in_many_things_in_any_order():
    entries = [("form", "cri"), ("DEX", "4"), ("virtue", "Hope"), ("creature", "were")]
    values = read_values(character(), entries)
    who = traits.fill_in(character(), values)
    assert list(values) == ["Form", "Dexterity", "Virtue", "Creature"]
    assert {name: traits.reading(who, name) for name in values} == {
        "Form": "crinos",
        "Dexterity": "4",
        "Virtue": "Hope",
        "Creature": "werewolf",
    }


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"resolve": "6"}, "from 1 to 5"),
        ({"composure": "0"}, "from 1 to 5"),
        ({"integrity": "11"}, "from 1 to 10"),
        ({"dex": "-1"}, "whole number"),
        ({"dex": "2.5"}, "whole number"),
        ({"dex": ""}, "whole number"),
        ({"dex": "9" * 5000}, "whole number"),
        ({"dex": "2", "dexterity": "3"}, "given twice"),
        ({"presence": "2"}, "Presence Discipline"),
        ({"vice": "x" * 41}, "at most 40"),
        ({"form": "crinos"}, "no other form"),
        ({"breed": "metis"}, "no breed"),
        ({"dexterty": "2", "creature": "vampyre"}, "mean Dexterity.*mean vampire"),
    ],
)
def test_bad_entries_are_refused_by_cause(entries, cause):
    with pytest.raises(Refusal, match=cause):
        filled(**entries)


@pytest.mark.parametrize("creature", BOOK.creatures)
def test_firearms_license_costs_every_creature_two(creature):
    licensed = filled(character(creature), firearms_license="1")
    assert licensed.rating("Firearms License") == 2
    assert filled(licensed, firearms_license="0").rating("Firearms License") == 0


def test_setting_willpower_fills_the_pool():
    assert filled(character(spent={"Willpower": 2}), wp="5").points("Willpower") == 5


def test_points_stay_between_none_and_the_rating():
    who = traits.spend(character(Willpower=5), "Willpower", 3)
    with pytest.raises(Refusal, match="needs 3 points of Willpower, and has 2"):
        traits.spend(who, "Willpower", 3)
    assert traits.regain(who, "Willpower", 9) == character(Willpower=5)


def test_specialties_are_added_once_and_removed():
    who = character()
    for text in ("Rifles", "Pistols", "rifles"):
        who = traits.toggle_specialty(who, "Firearms", text, True)
    assert who.specialties == {"Firearms": ("Pistols", "rifles")}
    fewer = traits.toggle_specialty(who, "Firearms", "PISTOLS", False)
    assert fewer.specialties == {"Firearms": ("rifles",)}
    assert traits.toggle_specialty(who, "Firearms", "", False).specialties == {}


@pytest.mark.parametrize(
    ("trait", "text", "wanted", "cause"),
    [
        ("Resources", "Oil", True, "Only Attributes and Abilities"),
        ("Firearms", "Bows", False, "no such specialty"),
        ("Firearms", "Bows", True, "at most 5"),
        ("Firearms", "", True, "Name the specialty"),
    ],
)
def test_bad_specialties_are_refused(trait, text, wanted, cause):
    who = character(specialties={"Firearms": tuple("abcde")})
    with pytest.raises(Refusal, match=cause):
        traits.toggle_specialty(who, trait, text, wanted)
