import pytest

from harness.characters import BOOK
from harness.table import flat
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.town import read_plan
from maple_shade.world.kernel import landmarks
from maple_shade.world.town import building

SMALL = """
ooc_lounge = "Lobby"
ic_start = "Yard"
rooms.Lobby = { ooc = true, description = "Chairs.", exits = { "yard;y" = "Yard" } }
rooms.Yard = { description = "Grass." }
"""


@pytest.fixture
def town(table, settings):
    settings.MAPLE_REHEARSAL = False
    building.build(read_plan(building.built_in(), BOOK), table.room)
    return table


def test_every_ic_room_can_be_reached_and_left(town):
    from maple_shade.world.tactics.places import outward_from

    rooms = list(outward_from(town.room))
    assert {room.key for room in rooms} == set(read_plan(building.built_in(), BOOK).rooms)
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
    building.build(read_plan(SMALL.encode(), BOOK), table.room)
    assert "Grass." in table.ann.type("look"), "In a rehearsal, nobody waits in the lounge."
    assert (landmarks.ooc_lounge().key, landmarks.ic_start().key) == ("Lobby", "Yard")


def faults(table, old, new):
    """Of the built-in town with one change, and the line that the change is on."""
    before, found, after = building.built_in().decode().partition(old)
    assert found
    with pytest.raises(Refusal) as refused:
        building.build(read_plan(f"{before}{new}{after}".encode(), BOOK), table.room)
    return refused.value.reasons, before.count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "key", "cause"),
    [
        ('= "Mill Rooftop"', '= "Mill Roof"', "rooms.Main Street.exits", 'mean "Mill Rooftop"?'),
        ('terrain = "forest"', 'terain = "forest"', "rooms.Edge of the Woods", "mean terrain?"),
        ('visibility = "fog"', 'visibility = "murk"', "rooms.The Hollow", 'no visibility "murk"'),
        ("yards = 40", 'yards = "40"', "rooms.Harrow House Attic.sightlines.Elm", "a whole number"),
        ('"east down"', '"yonder"', "rooms.Harrow House Attic.sightlines.Elm", "is no direction"),
        ("ooc = true", "ooc = 1", "rooms.The Lounge.ooc", "expected true or false"),
        ('ic_start = "Town Square"', 'ic_start = "Plaza"', "ic_start", 'no room "Plaza"'),
        ('[rooms."The Hollow"]', '[rooms.Pit]\n[rooms."The Hollow"]', "rooms.Pit", "description"),
        ('"Anchor"', '"Ankor"', "entities.Gray Widow.manifestations", 'mean "Anchor"?'),
        ("rank 1, power 2", "rank one", "entities.Gray Widow.traits", '"rank one" is not like'),
        (
            'terrain = "town"',
            'area = "Harrow House"',
            "rooms.Town Square.area",
            "not all connected",
        ),
    ],
)
def test_a_fault_in_a_town_file_is_given_its_room_and_line(table, old, new, key, cause):
    [said], line = faults(table, old, new)
    assert said.startswith(key)
    assert cause in said
    assert said.endswith(f"(line {line})")


def test_every_fault_in_a_town_file_is_named_at_once():
    spoiled = SMALL.replace("ooc = true", "occ = true").replace('"Grass."', "7")
    with pytest.raises(Refusal, match=r"Lobby.occ: .*line 4.*Yard.description: .*line 5"):
        read_plan(spoiled.encode(), BOOK)
    with pytest.raises(Refusal, match="the file: it needs ic_start"):
        read_plan(SMALL.replace("ic_start", "# ic_start").encode(), BOOK)
    with pytest.raises(Refusal, match="line 5"):
        read_plan(SMALL.replace("rooms.Yard =", "rooms.Yard").encode(), BOOK)


@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_a_town_file_loads_however_it_was_saved(ending, encoding):
    saved = building.built_in().decode().replace("\n", ending).encode(encoding)
    assert read_plan(saved, BOOK).rooms == read_plan(building.built_in(), BOOK).rooms


def test_stray_spaces_and_capitals_change_nothing(table):
    yard = 'description = """Grass.\n  \nA wall.""", terrain = "Forest"'
    town = SMALL.replace('description = "Grass."', yard)
    building.build(read_plan(town.encode(), BOOK), table.room)
    assert "Grass.\n\nA wall." in table.ann.type("look")
    assert "ghillie suit" in table.admin.type("+terrain")
