"""Titles and real-world times, as requests, boards, mail and +who give them."""

from datetime import UTC, datetime

from maple_shade.rules.durations import DAY, HOUR, MINUTE, date_words
from maple_shade.wording.player_text import inline, plain

LONGEST_TITLE = 60
_ACTIVE = 10 * MINUTE


def titled(typed: str) -> str:
    """A player's title, fit to stand inside one of the game's own lines."""
    return inline(plain(typed), "A title", LONGEST_TITLE)


def prefixed(prefix: str, title: str) -> str:
    """With one Re: or Fwd:, however often it has gone back and forth."""
    return f"{prefix} {title.removeprefix(prefix).strip()}"[:LONGEST_TITLE]


def day_words(moment: int) -> str:
    date = datetime.fromtimestamp(moment, UTC)
    return f"{date.day} {date:%b}"


def stamp_words(moment: int) -> str:
    return f"{date_words(moment)} UTC"


def span_words(seconds: float) -> str:
    size, unit = (DAY, "d") if seconds >= DAY else (HOUR, "h") if seconds >= HOUR else (MINUTE, "m")
    return f"{max(0, int(seconds // size))}{unit}"


def idle_words(seconds: float) -> str:
    """Coarse, since an idle time that fell whenever a placeholder spoke would name its owner."""
    return span_words(seconds) if seconds >= _ACTIVE else ""
