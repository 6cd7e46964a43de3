"""When an event is, for one reader."""

from maple_shade.rules.durations import DAY, HOUR, MINUTE, duration_words
from maple_shade.wording.community.stamps import local_time, stamp_words, zone_words


def span_of(starts: int, ends: int) -> str:
    """The end names its own zone, since the clocks may change in between."""
    last = local_time(ends)
    if ends - starts >= DAY:
        return f"{stamp_words(starts)} to {stamp_words(ends)}"
    return f"{stamp_words(starts)} to {last:%H:%M} {zone_words(last)}"


def how_soon(starts: int, ends: int, now: int) -> str:
    if now >= starts:
        return "over" if now >= ends else "under way"
    step = DAY if starts - now > 3 * DAY else HOUR if starts - now > 6 * HOUR else MINUTE
    return f"in {duration_words(max(1, round((starts - now) / step)) * step)}"
