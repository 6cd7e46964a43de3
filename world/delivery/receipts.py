"""Remembering which of the web client's lines have been dealt with."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Annotated

import msgspec
from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import DAY, MINUTE
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.delivery import keeping, replay
from maple_shade.world.kernel import outage, storing
from maple_shade.world.models import Receipt, statements
from maple_shade.world.models.community import real_now

KEPT = 7 * DAY
PROMPT = 5
"""A line that arrives within this many seconds is as good as one that never waited."""
COMMAND_KEEPS = MINUTE
TALK_KEEPS = 10 * MINUTE
_EXPIRED_AT_ONCE = 1000


class Handling(StrEnum):
    DONE = "done"
    REFUSED = "refused"
    STALE = "stale"
    PASSED = "passed"
    """Of a button: what it was drawn for is over."""


@dataclass(frozen=True, slots=True)
class Posted:
    """A line, with what its client says of when it was typed."""

    key: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_LINE)]
    age: float
    """In seconds."""
    talk: bool
    who: str
    place: str | None
    """None if it was typed behind another line, which may have been a move."""
    stamp: Annotated[str, msgspec.Meta(max_length=64)] | None = None
    """That of the button which was pressed."""


_unwritten: dict[str, Handling] = {}
"""Those of an outage, through which people can still talk."""
_stored = statements.Prepared(
    lambda key: Receipt.objects.filter(key=key).values_list("handling", flat=True)
)


def handling_of(key: str) -> Handling | None:
    if key in _unwritten:
        return _unwritten[key]
    return next(map(Handling, _stored(key)), None)


def give(key: str, handling: Handling) -> None:
    """In the line's own transaction, so that it, what it said and its receipt are stored as one."""
    _unwritten[key] = handling
    storing.if_taken_back(partial(_unwritten.pop, key))
    if not outage.current:
        write()


def has_unwritten() -> bool:
    return bool(_unwritten) or keeping.has_unwritten()


def write() -> None:
    """Call it inside a transaction."""
    batch = _unwritten.copy()
    _unwritten.clear()
    storing.if_taken_back(partial(_unwritten.update, batch))
    rows = [(key, handling.value, real_now()) for key, handling in batch.items()]
    statements.insert_all(Receipt, ("key", "handling", "made"), rows)
    keeping.write()


def expire() -> bool:
    """Delete some of what has been kept long enough, and say whether there may be more."""
    earliest = Receipt.objects.order_by("id").values("id")[:_EXPIRED_AT_ONCE]
    expired = Receipt.objects.filter(id__in=earliest, made__lt=real_now() - KEPT)
    deleted = statements.delete_all(expired)
    return keeping.expire() or deleted == _EXPIRED_AT_ONCE


def why_stale(line: Posted, body: DefaultObject | None) -> str | None:
    """What has changed since it was typed, so that it may no longer be meant."""
    if body is None or body.key != line.who:
        return "you are no longer playing that character"
    if line.age <= PROMPT:
        return None
    if line.age > (TALK_KEEPS if line.talk else COMMAND_KEEPS):
        return "it waited too long"
    if line.place is not None and line.place != (body.location.key if body.location else ""):
        return "you have moved since"
    # A button's stamp says better whether the fight has moved on.
    if (
        not line.talk
        and line.stamp is None
        and replay.was_sent(body, MessageKind.COMBAT, within=line.age)
    ):
        return "the fight has moved on"
    return None
