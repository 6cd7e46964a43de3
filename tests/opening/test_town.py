import pytest

from harness.characters import BOOK
from harness.table import flat
from maple_shade.rules.refusal import Refusal
from maple_shade.world.town import building, landmarks, plan

SMALL = """
ooc_lounge = "Lobby"
ic_start = "Yard"
rooms.Lobby = { ooc = true, description = "Chairs.", exits = { "yard;y" = "Yard" } }
rooms.Yard = { description = "Grass." }
"""


@pytest.fixture
def town(table, settings):
    settings.MAPLE_REHEARSAL = False
    building.build(plan.read_plan(plan.built_in(), BOOK), table.room)
    return table


def test_every_ic_room_can_be_reached_and_left(town):
    from maple_shade.world.tactics.places import outward_from

    rooms = list(outward_from(town.room))
    assert {room.key for room in rooms} == set(plan.read_plan(plan.built_in(), BOOK).rooms)
    assert all(landmarks.ic_start() in outward_from(room) for room in rooms)


def test_only_approval_opens_the_town(town):
    ann, bob = town.ann, town.bob
    town.st.type("+approve Bob")
    assert "Town Square" in bob.type("town")
    bob.type("+summon Ann")
    for line in ("town", "+ic", "+join Bob"):
        ann.type(line)
        assert ann.body.location is town.room, line
    assert "OOC" in town.st.type("+combat/start")


def test_the_rooftop_overlooks_the_street_with_no_numbers_typed(town):
    ann, bob, st = town.ann, town.bob, town.st
    ann.type("+chargen/take sniper")
    for name, player in (("Ann", ann), ("Bob", bob)):
        st.type(f"+approve {name}")
        player.type("town")
        player.type("east")
    for line in ("up", "+buy rifle", "+wield rifle"):
        ann.type(line)
    assert "+1 for 120 yards" in flat(ann.type("+ambush/odds Bob"))


def test_the_haunted_house_is_one_area_with_a_ghost_in_it(town):
    assert "Harrow House Hall, Harrow House Parlor" in flat(town.admin.type("+area"))
    assert "Harrow House Parlor" in town.st.type("+entity Gray Widow")


def test_a_host_can_give_another_town(table):
    building.build(plan.read_plan(SMALL.encode(), BOOK), table.room)
    assert "Grass." in table.ann.type("look"), "In a rehearsal, nobody waits in the lounge."
    assert (landmarks.ooc_lounge().key, landmarks.ic_start().key) == ("Lobby", "Yard")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('= "Yard" }', '= "Yrad" }', 'rooms.Lobby: there is no room "Yrad"'),
        ('description = "Grass."', 'descripton = "Grass."', "descripton"),
        ('"Grass." }', '"Grass.", visibility = "murky" }', 'no visibility "murky"'),
        ("rooms.Yard =", "rooms.Yard", "line 5"),
    ],
)
def test_a_bad_town_file_names_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        plan.read_plan(SMALL.replace(old, new).encode(), BOOK)
