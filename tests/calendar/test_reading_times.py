from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.calendar import read_when

# A Friday. The clocks go forward on 14 March, and back on 7 November.
NOW = datetime(2027, 1, 8, 21, 0, tzinfo=ZoneInfo("America/New_York"))


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2027-07-01 20:00", "2027-07-02 00:00"),
        ("2027-02-01 20:00", "2027-02-02 01:00"),
        ("10pm", "2027-01-09 03:00"),
        ("tomorrow at noon", "2027-01-09 17:00"),
        ("friday 8pm", "2027-01-16 01:00"),
        ("Fri 10:30 PM", "2027-01-09 03:30"),
        ("12am sat", "2027-01-09 05:00"),
        ("March 3rd, 9am", "2027-03-03 14:00"),
        ("8 jan 8pm", "2028-01-09 01:00"),
        ("8 jan 10pm", "2027-01-09 03:00"),
        ("Sat 9 Jan 2027, 20:00 EST", "2027-01-10 01:00"),
        ("9 Jan 20:00 UTC", "2027-01-09 20:00"),
        ("7 nov 1:30 edt", "2027-11-07 05:30"),
        ("7 nov 1:30 est", "2027-11-07 06:30"),
        ("in 90m", "2027-01-09 03:30"),
    ],
)
def test_a_time_is_read_by_the_typists_clocks(typed, in_utc):
    moment = datetime.fromisoformat(in_utc).replace(tzinfo=UTC).timestamp()
    assert read_when(typed, NOW) == (moment, None)
    assert read_when(f"{typed} for 2h", NOW) == (moment, 7200)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("14 mar 2:30", "clocks go forward"),
        ("7 nov 1:30", "put EDT or EST"),
        ("friday 8pm pst", "keep EST then"),
        ("friday", "no time of day"),
        ("friday 8", "no time of day"),
        ("friday 25:00", "is no time of day"),
        ("30 feb 8pm", "no such day"),
        ("mon 9 jan 8pm", "is a Saturday"),
        ("someday 8pm", "is not a day"),
        ("0001-01-01 0:00", "does not reach"),
        ("9999-12-31 23:59", "does not reach"),
    ],
)
def test_a_time_in_doubt_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_when(typed, NOW)
