import re
import time
from datetime import UTC, datetime

import pytest
from django.test import Client
from icalendar import Calendar

from harness.forms import Form
from harness.table import flat
from maple_shade.world.calendar import reminders
from maple_shade.world.models import CalendarEvent


@pytest.fixture
def at(table, monkeypatch):
    """Sets the real time, in UTC, and lets the game look for reminders."""

    def set_clock(words):
        moment = datetime.fromisoformat(words).replace(tzinfo=UTC).timestamp()
        monkeypatch.setattr(time, "time", lambda: moment)
        monkeypatch.setattr(reminders, "_next_check", 0)
        reminders.tick()

    set_clock("2037-03-01 12:00")
    return set_clock


@pytest.fixture
def mill(table, at):
    """Ann's, on the Friday before her clocks go forward. It is 01:00 on 7 March in UTC."""
    table.ann.type("+timezone new york")
    table.ann.type("+events/create The mill=friday 8pm for 2h/Bring salt; and, iron.%rOr not.")
    return table


def site_of(player):
    site = Client()
    site.force_login(player.account)
    return site


def feed_at(address):
    return Calendar.from_ical(Client().get(address).content).walk("VEVENT")


def test_a_weekly_event_keeps_its_hosts_hour_and_each_reads_their_own(mill):
    mill.ann.type("+events/repeat 1=1")
    mill.bob.type("+timezone london")
    assert re.findall(r"..:.. \w+", mill.ann.type("+events")) == ["20:00 EST", "20:00 EDT"]
    assert re.findall(r"..:.. \w+", mill.bob.type("+events")) == ["01:00 GMT", "00:00 GMT"]
    assert "Fri 6 Mar 2037, 20:00 EST" in site_of(mill.ann).get("/events/").text
    assert "Sat 7 Mar 2037, 01:00 UTC" in Client().get("/events/").text


def test_each_reminder_is_read_once_now_or_at_login(mill, at):
    bob, cal = mill.bob, mill.cal
    bob.type("+timezone tokyo")
    for player in (bob, cal):
        player.type("+events/signup 1")
    cal.log_out()
    heard = []
    for moment in ("06 00:59", "06 01:00", "06 01:01", "07 00:00", "07 00:01"):
        bob.heard()
        at(f"2037-03-{moment}")
        heard.append(flat(bob.heard()).partition(". ")[0])
    line = "[Event] The mill is in {}: Sat 7 Mar 2037, 10:00 JST"
    assert heard == ["", line.format("1 day"), "", line.format("1 hour"), ""]
    assert re.findall("The mill is [^:]*", cal.log_in()) == ["The mill is in 59 minutes"]
    cal.log_out()
    assert "The mill" not in cal.log_in()
    cal.log_out()
    at("2037-03-07 01:00")
    assert "is under way" in bob.heard()
    at("2037-03-09 01:00")
    assert "while you were away" in flat(cal.log_in())


def test_a_move_or_a_cancelling_reaches_those_signed_up_in_their_own_zones(mill, at):
    ann, bob = mill.ann, mill.bob
    bob.type("+events/signup 1")
    assert "Only Ann or a storyteller" in bob.type("+events/move 1=sat 8pm")
    ann.type("+events/move 1=sat 8pm")
    assert "is moved to Sun 8 Mar 2037, 01:00 UTC" in bob.heard()
    at("2037-03-06 02:00")
    assert bob.heard() == ""
    bob.log_out()
    mill.st.type("+events/cancel 1=Snow.")
    assert "is cancelled. Snow." in flat(bob.log_in())
    at("2037-03-08 00:30")
    assert bob.heard() == ""
    assert "is cancelled" in mill.cal.type("+events/signup 1")


def test_seats_go_in_order_and_a_freed_one_to_the_next(mill):
    ann, bob, cal, st = mill.ann, mill.bob, mill.cal, mill.st
    ann.type("+events/seats 1=1")
    assert "You are signed up" in bob.type("+events/signup 1")
    assert "already" in bob.type("+events/signup 1")
    assert all("waiting" in one.type("+events/signup 1") for one in (cal, st))
    ann.type("+events/remove 1=Bob")
    assert "Cal now has a seat" in flat(cal.heard())
    assert st.heard() == ""
    cal.log_out()
    cal.body.delete()
    assert "Sam now has a seat" in flat(st.heard())


def test_nothing_links_one_players_characters(mill, at):
    bob = mill.bob
    bob.type("+events/signup 1")
    first = re.search(r"/events/\S+\.ics", bob.type("+events/feed"))[0]
    bob.type("+alts/create Bert")
    bob.type("+alts/play Bert")
    assert "already, as Bob" in bob.type("+events/signup 1")
    second = re.search(r"/events/\S+\.ics", bob.type("+events/feed"))[0]
    assert (len(feed_at(first)), len(feed_at(second))) == (1, 0)
    at("2037-03-06 02:00")
    assert "Bob is signed up" in flat(bob.heard())
    assert "Bert" not in mill.ann.type("+events 1")
    assert "Bob" not in Client().get("/events/1/").text + Client().get("/events.ics").text


def test_a_feed_follows_its_event_and_an_old_address_ends(mill):
    ann = mill.ann
    (before,) = feed_at("/events.ics")
    assert before.start == datetime(2037, 3, 7, 1, tzinfo=UTC)
    assert before.end == datetime(2037, 3, 7, 3, tzinfo=UTC)
    assert before["description"] == "Hosted by Ann.\n\nBring salt; and, iron.\nOr not."
    ann.type("+events/cancel 1")
    (after,) = feed_at("/events.ics")
    assert (after["uid"], after["sequence"], after["status"]) == (before["uid"], 1, "CANCELLED")
    old = re.search(r"/events/\S+\.ics", ann.type("+events/feed"))[0]
    assert old in ann.type("+events/feed")
    ann.type("+events/newfeed")
    assert Client().get(old).status_code == 404


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("+events/create Late=today 1am", "has passed"),
        ("+events/create Far=2050-01-01 20:00", "two years"),
        ("+events/create Long=friday 8pm for 1 month", "to a week"),
        ("+events/create The mill=friday 8pm", "already, as event 1"),
        ("+events/create Slash=3/14 8pm", "no time of day"),
        ("+events/leave 1", "is its host"),
        ("+events 2", "no event 2"),
    ],
)
def test_mistakes_change_nothing(mill, line, why):
    before = mill.snapshot()
    assert why in flat(mill.ann.type(line))
    assert mill.snapshot() == before


def test_the_sites_forms_do_the_same_once_and_for_those_who_may(mill):
    ann, bob = site_of(mill.ann), site_of(mill.bob)
    form = {"ticket": "a", "title": "<b>100%true", "when": "tomorrow 9pm", "seats": "2"}
    assert [ann.post("/events/new/", form).status_code for _ in "12"] == [302, 302]
    assert "&lt;b&gt;100%true" in bob.get("/events/2/").text
    assert "signed out" in Client().post("/events/2/", {"ticket": "b", "do": "signup"}).text
    bob.post("/events/2/", {"ticket": "b", "do": "signup"})
    assert "Only Ann" in bob.post("/events/2/", {"ticket": "b", "do": "cancel"}).text
    shown = Form(ann.get("/events/2/").text).values | {"do": "edit", "length": "1h"}
    assert ann.post("/events/2/", shown).status_code == 302
    assert "changed it while" in ann.post("/events/2/", shown | {"title": "Stale"}).text
    event = CalendarEvent.objects.latest("id")
    assert (event.pk, event.title, event.ends - event.starts) == (2, "<b>100%true", 3600)
    assert "Bob" in mill.cal.type("+events 2")
