"""What the room learns of a casting."""

import re

import pytest

from harness.table import flat

pytestmark = pytest.mark.usefixtures("casters")

TELLING = re.compile(
    "arete|forces|paradox|quintessence|coincid|torment|lore|faith|wayfare|realm|glamour|bunk"
    "|cantrip|knack|leapfrog|mending|magic|the fuse",
    re.IGNORECASE,
)


def all_known_to(player):
    known = [player.heard(), player.type("+rolls"), player.type("+combat")]
    return flat(" ".join(known + [player.type(f"+why {number}") for number in range(1, 6)]))


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize(
    ("caster", "action", "faces"),
    [
        ("Cal", "cast forces 3=2 quintessence, for the fuse to blow", (1, 2, 2)),
        ("Cal", "use knack for trouble on Ann", (9, 9, 9, 6, 6, 6)),
        ("Bob", "use test mending", (6, 6, 6, 2)),
        ("Ann", "use leapfrog on Cal=actor, bunk 2", (9, 9, 9, 2, 2)),
    ],
)
def test_an_onlooker_learns_only_how_well_it_went(table, caster, action, faces, fighting):
    onlooker, caster = table.player("Dee"), table.player(caster)
    table.ann.type("+allow Cal")
    table.cal.type("+allow Ann")
    if fighting:
        table.st.type("+combat/start Ann, Bob, Cal")
        caster.type(f"+declare {action}")
        assert not TELLING.search(all_known_to(onlooker))
    table.load("Ann", 2, 2)
    table.load(caster.name, *faces)
    own = table.st.type("+combat/resolve") if fighting else caster.type(f"+{action}")
    known = all_known_to(onlooker)
    assert f"{caster.name} uses something unseen" in known
    assert not TELLING.search(known)
    assert TELLING.search(own)


def test_a_vulgar_spell_shows_what_it_does_and_no_trait(table):
    table.cal.type("+cast forces 3=witnessed, for a wall of |rflame; and/or smoke")
    known = all_known_to(table.ann)
    assert "Cal uses vulgar magic (a wall of |rflame; and/or smoke)" in known
    assert not re.search("Arete|Forces|Paradox|difficulty", known)
    assert "3 Arete" in table.st.type("+why 1")


def test_a_caster_can_show_it_all_but_their_paradox(table):
    table.load("Cal", 1, 2, 2)
    table.cal.type("+cast forces 3=openly")
    known = all_known_to(table.ann)
    assert "Arete, for Forces 3, difficulty 6" in known
    assert "Paradox" not in known


def test_a_private_casting_tells_the_room_nothing(table):
    assert "Arete" in table.cal.type("+cast/private forces 1")
    assert table.ann.heard() == ""
