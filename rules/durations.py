"""IC lengths of time and dates, as people type and read them."""

import re
from datetime import UTC, datetime
from fractions import Fraction

from maple_shade.rules.phrases import counted, quoted
from maple_shade.rules.refusal import Refusal

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
TURN = 10 * MINUTE
"""What a turn lasts outside a fight."""
LONGEST = 10 * YEAR

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        TURN: "turn turns",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for word in words.split()
}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?|an? ) *([a-z]+)(?: *,| and\b)? *")
_EXAMPLES = "Write it like 90m, 1h30m or 2 weeks."


def parse_duration(typed: str) -> int:
    text = typed.lower().strip().removeprefix("+").strip()
    if text.startswith("-"):
        raise Refusal("Time never runs backwards, so a duration cannot be negative.")
    if not text or _PART.sub("", text):
        raise Refusal(f"{quoted(typed) if typed else 'That'} is not a duration. {_EXAMPLES}")
    seconds = Fraction()
    for number, unit in _PART.findall(text):
        if unit not in _UNITS:
            raise Refusal(f"No unit of time {quoted(unit)}. {_EXAMPLES}")
        seconds += Fraction(1 if number[0] == "a" else number) * _UNITS[unit]
    if not 1 <= seconds <= LONGEST:
        raise Refusal("A duration must be from 1 second to 10 years.")
    return round(seconds)


def duration_words(seconds: int) -> str:
    """Days, hours and minutes, rounded up so that nothing running reads as over."""
    if seconds < MINUTE:
        return counted(max(0, seconds), "second")
    hours, minutes = divmod(-(-seconds // MINUTE), 60)
    days, hours = divmod(hours, 24)
    parts = {"day": days, "hour": hours, "minute": minutes}
    return " ".join(counted(number, unit) for unit, number in parts.items() if number)


def date_words(moment: int) -> str:
    date = datetime.fromtimestamp(moment, UTC)
    return f"{date:%a} {date.day} {date:%b %Y, %H:%M}"


def when_words(moment: int, now: int) -> str:
    return f"in {duration_words(moment - now)} ({date_words(moment)})"


def month_start(moment: int, months_on: int = 0) -> int:
    date = datetime.fromtimestamp(moment, UTC)
    year, month = divmod(date.year * 12 + date.month - 1 + months_on, 12)
    return int(datetime(year, month + 1, 1, tzinfo=UTC).timestamp())
