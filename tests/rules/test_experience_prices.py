"""What experience buys each creature."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, house, quickly
from maple_shade.rules import eligibility, experience
from maple_shade.rules.character import Character
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.traits import fill_in
from maple_shade.syntax.experience import read_award, read_wanted
from maple_shade.syntax.sheets import read_values

GIFTS = house("""
[powers.Moonstep]
learned = true
group = "Gifts"
level = 2
[choices.Auspice.options.theurge]
favours = ["Moonstep"]
""")


def made(stats, book=BOOK):
    who = Character(book, 1, "Ann", experience=100)
    entries = [entry.split("=") for entry in f"creature={stats}".split(", ")]
    return fill_in(who, read_values(who, entries))


def buying(who, *typed):
    for one in typed:
        who = experience.raised(who, read_wanted(who, one))
    return who


@pytest.mark.parametrize(
    ("stats", "typed", "price", "why"),
    [
        ("vampire, clan=Brujah, celerity=2", "celerity", 10, "Brujah favours"),
        ("vampire, clan=Brujah, auspex=2", "auspex", 14, "outside the Clan"),
        ("vampire, clan=Brujah", "auspex", 10, "first dot"),
        ("vampire, clan=Caitiff, auspex=2", "auspex", 12, "Caitiff"),
        ("vampire, auspex=2", "auspex", 14, "until a storyteller sets the sheet's Clan"),
        ("vampire, courage=3", "courage", 6, "2 x"),
        ("vampire, humanity=9", "humanity", 18, "2 x"),
        ("vampire, thaumaturgy=2, path of blood=2", "lure", 7, "first dot"),
        ("vampire, thaumaturgy=2, path of blood=2, lure=1", "lure", 4, "4 x"),
        ("ghoul, clan=Brujah", "potence", 20, "first dot"),
        ("mage, tradition=Verbena, arete=3, life=2", "life", 14, "Verbena favours"),
        ("mage, tradition=Verbena, arete=3, mind=2", "mind", 16, "outside the Tradition"),
        ("mage, arete=5", "arete", 40, "8 x"),
        ("demon, house=devil", "lore of flame", 7, "devil favours"),
        ("demon, house=devil", "lore of humanity", 7, "every demon"),
        ("demon, house=devil", "lore of death", 10, "outside the House"),
        ("demon, house=devil, lore of death=2", "lore of death", 10, "5 x"),
        ("changeling, wayfare=2", "wayfare", 8, "4 x"),
        ("changeling", "time", 5, "first dot"),
        ("werewolf, breed=lupus", "gnosis", 10, "2 x"),
        ("werewolf, auspice=theurge, rank=2", "moonstep", 6, "theurge favours"),
        ("werewolf, auspice=ahroun, rank=2", "gift moonstep", 10, "5 x its level of 2"),
        ("werewolf, rank=3", "gift Odd Thing 3", 15, "no table"),
        ("fera", "Gifts=Odd Thing level 1", 5, "no table"),
    ],
)
def test_a_price_and_its_reason(stats, typed, price, why):
    who = made(stats, GIFTS)
    step = experience.quote(who, read_wanted(who, typed))
    assert (step.price, buying(who, typed).experience) == (price, 100 - price)
    assert why in step.why


@pytest.mark.parametrize(
    ("stats", "typed", "why"),
    [
        ("mage, arete=2, forces=2", "forces", "needs Arete 3"),
        ("mage, celerity=1", "celerity", "it keeps"),
        ("mage", "paradox", "cannot raise"),
        ("mage", "quintessence", "cannot raise"),
        ("mage", "gift Odd Thing 1", "has no Gifts"),
        ("werewolf", "moonstep", "needs Rank 2"),
        ("werewolf", "gift Odd Thing 2", "needs Rank 2"),
        ("werewolf", "gift Odd Thing 0", "1 or more"),
        ("werewolf", "gift Strength 1", "a trait already"),
        ("werewolf", "gift", "Name one"),
        ("werewolf, rank=2, gift=Odd Thing 1", "gift odd thing 2", "already learned"),
        ("werewolf", "rank", "cannot raise"),
        ("werewolf", "glory", "cannot raise"),
        ("ghoul, potence=1", "potence", "as far as"),
        ("vampire", "generation", "fixed at creation"),
        ("vampire", "blood", "cannot raise"),
        ("vampire", "path of blood", "needs Thaumaturgy 1"),
        ("vampire, courage=5", "courage", "as far as"),
        ("vampire, humanity=10", "humanity", "as far as"),
        ("vampire", "resolve", "Willpower to 2 first"),
        ("human", "occult=3", "one dot at a time"),
    ],
)
def test_what_is_not_for_sale(stats, typed, why):
    with pytest.raises(Refusal, match=why):
        buying(made(stats, GIFTS), typed)


def test_an_old_sheet_does_not_buy_up_what_it_lacks():
    with pytest.raises(Refusal, match="A storyteller sets it"):
        buying(replace(made("vampire"), ratings={}), "humanity")


def test_a_virtue_raises_nothing_else():
    who = buying(made("vampire"), "conscience", "courage")
    assert (who.rating("Humanity"), who.rating("Willpower")) == (2, 1)


def test_a_second_dot_of_willpower_is_the_sum_of_its_halves():
    who = buying(made("vampire"), "willpower")
    assert [who.rating(name) for name in ("Resolve", "Composure", "Willpower")] == [1, 1, 2]


def test_the_highest_path_rises_free_and_no_other():
    who = buying(made("vampire, clan=Tremere"), "thaumaturgy", "path of blood", "thaumaturgy")
    assert (who.rating("Path of Blood"), who.experience) == (2, 100 - 10 - 5)
    level = buying(who, "lure", "lure", "thaumaturgy")
    assert experience.free_to_raise(level) == ["Path of Blood", "Lure of Flames"]
    assert buying(level, "lure", "path of blood").experience == level.experience - 8


def test_pools_grow_with_what_sizes_them():
    assert buying(made("mage, avatar=2"), "avatar").rating("Quintessence") == 3
    book = house("[traits.Generation]\ncreation_only = false")
    assert buying(made("vampire, generation=1, blood=11", book), "generation").rating("Blood") == 12
    with pytest.raises(Refusal, match="as far as"):
        buying(made("vampire, generation=5", book), "generation")


@quickly
@given(st.sampled_from(sorted(BOOK.creatures)), st.randoms(use_true_random=False))
def test_no_run_of_purchases_passes_a_cap_or_gains_experience(creature, random):
    who = replace(made(creature), experience=400)
    own = [trait for trait in BOOK.traits.values() if trait.kind in ("power", "core", "learned")]
    for trait in random.choices(own, k=30) * 3:
        try:
            after = experience.raised(who, trait)
        except Refusal:
            continue
        assert 0 <= after.experience <= who.experience
        assert not [*eligibility.above_caps(after), *eligibility.newly_barred(who, after)]
        who = after


@pytest.mark.parametrize(
    ("typed", "beats"), [("2", 10), ("+2 xp", 10), ("-2", -10), ("- 3 beats", -3), ("1 Beat", 1)]
)
def test_an_award_is_read_in_beats(typed, beats):
    assert read_award(typed) == beats
