"""What a ward stops, where, and for how long."""

import pytest
from evennia.utils import create

from harness.table import flat
from maple_shade.world.tactics import wards


def test_it_puts_the_entity_out_and_stops_every_way_back_until_it_ends(vigil):
    admin = vigil.table.admin
    create.create_object(key="trunk", location=vigil.parlor)
    assert "The ward puts Shade out, to Yard." in vigil.ward()
    vigil.staff("+time/advance 1d23h59m")
    for line in ("+as Shade=in", "@tel Shade=Parlor", "@tel/quiet Shade=trunk", "+as Shade=home"):
        admin.type(line)
        assert vigil.room_of("Shade") is vigil.yard, line
    assert "A ward bars the way" in vigil.staff("+as Shade=in")
    assert "A ward here bars Shade" in vigil.staff("+entity/summon Shade")
    assert "A ward keeps Shade from" in vigil.staff("+entity/manifest Shade=possessed/Bob")
    assert "A ward here bars Pale" in vigil.staff("+entity/create Pale=kind ghost, bane salt")
    vigil.staff("+time/advance 1m")
    assert "against Shade has run out" in vigil.bob.heard()
    vigil.staff("+as Shade=in")
    assert vigil.room_of("Shade") is vigil.parlor


def test_it_puts_a_possessed_host_out_and_keeps_them_out(vigil):
    bob = vigil.bob
    vigil.staff("+entity/manifest Shade=possessed/Bob")
    told = vigil.ward()
    assert "puts Bob out" in told
    assert "puts Shade" not in told
    assert "A ward bars the way" in bob.type("in")
    vigil.table.admin.type("@tel Bob=Parlor")
    assert vigil.room_of("Bob") is vigil.room_of("Shade") is vigil.yard
    vigil.staff("+entity/withdraw Shade")
    bob.type("in")
    assert (vigil.room_of("Bob"), vigil.room_of("Shade")) == (vigil.parlor, vigil.yard)


def test_a_host_cannot_log_in_past_it_nor_leave_a_rider_behind(vigil):
    bob, cal = vigil.bob, vigil.table.cal
    vigil.staff("+entity/create Pale=kind ghost, bane salt", "+entity/manifest Pale=claimed/Cal")
    vigil.staff("+entity/manifest Shade=possessed/Bob")
    bob.log_out()
    cal.log_out()
    vigil.ward()
    assert "The ward puts Bob out" in bob.log_in()
    vigil.staff("+entity/withdraw Pale")
    assert {vigil.room_of(name) for name in ("Bob", "Shade", "Pale")} == {vigil.yard}


def test_putting_out_a_banished_entity_does_not_show_that_it_was_there(vigil):
    vigil.exorcise()
    vigil.staff("+as Shade=in")
    assert "puts" not in vigil.ward()
    assert vigil.room_of("Shade") is vigil.yard


def inside(vigil, **entities):
    """Make these in the parlor, and return how to learn which are still there."""
    vigil.staff(*(f"+entity/create {name}={words}" for name, words in entities.items()))
    return lambda: [name for name in entities if vigil.room_of(name) is vigil.parlor]


def test_a_general_ward_stops_at_its_rank_and_a_named_one_does_not(vigil):
    left = inside(
        vigil,
        Equal="kind ghost, rank 2, bane salt",
        Greater="kind ghost, rank 3, bane salt",
        Rusty="kind ghost, rank 1, bane iron",
        Wisp="kind spirit, rank 1, bane salt",
    )
    vigil.ward("ghosts rank 2")
    assert left() == ["Greater", "Rusty", "Wisp"]
    assert "any ghost whose bane is salt, up to Rank 2" in vigil.ann.type("+wards")
    vigil.ward("Shade")
    assert left() == ["Rusty", "Wisp"]
    vigil.staff("+entity/set Wisp=kind ghost")
    assert left() == ["Rusty"]


def test_a_dramatic_failure_enrages_the_one_named_or_else_the_nearest_of_its_type(vigil):
    vigil.dig("Lane", vigil.yard, "gate", "back")
    vigil.staff("+entity/create Pale=kind ghost, rank 5, bane salt", "+as Pale=out")
    vigil.staff("+entity/create Rusty=kind ghost, bane iron", "+as Shade=out", "+as Shade=gate")
    for foe, hunter in (("ghost rank 2", "Pale"), ("Shade", "Shade")):
        told = vigil.perform(f"warding={foe}/small", "/dramatic", Bob=(0, 4), Ann=(0, 5))
        assert f"Every actor is Hunted ({hunter})" in told
        assert f"Bob is Hunted ({hunter})" in vigil.st.heard()
        assert "Enraged by Vigil" in vigil.staff(f"+entity {hunter}")
    assert vigil.conditions("Ann") == vigil.conditions("Bob") == ["Hunted", "Hunted"]
    assert "There is no ward" in vigil.ann.type("+wards")


