"""Reading when an event is, in real time and in the zone of whoever typed it."""

import calendar
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from maple_shade.rules.names import fold, whole_number
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time import parse_duration
from maple_shade.wording.community.stamps import zone_words

MOST_SEATS = 100
_EXAMPLES = "Write it like friday 8pm, 8 Jan 20:00, 2031-01-08 20:00 or in 2 hours."
_LONGEST = 80
_DAYS, _MONTHS = calendar.day_name[:], calendar.month_name[:]
_TIME = re.compile(
    r"(?<![\w:-])(?P<hour>[0-9]{1,2})(?=:| ?[ap]m\b)(?::(?P<minute>[0-9]{2}))? ?(?P<half>[ap]m)?\b"
    r"(?: ?(?P<zone>utc[+-][0-9]{2,4}|[a-z]{3,4})$)?"
)
_NUMBERED = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_WORDED = re.compile(
    r"(?:(?P<weekday>[a-z]+) (?=.*[a-z]{3}))??"
    r"(?:(?P<day>[0-9]{1,2}) ?(?P<month>[a-z]+)|(?P<month_first>[a-z]+) (?P<day_last>[0-9]{1,2}))"
    r"(?: (?P<year>[0-9]{4}))?"
)
_FILLERS = re.compile(r",|\b(?:at|on|of)\b|(?<=[0-9])(?:st|nd|rd|th)\b")


def read_when(typed: str, now: datetime) -> tuple[int, int | None]:
    """The start, and the length if `for <duration>` gives one. `now` is in the typist's zone."""
    if len(typed) > _LONGEST:
        raise Refusal(f"That is too long for a date and time. {_EXAMPLES}")
    text, _, length = typed.lower().strip().partition(" for ")
    if text.startswith("in "):
        start = int(now.timestamp()) + parse_duration(text.removeprefix("in "))
    else:
        start = _start(
            " ".join(_FILLERS.sub(" ", text).split()).replace("noon", "12pm"), typed, now
        )
    return start, parse_duration(length) if length else None


def _start(text: str, typed: str, now: datetime) -> int:
    if not (found := _TIME.search(text)):
        raise Refusal(f"{quoted(typed)} has no time of day. {_EXAMPLES}")
    day = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
    zone = found["zone"] or ""
    # "8pm sat" ends as "8pm est" does.
    if _named(zone, _DAYS) is not None:
        day, zone = f"{day} {zone}".strip(), ""
    if zone in ("utc", "gmt"):
        now, zone = now.astimezone(UTC), ""
    clock = _clock(found)
    wall = datetime.combine(_day(day, clock, now), clock, now.tzinfo)
    return _moment_of(wall, zone)


def _clock(found: re.Match[str]) -> time:
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if minute > 59 or not (1 <= hour <= 12 if half else hour <= 23):
        raise Refusal(f"{quoted(found[0].strip())} is no time of day.")
    return time(hour % 12 + (12 if half == "pm" else 0) if half else hour, minute)


def _named(word: str, names: Sequence[str]) -> int | None:
    """From three letters or more."""
    begun = (index for index, name in enumerate(names) if fold(name).startswith(word))
    return next(begun, None) if len(word) >= 3 else None


def _day(text: str, clock: time, now: datetime) -> date:
    today, gone_today = now.date(), clock <= now.time()
    if text in ("", "today", "tonight", "tomorrow"):
        return today + timedelta(days=1 if text == "tomorrow" else 0)
    if (weekday := _named(text, _DAYS)) is not None:
        return today + timedelta(days=(weekday - today.weekday()) % 7 or (7 if gone_today else 0))
    try:
        if numbered := _NUMBERED.fullmatch(text):
            return date(*map(int, numbered.groups()))
        return _worded_day(text, today, gone_today)
    except ValueError:
        raise Refusal(f"There is no such day as {quoted(text)}.") from None


def _worded_day(text: str, today: date, gone_today: bool) -> date:
    found = _WORDED.fullmatch(text)
    if not (found and (month := _named(found["month"] or found["month_first"], _MONTHS))):
        raise Refusal(f"{quoted(text)} is not a day. {_EXAMPLES}")
    number = int(found["day"] or found["day_last"])
    passed = (month, number, not gone_today) <= (today.month, today.day, False)
    day = date(int(found["year"] or today.year + (1 if passed else 0)), month, number)
    if found["weekday"] and _named(found["weekday"], _DAYS) != day.weekday():
        raise Refusal(f"{day.day} {day:%b %Y} is a {day:%A}, not {quoted(found['weekday'])}.")
    return day


def _moment_of(wall: datetime, letters: str = "") -> int:
    """When clocks read so. Where they do twice, the zone's letters must say which."""
    earlier, later = wall.replace(fold=0), wall.replace(fold=1)
    words = f"{wall:%H:%M} on {wall.day} {wall:%b}"
    if not 2000 <= wall.year <= 3000:
        raise Refusal(f"The calendar does not reach the year {wall.year}.")
    if earlier.timestamp() > later.timestamp():
        raise Refusal(f"There is no {words} in your time zone: the clocks go forward then.")
    readings = {zone_words(one): int(one.timestamp()) for one in (earlier, later)}
    if letters and letters.upper() not in readings:
        raise Refusal(
            f"Your clocks keep {listed(readings, 'or')} then, not {quoted(letters.upper())}. "
            "Give your own time or UTC, or change your +timezone."
        )
    if not letters and len(readings) > 1:
        raise Refusal(
            f"{words} comes twice, as the clocks go back. "
            f"After the time, put {listed(readings, 'or')}."
        )
    return readings[letters.upper() or zone_words(earlier)]


def read_seats(typed: str) -> int | None:
    """None for no limit."""
    if fold(typed) in ("", "none", "any"):
        return None
    return whole_number(typed, "The number of seats", 1, MOST_SEATS)
