import time

import pytest
from django.test import Client

from harness.table import flat
from maple_shade.world.models import Sanction


def test_a_warning_waits_for_a_login_is_read_once_and_stays_on_record(table):
    bob, cal, st = table.bob, table.cal, table.st
    bob.log_out()
    cal.heard()
    assert "next login" in st.type("+warn Bob=Keep it [civil].")
    assert cal.heard() == ""
    assert "[Conduct] Sam warns you: Keep it (civil)." in bob.log_in()
    bob.log_out()
    assert "warns" not in bob.log_in()
    assert "Sam warns Bob: Keep it" in flat(st.type("+conduct bob"))
    assert "Sam warns Bob" in bob.type("+conduct")
    assert "Nothing is on the record" in cal.type("+conduct")
    assert "Only a storyteller" in cal.type("+conduct Bob")


def test_the_site_shows_the_record_to_storytellers_and_to_whom_it_concerns(table):
    bob, site = table.bob, Client()
    table.st.type("+mute Bob=1h/<b>Rude</b>")
    assert site.get("/conduct/").status_code == 302
    for reader, reads in ((table.st, True), (bob, True), (table.cal, False)):
        site.force_login(reader.account)
        assert ("&lt;b&gt;Rude" in site.get("/conduct/?name=Bob").text) == reads


@pytest.mark.parametrize(
    ("by", "line", "why"),
    [
        ("Ann", "+warn Bob=x", "Only a storyteller"),
        ("Ann", "+mute Bob=1h/x", "Only a storyteller"),
        ("Ann", "+boot Bob=x", "Only a storyteller"),
        ("Sam", "+warn Admin=x", "outranks you, so you cannot warn them"),
        ("Sam", "+mute *Admin=1h/x", "outranks you, so you cannot mute them"),
        ("Sam", "+boot Admin=x", "outranks you, so you cannot boot them"),
        ("Sam", "+mute me=1h/x", "your own account"),
        ("Sam", "+mute Bob=1h", "<duration>/<reason>"),
        ("Sam", "+mute Bob=soon/x", "not a duration"),
        ("Sam", "+mute Bob=2 years/x", "a year at most"),
        ("Sam", "+mute/lift Bob", "not muted"),
        ("Sam", "+warn Bob=%b", "Something is missing"),
    ],
)
def test_what_is_refused_leaves_no_record(table, by, line, why):
    assert all((table.ann, table.bob, table.st, table.admin))
    assert why in flat(table.player(by).type(line))
    assert not Sanction.objects.exists()


def test_a_mute_holds_for_the_account_in_real_time_and_through_a_restart(table, monkeypatch):
    ann, bob, st = table.ann, table.bob, table.st
    bob.type("+alts/create Bert")
    st.type("+mute Bob=2h/Insults.")
    assert "Sam mutes you for 2 hours: Insults." in bob.heard()
    st.type("+time/advance 1 week")
    bob.type("+alts/play Bert")
    assert "while you are muted" in bob.type("+alts/create Rude Word")
    bob.account.nattributes.clear()
    ann.heard()
    assert "You are muted until" in bob.type("say Hello.")
    assert ann.heard() == ""
    assert "Insults." in st.type("+mute")
    assert "mutes Bob" in st.type("+conduct Bert")
    later = time.time() + 2 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert 'Bert says, "Hello."' in bob.type("say Hello.")
    assert st.type("+mute") == "Nobody is muted."


def test_a_mute_is_lifted_by_someone_else(table):
    st, admin = table.st, table.admin
    admin.type("+mute Sam=1d/Cool off.")
    for line in ("+mute/lift me", f"+warn {table.bob.name}=x", "+npc/create Rude Word"):
        assert "You are muted" in st.type(line)
    admin.type("+mute/lift Sam")
    assert "Admin lifts the mute on you." in st.heard()
    assert "says" in st.type("say Thanks.")


def test_the_muted_can_still_play_and_reach_the_staff(table):
    bob, st = table.bob, table.st
    table.ann.heard()
    st.type("+mute Bob=1h/x")
    for line in ("page Sam=Sorry.", "mail Sam=Hi/Sorry.", "+request Hi=Sorry.", "+report Sorry."):
        bob.type(line)
        assert "Bob" in st.heard(), line
    assert "is on request 1" in bob.type("+myjobs/comment 1=Truly.")
    assert "[Roll #1]" in bob.type("+roll 3")


def test_a_boot_ends_every_login_and_says_why(table):
    bob, site = table.bob, Client()
    site.force_login(bob.account)
    table.st.type("+boot Bob=Cool off.")
    assert "Sam boots you: Cool off." in bob.heard()
    assert not bob.account.sessions.count()
    assert site.get("/sheet/").status_code == 302
    assert "boots" not in bob.log_in()
    table.admin.type("boot/quiet Bob: Again.")
    record = flat(table.st.type("+conduct Bob"))
    assert "Admin boots Bob: Again." in record
    assert "Sam boots Bob: Cool off." in record