def test_an_area_is_warded_as_one_if_the_size_covers_it(vigil):
    admin, last = vigil.table.admin, vigil.parlor
    for name in ("Hall", "Den", "Loft", "Attic"):
        last = vigil.dig(name, last, name.lower(), "back")
    assert "not all connected" in admin.type("+area House=here, Den")
    assert 'No room "Cellar"' in admin.type("+area House=here, Cellar")
    admin.type("+area House=here, Hall, Den, Loft, Attic")
    assert "Hall is already part of House" in admin.type("+area Wing=Hall")
    assert "covers at most 4" in flat(vigil.ann.type("+tactic warding=Shade/apartment"))
    assert "opens" in vigil.ann.type("+tactic warding=Shade/building")
    vigil.ann.type("+tactic/cancel")
    admin.type("+area House=here, Hall, Den, Loft")
    vigil.staff("+as Shade=hall", "+as Shade=den")
    vigil.ward()
    assert vigil.room_of("Shade") is last
    assert "House is deleted" in admin.type("+area/delete ho")
    assert "A ward bars the way" in vigil.staff("+as Shade=back")


def test_an_area_has_at_most_twenty_rooms(vigil):
    rooms = [vigil.dig(f"Cell {n}", vigil.parlor, f"door {n}", "back") for n in range(20)]
    named = ", ".join(room.dbref for room in rooms)
    assert "at most 20 rooms" in vigil.table.admin.type(f"+area Jail=here, {named}")


def test_a_circle_shelters_only_those_who_stand_in_it(vigil):
    ann, bob, table = vigil.ann, vigil.bob, vigil.table

    def sheltered(name):
        return wards.shelters(table.sheet(name), table.sheet("Shade"))

    assert "no warded circle" in ann.type("+wards/enter")
    assert "+wards/enter" in vigil.perform("warding=Shade/small", Ann=(1, 5))
    assert vigil.room_of("Shade") is vigil.parlor
    assert not sheltered("Ann")
    assert "steps into the circle" in ann.type("+wards/enter")
    assert (sheltered("Ann"), sheltered("Bob")) == (True, False)
    assert "stands in a circle" in vigil.staff("+entity/manifest Shade=possessed/Ann")
    assert "will not let Shade" in vigil.staff("+as Shade=+wards/enter")
    vigil.staff("+entity/manifest Shade=possessed/Bob")
    assert "will not let Bob" in bob.type("+wards/enter")
    assert wards.shelters(ann.sheet, bob.sheet)
    for way_out in ("+wards/leave", "out"):
        ann.type("+wards/enter")
        ann.type(way_out)
        assert not sheltered("Ann")


def test_a_storyteller_overrules_a_ward_on_the_record(vigil):
    vigil.ward()
    vigil.staff("+entity/summon/force Shade")
    assert vigil.room_of("Shade") is vigil.parlor
    assert "Claimed overrules the ward against Shade" in vigil.staff("+journal")
    vigil.staff("+as Shade=out")
    assert "There is no ward 999" in vigil.staff("+wards/lift 999")
    [ward] = vigil.table.snapshot()["ward"]
    assert "lifted by a storyteller" in vigil.staff(f"+wards/lift {ward['id']}")
    assert "ended: ward" in vigil.staff("+journal")
    vigil.staff("+as Shade=in")
    assert vigil.room_of("Shade") is vigil.parlor


def test_with_no_way_out_the_storytellers_are_asked(vigil):
    for way in vigil.parlor.exits:
        way.delete()
    vigil.ann.type("+tactic warding=Shade/apartment")
    vigil.load(Ann=(1, 4))
    vigil.ann.type("+tactic/perform")
    assert "Shade is inside a ward, with no way out" in vigil.staff("+time/advance 10m")


@pytest.mark.parametrize("name", ["Lady with Lamp", "Ghost rank 2"])
def test_an_entitys_name_may_hold_the_words_of_the_command(vigil, name):
    vigil.staff(f"+entity/create {name}=kind ghost, rank 1, bane salt")
    assert f"knows no bane of {name}." in vigil.ann.type(f"+tactic warding={name}/small")
    assert 'No known bane "iron"' in vigil.ann.type(f"+tactic warding={name} with iron/small")
