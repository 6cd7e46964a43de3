from datetime import UTC, datetime

import pytest
from django.test import Client

from harness.table import flat
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time_zones import read_zone
from maple_shade.world.kernel import time_zones
from maple_shade.world.models.community import Letter


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("america/new_york", "America/New_York"),
        ("America/Bahia", "America/Bahia"),
        ("sao paulo", "America/Sao_Paulo"),
        ("pst", "America/Los_Angeles"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_named_in_full_by_city_or_by_letters(typed, zone):
    assert read_zone(typed, time_zones.names()) == zone


@pytest.mark.parametrize(
    ("typed", "why"),
    [("UTC+2", "clocks change"), ("londn", "Did you mean London"), ("../../etc", "No time zone")],
)
def test_what_is_no_zone_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_zone(typed, time_zones.names())


@pytest.mark.parametrize(
    ("month", "shown"), [(1, "Sat 31 Jan 2026, 21:30 EST"), (7, "Fri 31 Jul 2026, 22:30 EDT")]
)
def test_each_reads_a_letter_in_their_own_zone(table, month, shown):
    ann, bob, cal = table.ann, table.bob, table.cal
    ann.type("+timezone new york")
    bob.type("+timezone istanbul")
    bob.type("mail Ann, Bob, Cal=Hi/there")
    Letter.objects.update(made=datetime(2026, month + 1, 1, 2, 30, tzinfo=UTC).timestamp())
    assert shown in ann.type("mail 1")
    assert shown[4:10] in ann.type("mail")
    assert "05:30 UTC+03" in bob.type("mail 1")
    assert "02:30 UTC" in cal.type("mail 1")


def test_evennias_option_and_the_site_hold_the_same_zone(table):
    ann, site = table.ann, Client()
    ann.type("style timezone=Asia/Tokyo")
    assert "Asia/Tokyo" in ann.type("+timezone")
    site.force_login(ann.account)
    assert " JST in Asia/Tokyo" in site.get("/timezone/").text
    assert site.post("/timezone/", {"zone": "Atlantis"}).status_code == 400
    site.post("/timezone/", {"zone": "kolkata"})
    assert " IST. To change" in flat(ann.type("+timezone"))
    assert str(ann.account.options.timezone) == "Asia/Kolkata"
