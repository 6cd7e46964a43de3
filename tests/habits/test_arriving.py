"""The login screen's WHO, keeping a link alive, and characters whom nobody has played."""

import pytest
from evennia.utils.create import create_account, create_object

from harness.door import Caller
from harness.table import PASSWORD
from maple_shade.world.kernel import alts, grace


def test_strangers_see_only_those_who_are_listed(table, settings):
    table.ann.type("@doing Hunting")
    table.bob.type("+where/hide")
    assert table.cal
    table.st.type("/cnpc Cal")
    table.player("Dee").drop()
    stranger = Caller(table)
    assert stranger.type("WHO") == "2 players listed Name On for Idle Doing Ann 0m Hunting Sam 0m"
    assert stranger.type("WHO s") == "1 player listed Name On for Idle Doing Sam 0m"
    settings.MAPLE_WHO_AT_LOGIN = False
    assert stranger.type("WHO") == "Log in to see who is connected."


@pytest.mark.parametrize("line", ["IDLE", "idle ", "Idle", "IDLE ping", "@@", "@@ a comment"])
def test_a_keep_alive_has_no_answer_and_disturbs_nothing(table, line):
    ann = table.ann
    ann.session.cmd_last = ann.session.cmd_last_visible = 1
    assert ann.type(line) == ""
    assert (ann.session.cmd_last > 1, ann.session.cmd_last_visible) == (True, 1)
    stranger = Caller(table)
    assert "[Y]/N" in stranger.type(f"create Eve {PASSWORD}")
    assert stranger.type(line) == ""
    assert "was not made" in stranger.type("n")


def test_a_room_lists_nobody_before_their_first_login(table):
    ann = table.ann
    Caller(table).type(f"create Eve {PASSWORD}", "y")
    ann.type("+alts/create Zed")
    assert "Characters" not in ann.type("look")
    Caller(table).type(f"connect Eve {PASSWORD}")
    assert "Characters: Eve" in ann.type("look")


def test_those_that_an_earlier_release_left_standing_go_at_start_up(table):
    table.st.type("+npc/create Rocco")
    table.bob.drop()
    body, _ = create_account("Eve", None, PASSWORD).create_character()
    body.location, body.db.prelogout_location = table.room, None
    create_object(type(body), "Statue", table.room, locks=f"puppet:pid({table.st.account.id})")
    alts.note_all_owners()
    grace.after_start()
    assert {one.key for one in table.room.contents} == {"Sam", "Rocco", "Bob", "Statue"}
    Caller(table).type(f"connect Eve {PASSWORD}")
    assert body.location is table.room
