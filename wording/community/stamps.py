"""Titles and real-world times, as requests, boards, mail and +who give them.

A time is in the zone of whoever is typing, or asking for a page. Words for anyone else are made
inside `world.kernel.time_zones.reading_as`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime, tzinfo

from maple_shade.rules.durations import DAY, HOUR, MINUTE
from maple_shade.wording.player_text import inline, plain

LONGEST_TITLE = 60
_ACTIVE = 10 * MINUTE

readers_zone: ContextVar[Callable[[], tzinfo]] = ContextVar("readers_zone", default=lambda: UTC)
"""A function, so that a line that shows no time never looks it up."""


def titled(typed: str) -> str:
    """A player's title, fit to stand inside one of the game's own lines."""
    return inline(plain(typed), "A title", LONGEST_TITLE)


def prefixed(prefix: str, title: str) -> str:
    """With one Re: or Fwd:, however often it has gone back and forth."""
    return f"{prefix} {title.removeprefix(prefix).strip()}"[:LONGEST_TITLE]


def local_time(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, readers_zone.get()())


def zone_words(date: datetime) -> str:
    """EST, or UTC+03 for a zone that has no letters."""
    name = f"{date:%Z}"
    return name if name.isalpha() else f"UTC{name}"


def day_words(moment: float) -> str:
    date = local_time(moment)
    return f"{date.day} {date:%b}"


def stamp_words(moment: float) -> str:
    date = local_time(moment)
    return f"{date:%a} {date.day} {date:%b %Y, %H:%M} {zone_words(date)}"


def span_words(seconds: float) -> str:
    size, unit = (DAY, "d") if seconds >= DAY else (HOUR, "h") if seconds >= HOUR else (MINUTE, "m")
    return f"{max(0, int(seconds // size))}{unit}"


def idle_words(seconds: float) -> str:
    """Coarse, since an idle time that fell whenever a placeholder spoke would name its owner."""
    return span_words(seconds) if seconds >= _ACTIVE else ""
