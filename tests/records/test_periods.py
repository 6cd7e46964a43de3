"""Dates as people type them. It is Thursday 31 December 2026, 09:30 in New York."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.periods import read_period
from maple_shade.syntax.records import as_typed, cut_filters
from maple_shade.wording.community.stamps import readers_zone

ZONE = ZoneInfo("America/New_York")
NOW = int(datetime(2026, 12, 31, 9, 30, tzinfo=ZONE).timestamp())
IC_NOW = int(datetime(2031, 3, 5, 12, tzinfo=UTC).timestamp())


@pytest.fixture(autouse=True)
def in_new_york():
    token = readers_zone.set(lambda: ZONE)
    yield
    readers_zone.reset(token)


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("last night", "2026-12-30 18:00", "2026-12-31 06:00"),
        ("Yesterday", "2026-12-30 00:00", "2026-12-31 00:00"),
        ("since Monday", "2026-12-28 00:00", None),
        ("on last thursday", "2026-12-24 00:00", "2026-12-25 00:00"),
        ("until 30 Dec", None, "2026-12-31 00:00"),
        ("28 Dec to Dec 30 21:00", "2026-12-28 00:00", "2026-12-30 21:01"),
        ("since Wed 30 Dec 2026, 21:15", "2026-12-30 21:15", None),
        ("29 Feb", "2024-02-29 00:00", "2024-03-01 00:00"),
        ("2026-11-01", "2026-11-01 00:00", "2026-11-02 00:00"),
        ("last 2 hours", "2026-12-31 07:30", None),
        ("last week until 3 days ago", "2026-12-24 09:30", "2026-12-28 09:30"),
        ("since 8:00", "2026-12-31 08:00", None),
        ("yesterday IC", "2031-03-04 00:00", "2031-03-05 00:00"),
    ],
)
def test_a_date_is_read_in_the_readers_zone(typed, start, end):
    period = read_period(typed, NOW, IC_NOW)
    zone = UTC if "IC" in typed else ZONE
    ends = (period.start, period.end)
    read = [at and f"{datetime.fromtimestamp(at, zone):%Y-%m-%d %H:%M}" for at in ends]
    assert (*read, period.ic) == (start, end, "IC" in typed)


@pytest.mark.parametrize("typed", ["soon", "31 Feb", "0001-01-01", "ic", "today 25:00", "since"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Refusal, match="is not a date"):
        read_period(typed, NOW, IC_NOW)


def test_a_period_cannot_run_backwards():
    with pytest.raises(Refusal, match="ends before it begins"):
        read_period("today to Monday", NOW, IC_NOW)


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("Ann last night", {"character": "Ann", "when": "last night"}),
        ("by", {"character": "by"}),
        ("in Last Chance, by Sam", {"room": "Last Chance", "author": "Sam"}),
        ('in "Inn on Elm" since Monday', {"room": "Inn on Elm", "when": "since Monday"}),
        ("kind gear anywhere before 7", {"kind": "gear", "anywhere": "anywhere", "before": "7"}),
    ],
)
def test_filters_come_in_any_order_and_can_be_typed_back(typed, fields):
    assert cut_filters(typed, lambda words: 0) == fields
    assert cut_filters(as_typed(fields), lambda words: 0) == fields
