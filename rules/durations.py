"""IC lengths of time and dates, as people read them."""

from datetime import UTC, datetime

from maple_shade.rules.phrases import counted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
TURN = 10 * MINUTE
"""What a turn lasts outside a fight."""
LONGEST = 10 * YEAR
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK, "month": MONTH, "year": YEAR}
SCENE = HOUR
"""How long "the scene" lasts when none is running."""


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
