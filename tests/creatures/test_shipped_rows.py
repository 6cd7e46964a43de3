"""The powers, ready-made characters and templates that come with the game."""

import itertools

import pytest

from harness.characters import BOOK, character, house
from maple_shade.rules import chargen, creatures, eligibility, power_index, powers, templates
from maple_shade.rules.effects import Affects
from maple_shade.rules.names import fold, matching
from maple_shade.rules.results import Lasts, Telling
from maple_shade.rules.terms import Topic
from maple_shade.syntax.sheets import trait_name


def works(power) -> bool:
    """Whether it changes a roll or a sheet."""
    return not all(isinstance(one, Telling) for one in (*power.on_self, *power.on_target))


def gifts(option, level: int = 1) -> set[str]:
    return {name for name in option.favours if BOOK.powers[name].level == level}


@pytest.mark.parametrize(
    ("group", "count"),
    [("Disciplines", 17), ("Spheres", 9), ("Lores", 23), ("Arts", 18), ("Realms", 6)],
)
def test_every_core_power_is_listed(group, count):
    assert sum(trait.group == group for trait in BOOK.traits_of("power")) == count


def test_the_first_dot_of_any_rated_power_does_something():
    opened = power_index.by_source(BOOK)
    for trait in BOOK.traits_of("power"):
        # A Realm is rolled with an Art, and Thaumaturgy works through its paths.
        if trait.group != "Realms" and trait.name != "Thaumaturgy":
            levels = {power_index.level_of(one.row) for one in opened[trait.name]}
            assert trait.effects or 1 in levels, trait.name


@pytest.mark.parametrize("group", ["Disciplines", "Gifts", "Spheres", "Lores", "Arts", "Numina"])
def test_each_group_has_a_dozen_working_powers_within_a_beginners_reach(group):
    found = power_index.by_group(BOOK)[group]
    most = 1 if group == "Gifts" else 3
    assert sum(works(one) and power_index.level_of(one.row) <= most for one in found) >= 12


def test_no_power_spends_its_action_on_a_speed_that_ends_with_that_round():
    speeds = [
        (power.name, one.span.amount.at(1))
        for power in BOOK.read_powers.values()
        for one in (*power.on_self, *power.on_target)
        if isinstance(one, Lasts) and one.span and one.span.unit == "turn"
        if one.effect.affects in (Affects.EXTRA_ACTIONS, Affects.INITIATIVE)
        if not power.row.reflexive
    ]
    assert speeds
    assert [name for name, turns in speeds if turns < 2] == []


def test_every_power_says_what_it_is_and_tells_its_user_something_or_works():
    for power in BOOK.read_powers.values():
        assert power.row.about, power.name
        assert power.on_self or power.on_target, power.name


def test_every_auspice_tribe_and_kind_has_three_first_gifts_and_a_later_one():
    for choice in ("Auspice", "Tribe", "Kind"):
        for name, option in BOOK.choices[choice].options.items():
            assert len(gifts(option)) >= 3, name
            assert gifts(option, 2), name
    assert all(len(gifts(one)) >= 2 for one in BOOK.choices["Breed"].options.values())


def test_every_gift_is_taught_to_someone():
    for power in power_index.by_group(BOOK)["Gifts"]:
        assert power_index.taught_to(BOOK, power.row), power.name


def test_each_kind_has_working_gifts_of_its_own():
    for name, option in BOOK.choices["Kind"].options.items():
        found = (BOOK.read_powers[gift] for gift in option.favours)
        own = [one for one in found if power_index.taught_to(BOOK, one.row) == [name]]
        assert sum(map(works, own)) >= 3, name


@pytest.mark.parametrize(
    ("kind", "breed", "rage", "gnosis"),
    [
        ("Bastet", "homid", 2, 2),
        ("Bastet", "feline", 2, 6),
        ("Corax", "homid", 1, 6),
        ("Gurahl", "homid", 3, 4),
        ("Gurahl", "ursine", 4, 5),
    ],
)
def test_of_a_kinds_start_and_a_breeds_the_higher_holds(kind, breed, rage, gnosis):
    who = creatures.choosing(creatures.choosing(character("fera"), "Kind", kind), "Breed", breed)
    starts = creatures.starts(who)
    assert (starts["Rage"], starts["Gnosis"]) == (rage, gnosis)


def test_no_power_takes_a_short_form_from_a_topic_a_tactic_or_a_common_trait():
    common = [name for name in BOOK.traits if name not in BOOK.specialised]
    for name, row in BOOK.powers.items():
        assert not matching(name, [*Topic, *BOOK.tactics, *(common if row.learned else ())])
    for name in common:
        for typed in itertools.accumulate(fold(name)):
            if matching(typed, common) == [name] and typed not in BOOK.trait_index.short_forms:
                assert BOOK.traits[trait_name(BOOK, typed)].kind != "learned", typed


def test_a_house_that_had_a_trait_of_a_gifts_name_keeps_it():
    book = house('[traits.Persuasion]\nkind = "talent"\n[traits.Protean]\nkind = "merit"\ncost = 2')
    assert (book.traits["Persuasion"].kind, "Persuasion" in book.powers) == ("talent", False)


def test_a_houses_power_changes_a_built_in_one_unless_it_only_shares_its_name():
    book = house(
        """traits.Sorcery = { kind = "power" }
        powers.Kindle = { needs = { Sorcery = 1 }, on_self = ["heal 1"] }
        powers.Hopscotch = { needs = { Wayfare = 2 } }"""
    )
    kindle, hopscotch = book.powers["Kindle"], book.powers["Hopscotch"]
    assert (kindle.needs, kindle.cost, kindle.cast_as) == ({"Sorcery": 1}, {}, "")
    assert (hopscotch.needs, hopscotch.cost) == ({"Wayfare": 2}, {"Glamour": 1})


def test_each_creature_has_a_ready_made_character_and_a_template():
    for rows in (BOOK.ready_made, BOOK.templates):
        assert {row.creature for row in rows.values()} == set(BOOK.creatures)


@pytest.mark.parametrize("name", BOOK.ready_made)
def test_a_ready_made_character_is_legal_and_whole(name):
    who = chargen.ready_made(character(), BOOK.ready_made[name])
    spending = chargen.spending_of(who)
    assert (spending.problems, spending.freebies_left) == ([], 0)
    assert not any(allowance.left for allowance in spending.allowances)
    assert all(map(who.chose, ("Concept", "Nature", "Demeanor")))
    assert not eligibility.lacks(who)
    steady = [one for one in BOOK.traits_of("power") if one.effects and who.rating(one.name)]
    working = [*filter(works, powers.known_by(who)), *steady]
    assert len(working) >= (2 if who.kind.powers else 0)


@pytest.mark.parametrize("name", BOOK.templates)
def test_a_template_lacks_nothing_and_has_only_its_creatures_traits(name):
    who = templates.made_from(character(), BOOK.templates[name])
    assert [*eligibility.lacks(who), *eligibility.above_caps(who)] == []
    assert all(creatures.is_own(who, BOOK.traits[trait]) for trait in who.ratings)


def test_a_first_letter_still_names_the_older_rows():
    for name in ("bystander", "thug", "cop", "sniper", "ghoul", "vampire", "werewolf"):
        assert matching(name[0], BOOK.templates) == [name]
    for name in ("exorcist", "counselor", "veteran", "sniper"):
        assert matching(name[0], BOOK.ready_made) == [name]
