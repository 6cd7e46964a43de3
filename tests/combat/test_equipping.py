"""Wearing, wielding, stowing and taking cover as declared actions."""

import pytest

from harness.fights import ANN, BOB, Ring, person
from maple_shade.rules import gear
from maple_shade.rules.character import Item
from maple_shade.rules.combat import Cover
from maple_shade.rules.refusal import Refusal


def carrying(*names):
    who = person(Melee=2)
    for name in names:
        who = gear.receive(who, Item(name))
    return who


def test_armor_goes_on_at_its_wearers_slot():
    late = Ring(person(), carrying("riot gear")).round("attack Bob", "wear riot", Ann="6 2 6 2 2")
    assert late.pools(BOB) == [(3, 6)]
    assert "Bob puts on the riot gear." in late.said
    early = Ring(carrying("riot gear"), person()).round("wear riot", "attack Ann", Bob="6 2 6 2 2")
    assert early.pools(ANN) == [(8, 6)]


def test_stowing_is_an_action_and_splits_the_pool():
    ring = Ring(person("riot gear", Brawl=4), person()).round("stow riot gear; attack Bob", "pass")
    assert ring.pools(ANN) == [(6 - 3, 6)]
    assert ring.who[ANN].using("armor") is None


def test_a_weapon_drawn_in_time_can_parry():
    ring = Ring(carrying("sword"), person()).round(
        "wield sword; parry", "attack Ann", Bob="6 2 2 2 2"
    )
    assert "Ann takes the sword in hand." in ring.said
    assert "Ann parries" in ring.said


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("wear knife", "declare: wield knife"),
        ("wield vest", "declare: wear kevlar vest"),
        ("stow knife", "not using the knife"),
        ("wield scope", "carrying the scope is enough"),
        ("wear", "Name the carried item"),
        ("throw knife at Bob; wield knife", "will have thrown the knife"),
    ],
)
def test_what_cannot_be_changed(typed, why):
    with pytest.raises(Refusal, match=why):
        Ring(carrying("knife", "kevlar vest", "scope"), person()).declare(ANN, typed)


def test_the_held_change_no_gear():
    ring = Ring(person(), carrying("kevlar vest")).round("hold Bob", "wear vest", Ann="6 6 6 6")
    assert ring.who[BOB].using("armor") is None
    with pytest.raises(Refusal, match="is held by Ann"):
        ring.declare(BOB, "wear vest")


def test_cover_is_a_move():
    ring = Ring(person(), person()).round("cover", "cover prone")
    assert (ring[ANN].cover, ring[BOB].cover) == (Cover.COVER, Cover.PRONE)
    assert ring.round("cover none", "pass")[ANN].cover is Cover.NONE
