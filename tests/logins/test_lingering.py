"""A dropped link is not leaving: the body waits in its room."""

import time

import evennia
import pytest
from evennia.utils import create

from harness.faults import disk_full
from harness.table import PASSWORD, flat
from maple_shade.world.accounts import logins
from maple_shade.world.kernel import grace, lingering, messages, outage, recovery
from maple_shade.world.models import Absence

GRACE = 600


def test_the_body_stays_and_hears_until_the_grace_runs_out(table):
    ann, bob = table.ann, table.bob
    ann.drop()
    assert lingering.is_lingering(ann.sheet)
    assert messages.connected([ann.sheet]) == [ann.body]
    bob.type("say Still there?")
    bob.type("page Ann=Hello?")
    table.wait(GRACE - 10)
    assert ann.body.location is table.room
    assert flat(bob.heard()).startswith("[Link] Ann's link is down. Their place is kept for")
    table.wait(10)
    assert bob.heard() == "Ann has left the game."
    assert (ann.body.location, lingering.in_grace(ann.sheet)) == (None, False)
    back = ann.log_in()
    assert "You were away for 10 minutes." in back
    assert "You missed 2 lines, 1 page among them." in back
    assert bob.heard() == "Ann has entered the game."


def test_nobody_is_told_of_a_drop_that_is_mended_at_once(table, settings):
    settings.MAPLE_REHEARSAL = False
    ann, bob = table.ann, table.bob
    ann.drop()
    table.wait(2)
    back = ann.log_in()
    assert ("Parlor" in back, "[" in back) == (True, False)
    table.wait(GRACE)
    assert (bob.heard(), ann.body.location) == ("", table.room)
    ann.log_out()
    assert "[Welcome]" in ann.log_in()


def test_nor_of_a_second_login(table, dial):
    ann, bob = table.ann, table.bob
    assert "You become Ann" in dial().type(f"connect Ann {PASSWORD}")
    assert ann.session.sessid not in evennia.SESSION_HANDLER
    table.wait(GRACE)
    assert (bob.heard(), ann.body.location) == ("", table.room)


def test_the_room_is_told_once_of_a_longer_drop_and_once_of_the_return(table):
    ann, bob = table.ann, table.bob
    bob.type("+scene/start Tea")
    ann.drop()
    for _ in range(3):
        table.wait(60)
    assert bob.heard().count("[Link]") == 1
    assert "[Link] You were away for 3 minutes. Your place was kept." in ann.log_in()
    assert bob.heard() == "[Link] Ann is back."
    assert "[Link]" not in bob.type("+scene/recap")
    assert "down" not in bob.type("look") + bob.type("+who")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("look", "Link down: Ann"),
        ("look Ann", "Ann's link is down."),
        ("+who", "1 player connected, and 1 whose link is down"),
        ("WHO", "Ann link down"),
        ("+where", "Parlor Ann (link down), Bob"),
        ("+finger Ann", "link down for 2m"),
        ("+scene/order", "Ann (link down)"),
        ("page Ann=Hello?", "Ann's link is down. They will see that when they return."),
        ("whisper Ann=Psst.", "Ann's link is down. They will see that when they return."),
        ("+meet Ann", "Ann's link is down. Ask again"),
        ("+scene/stop", "Only a storyteller"),
    ],
)
def test_others_are_told_in_words(table, line, words):
    ann, bob = table.ann, table.bob
    ann.type("+scene/start Tea")
    ann.drop()
    table.wait(120)
    assert words in flat(bob.type(line))


def test_the_grace_is_a_setting_and_ignores_the_ic_clock(table, settings):
    settings.MAPLE_GRACE_SECONDS = 30
    table.ann.drop()
    table.st.type("+time/advance 1 day")
    table.wait(20)
    assert table.ann.body.location is table.room
    table.wait(10)
    assert table.ann.body.location is None


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.parametrize("lines", [["boot Ann"], ["ban Ann", "y"], []])
def test_a_boot_a_ban_and_a_new_password_take_the_body_at_once(table, dev, lines, dropped):
    ann, bob = table.ann, table.bob
    if dropped:
        ann.drop()
    logins.end_the_lapsed()
    assert ann.body.location is table.room
    for line in lines:
        dev.type(line)
    if not lines:
        ann.account.set_password("another-long-phrase")
        ann.account.save()
        logins.end_the_lapsed()
    assert (ann.body.location, lingering.in_grace(ann.sheet)) == (None, True)
    table.wait(GRACE)
    assert bob.heard() == "Ann has left the game."


def test_a_ban_on_its_last_address_takes_the_body_too(table, dev):
    ann, bob = table.ann, table.bob
    ann.session.address, bob.session.address = "192.0.2.7", "198.51.100.7"
    for player in (ann, bob):
        logins.stamp(player.session)
        player.drop()
    dev.type("ban 192.0.2.*")
    dev.type("y")
    logins.end_the_lapsed()
    assert (ann.body.location, bob.body.location) == (None, table.room)


def test_a_page_is_not_promised_where_nothing_is_kept(table, settings):
    settings.MAPLE_REPLAY_DAYS = 0
    table.ann.drop()
    assert "link is down, so they did not see that." in table.bob.type("page Ann=Hello?")


def test_quit_takes_the_body_at_once(table):
    ann, bob = table.ann, table.bob
    ann.type("quit")
    table.wait(60)
    assert bob.heard() == "Ann has left the game."
    assert "not connected" in bob.type("page Ann=Hello?")


def test_a_lingering_body_can_be_moved_and_deleted(table):
    ann, admin = table.ann, table.admin
    yard = create.create_object(type(table.room), key="Yard")
    ann.drop()
    admin.type("@tel Ann=Yard")
    table.wait(GRACE)
    ann.log_in()
    assert ann.body.location is yard
    ann.drop()
    ann.body.delete()
    assert not Absence.objects.exists()


def test_a_lingering_storyteller_is_among_those_present(table):
    table.st.drop()
    table.ann.drop()
    assert messages.storytellers_in(table.room) == [table.st.body]


def test_a_restart_gives_a_whole_grace_only_to_those_whom_it_cut_off(table):
    ann, bob, cal, st = table.ann, table.bob, table.cal, table.st
    ann.drop()
    table.wait(GRACE - 60)
    bob.drop()
    Absence.objects.filter(sheet=bob.sheet).update(ends_at=0)
    del evennia.SESSION_HANDLER[cal.session.sessid]
    grace.after_start()
    table.wait(GRACE - 60)
    assert [one.body.location for one in (ann, bob, cal, st)] == [None, *[table.room] * 3]
    assert "while the game was down. It came up 9 minutes ago." in flat(cal.log_in())


def test_an_outage_neither_strands_nor_cheats_anyone(table, monkeypatch):
    ann, bob, cal = table.ann, table.bob, table.cal
    ann.drop()
    with table.expecting_errors(), disk_full(0):
        bob.drop()
        cal.type("quit")
        # The Portal reports the end of a connection that it was told to end.
        cal.drop()
        outage.announce()
        grace.tick()
    later = time.time() + 2 * GRACE
    monkeypatch.setattr(time, "time", lambda: later)
    recovery.attempt()
    table.wait(GRACE - 10)
    assert [one.body.location for one in (ann, bob, cal)] == [table.room, table.room, None]
    table.wait(10)
    assert [one.body.location for one in (ann, bob)] == [None, None]
    assert not Absence.objects.exists()
