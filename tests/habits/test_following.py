import pytest
from tactics.vigil import Vigil

from harness.table import flat
from maple_shade.world.community import following


@pytest.fixture
def pair(table):
    """Ann follows Bob."""
    ann, bob = table.ann, table.bob
    assert "You follow Bob" in ann.type("follow bo")
    return ann, bob


def test_a_train_goes_through_each_exit_even_in_a_ring(table, pair, way):
    ann, bob = pair
    assert "Ann follows you" in bob.heard()
    table.cal.type("follow Ann")
    bob.type("follow Cal")
    for name in ("north", "east"):
        door = way(name, bob.body.location)
        bob.type(name)
        assert {one.body.location for one in (ann, bob, table.cal)} == {door.destination}
    assert "Beyond east" in ann.heard()
    assert "following Bob, and are followed by Cal" in ann.type("follow")
    assert "following nobody" in bob.type("follow")


STOPS = {
    "unfollowing": ["Ann: unfollow"],
    "a dismissal": ["Bob: dismiss"],
    "ignoring": ["Bob: +ignore Ann"],
    "a fight": ["Ann: +combat/start Cal"],
    "being down": ["Sam: +hurt Ann=7l"],
    "her hiding": ["Sam: /cnpc Ann"],
    "his hiding": ["Sam: /cnpc Bob"],
}


@pytest.mark.parametrize("stop", STOPS)
def test_it_is_stopped_by(table, pair, way, stop):
    ann, bob = pair
    table.player("Sam", "Storyteller"), table.player("Cal")
    for step in STOPS[stop]:
        name, line = step.split(": ")
        table.player(name).type(line)
    door = way("north")
    ann.heard()
    bob.type("north")
    assert (ann.body.location, bob.body.location) == (table.room, door.destination)
    if "hiding" in stop:
        assert "[Follow]" not in ann.heard()
    assert "following nobody" in ann.type("follow")


@pytest.mark.parametrize("lock", ["traverse", "view", "call", "cmd"])
def test_it_passes_no_lock(table, pair, way, lock):
    ann, bob = pair
    door = way("north")
    door.locks.add(f"{lock}:id({bob.body.id})")
    bob.type("north")
    assert (ann.body.location, bob.body.location) == (table.room, door.destination)
    assert "You stay behind" in ann.heard()


def test_it_takes_nobody_unapproved_into_town(table, pair, way, settings):
    ann, bob = pair
    table.st.type("+approve/force Bob")
    settings.MAPLE_REHEARSAL = False
    door = way("north")
    bob.type("north")
    assert "once a storyteller approves" in flat(ann.heard())
    assert (ann.body.location, bob.body.location) == (table.room, door.destination)


def test_it_passes_no_ward(table):
    vigil, cal = Vigil(table), table.cal
    vigil.staff("+entity/manifest Shade=possessed/Bob")
    vigil.ward()
    cal.type("out")
    assert "You follow Cal" in vigil.bob.type("follow Cal")
    cal.type("in")
    assert "A ward bars the way" in vigil.bob.heard()
    assert (vigil.bob.body.location, cal.body.location) == (vigil.yard, vigil.parlor)


def test_it_walks_nobody_out_of_a_tactic(table):
    vigil, cal = Vigil(table), table.cal
    assert "You follow Cal" in vigil.ann.type("follow Cal")
    assert "opens" in vigil.ann.type("+tactic warding=Shade/small")
    cal.type("out")
    assert (vigil.ann.body.location, cal.body.location) == (vigil.parlor, vigil.yard)


def test_a_dropped_link_and_a_meeting_leave_her_behind(table, pair, way):
    ann, bob = pair
    door = way("north")
    table.cal.body.location = door.destination
    table.cal.type("+summon Bob")
    bob.type("+join Cal")
    bob.body.location = table.room
    assert "following nobody" in ann.type("follow")
    ann.type("follow Bob")
    ann.drop()
    bob.type("north")
    assert ann.body.location is table.room


def test_a_dismissal_stands_until_an_invitation(table, pair):
    ann, bob = pair
    bob.type("dismiss Ann")
    assert "Bob dismisses you" in ann.heard()
    ann.type("unfollow")
    ann.log_out(), ann.log_in()
    assert "has dismissed you" in ann.type("follow Bob")
    bob.type("lead Ann")
    assert "follow Bob" in ann.heard()
    assert "You follow Bob" in ann.type("follow Bob")


def test_the_hidden_read_as_the_absent_and_the_ignored_are_not_announced(table, way):
    ann, bob, cal = table.ann, table.bob, table.cal
    cal.body.location = way("north").destination
    table.st.type("/cnpc Bob")
    assert ann.type("follow Bob").replace("Bob", "Cal") == ann.type("follow Cal")
    assert "Bob" not in ann.type(f"follow {bob.sheet.mask}") + ann.type(f"lead {bob.sheet.mask}")
    bob.type("/cnpc/remove")
    bob.type("+ignore Ann")
    assert "You follow Bob" in ann.type("follow Bob")
    ann.type("lead Bob"), ann.type("unfollow")
    assert not bob.heard()


def test_only_so_many_follow_from_one_room(table, pair, monkeypatch):
    monkeypatch.setattr(following, "MOST_IN_A_ROOM", 1)
    assert "At most 1 people" in flat(table.cal.type("follow Bob"))
