"""Reading a stretch of time that is past: last night, since Monday, 28 Dec to 30 Dec."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time import parse_duration
from maple_shade.wording.community.stamps import readers_zone
from maple_shade.wording.records.queries import Period

_EXAMPLES = "Write it like last night, Monday, 30 Dec, 2026-12-30 21:00 or 3 days ago."
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WITH_YEAR = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_YEARS = range(1971, 9000)
_DUSK, _DAWN = time(18), time(6)
_LONGEST = 100
_ENDS = re.compile(r"(?:(on|since|from) )?(.*?)(?:(?:^| )(?:until|to) (.+))?")
_CLOCK = re.compile(r"(.*?) ?(?:at )?\b([01]?[0-9]|2[0-3]):([0-5][0-9])")


def read_period(typed: str, real_now: int, ic_now: int) -> Period:
    """In real time and the reader's zone, unless it says IC."""
    if len(typed) > _LONGEST:
        raise Refusal(f"A date can be at most {_LONGEST} characters. {_EXAMPLES}")
    words = typed.lower().replace(",", " ").split()
    if not words:
        return Period()
    ic, zone = "ic" in words, UTC if "utc" in words else readers_zone.get()()
    now = datetime.fromtimestamp(ic_now, UTC) if ic else datetime.fromtimestamp(real_now, zone)
    ends = _ENDS.fullmatch(" ".join(word for word in words if word not in ("ic", "utc")))
    assert ends
    opening, first, last = ends.groups()
    start, end = _stretch(first, now) if first or not last else (None, None)
    if last:
        end = _stretch(last, now)[1]
    elif opening in ("since", "from") or start == end:
        end = None
    if start is not None and end is not None and end <= start:
        raise Refusal(f"{quoted(typed.strip())} ends before it begins.")
    return Period(start, end, ic)


def _stretch(text: str, now: datetime) -> tuple[int, int]:
    """The first moment of what it names, and the first after it."""

    def at(day: date, clock: time = time.min) -> int:
        return int(datetime.combine(day, clock, now.tzinfo).timestamp())

    today, one_day = now.date(), timedelta(1)
    if text == "last night":
        return at(today - one_day, _DUSK), at(today, _DAWN)
    if (timed := _CLOCK.fullmatch(text)) and (day := _day(timed[1] or "today", today)):
        start = at(day, time(int(timed[2]), int(timed[3])))
        return start, start + 60
    if day := _day(text, today):
        return at(day), at(day + one_day)
    length = re.sub(r"^last (?=[a-z])", "1 ", text).removeprefix("last ").removesuffix(" ago")
    try:
        moment = int(now.timestamp()) - parse_duration(length)
    except Refusal:
        raise Refusal(f"{quoted(text) if text else 'That'} is not a date. {_EXAMPLES}") from None
    return moment, moment


def _day(text: str, today: date) -> date | None:
    """A day that could be in several weeks or years is the latest that has begun."""
    if text in ("today", "yesterday"):
        return today - timedelta(text == "yesterday")
    name, _, rest = text.removeprefix("last ").partition(" ")
    for number, weekday in enumerate(_WEEKDAYS):
        if name in (weekday, weekday[:3]):
            back = (today.weekday() - number) % 7 or (7 if text.startswith("last ") else 0)
            return _day(rest, today) if rest else today - timedelta(back)
    if written := _written(text):
        return written
    # Far enough back for a 29th of February.
    guesses = (_written(f"{text} {year}") for year in range(today.year, today.year - 5, -1))
    return next((day for day in guesses if day and day <= today), None)


def _written(text: str) -> date | None:
    for form in _WITH_YEAR:
        with suppress(ValueError):
            day = datetime.strptime(text, form).date()
            return day if day.year in _YEARS else None
    return None
