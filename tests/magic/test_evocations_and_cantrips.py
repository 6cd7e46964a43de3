"""A demon's evocations and a changeling's cantrips, through the command handler."""

import pytest

from harness.table import flat

pytestmark = pytest.mark.usefixtures("casters")


@pytest.mark.parametrize(
    ("faces", "high"),
    [
        ((6, 7, 9, 2), True),
        ((7, 8, 2, 2), False),
        ((8, 9, 6, 5), False),
        ((6, 6, 8, 1), True),
        ((6, 1, 2, 2), False),
    ],
)
def test_an_evocation_is_high_torment_by_its_successful_dice(table, faces, high):
    table.ann.type("+allow Bob")
    table.load("Bob", *faces)
    assert ("high-Torment" in table.bob.type("+use test mending on Ann")) == high
    table.thrown("Bob")
    assert table.ann.character.has("Shaken") == high
    assert table.bob.character.points("Willpower") == 3 - high


def test_a_lore_with_no_row_takes_a_roll_and_can_be_paid_for(table):
    assert "Name its roll" in table.bob.type("+cast awakening 1")
    table.load("Bob", 5, 5, 9)
    said = table.bob.type("+cast awakening 1=stamina vs 5, 1 faith")
    assert "3 successes, high-Torment" in said
    assert "2 of the successful dice at 7 or less, and 1 above" in flat(table.bob.type("+why"))
    assert table.bob.character.points("Faith") == 2


def test_a_demon_with_no_torment_is_sent_to_a_storyteller(table):
    table.st.type("+stat Bob/torment=0")
    assert "has no Torment. A storyteller sets it" in flat(table.bob.type("+use test mending"))


@pytest.mark.parametrize(
    ("line", "dice", "difficulty", "glamour"),
    [
        ("+use leapfrog", 5, 8, 3),
        ("+use leapfrog=Cal", 5, 8, 3),
        ("+use leapfrog=bunk 5", 5, 3, 3),
        ("+use Leapfrog on Cal=actor, bunk 2", 5, 6, 3),
        ("+use leapfrog on Cal=actor, prop, bunk 1 for a long jump", 3, 7, 3),
        ("+cast wayfare 2", 5, 8, 4),
        ("+cast wayfare 1=prop, bunk 3, 1 glamour", 3, 5, 3),
    ],
)
def test_a_cantrip_is_art_and_lowest_realm_less_the_bunk(table, line, dice, difficulty, glamour):
    table.cal.type("+allow Ann")
    table.load("Ann", *[8] * dice)
    assert f"difficulty {difficulty} " in table.ann.type(line)
    table.thrown("Ann")
    assert table.ann.character.points("Glamour") == glamour


def test_storytellers_see_the_bunk_and_the_realms_as_claims(table):
    table.ann.type("+use leapfrog=prop, bunk 4")
    assert "works through Prop Realm; the bunk is worth 4" in flat(table.st.heard())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+use leapfrog=bunk 6", "from 0 to 5"),
        ("+use leapfrog=actor, scene", "has no Scene Realm"),
        ("+use leapfrog=vulgar", "is no option"),
        ("+use leapfrog=to 5", "is no option"),
        ("+use leapfrog=2 glamour", "is no option"),
        ("+cast wayfare 3", "has only 2"),
    ],
)
def test_a_bad_cantrip_changes_nothing(table, line, cause):
    before = table.snapshot()
    assert cause in flat(table.ann.type(line))
    assert table.snapshot() == before


def test_without_a_usual_realm_the_caster_names_one(table):
    table.st.type("+stat Ann/actor realm=0")
    assert "works through: Prop Realm" in flat(table.ann.type("+cast wayfare 1"))
    table.st.type("+stat Ann/prop realm=0")
    assert "has no Realms. A storyteller" in flat(table.ann.type("+cast wayfare 1"))
