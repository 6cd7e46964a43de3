"""Keeping what each player is sent, so that it can be shown again.

Talk would otherwise never wait for the disk, so lines are written in batches. A line that gets a
receipt writes them with it.
"""

import time
from collections import Counter
from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.db import connection
from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import DAY
from maple_shade.wording.block_data import packed
from maple_shade.world.kernel import lingering, messages, roles, storing
from maple_shade.world.kernel.messages import Message
from maple_shade.world.models import KeptLine, statements

MOST_KEPT = 2000
"""For each character."""
_TRIMMED_EVERY = 100
_TRIMMED_AT_ONCE = 2
_MOST_UNWRITTEN = 20_000
_EXPIRED_AT_ONCE = 1000
_COLUMNS = ("body_id", "account_id", "seen", "number", "kind", "blocks")
_MARK_SEEN = (
    f'UPDATE "{KeptLine._meta.db_table}" SET seen = TRUE '
    "WHERE body_id = %s AND account_id = %s AND NOT seen AND number BETWEEN %s AND %s"
)

type _Reader = tuple[int, int, bool]
"""A body's id, its account's, and whether it has seen the line already."""

_unwritten: list[tuple[Message, list[_Reader]]] = []
_since_trimmed: Counter[int] = Counter()
_seen: dict[tuple[int, int], tuple[int, int]] = {}
"""By body and account, the first and last line that a browser has lately shown."""


def days_kept() -> float:
    return getattr(settings, "MAPLE_REPLAY_DAYS", 0)


def oldest_number() -> int:
    return int((time.time() - days_kept() * DAY) * messages.NUMBERS_A_SECOND)


def keep(message: Message, listeners: Iterable[DefaultObject]) -> None:
    if not (message.kind.is_kept and days_kept()) or len(_unwritten) >= _MOST_UNWRITTEN:
        return
    if readers := [reader for body in listeners if (reader := _reader(body))]:
        _unwritten.append((message, readers))
        storing.if_taken_back(_unwritten.pop)


def _reader(body: DefaultObject) -> _Reader | None:
    if not (account_id := getattr(body, "db_account_id", None)):
        owner = _owner_id(body) if lingering.among([body]) else None
        return (body.id, owner, False) if owner else None
    # A browser says for itself what it has shown. Of any other client that can only be supposed.
    seen = not all(map(messages.is_browser, body.sessions.all()))
    return body.id, account_id, seen


def _owner_id(body: DefaultObject) -> int | None:
    if body.ndb.owner_id is None and (owner := roles.account_behind(body)):
        body.ndb.owner_id = owner.id
    found: int | None = body.ndb.owner_id
    return found


def has_unwritten() -> bool:
    return bool(_unwritten or _seen)


def note_seen(body: DefaultObject, first: int, last: int) -> None:
    whose = body.id, body.db_account_id
    earlier = _seen.get(whose, (first, last))
    _seen[whose] = min(first, earlier[0]), max(last, earlier[1])


def write() -> None:
    """Call it inside a transaction."""
    batch = _unwritten.copy()
    _unwritten.clear()
    storing.if_taken_back(partial(_unwritten.extend, batch))
    rows = []
    for message, readers in batch:
        shared = message.number, message.kind.value, packed(message.blocks)
        rows += [(*reader, *shared) for reader in readers]
    statements.insert_all(KeptLine, _COLUMNS, rows)
    _write_seen()
    _since_trimmed.update(row[0] for row in rows)
    # A few at a time, since a room full of people come due together.
    for body_id, count in _since_trimmed.most_common(_TRIMMED_AT_ONCE):
        if count >= _TRIMMED_EVERY:
            _trim(body_id)


def _write_seen() -> None:
    """Every browser reports each second, and Django would compose this anew for each."""
    while _seen:
        whose, span = _seen.popitem()
        with connection.cursor() as cursor:
            cursor.execute(_MARK_SEEN, (*whose, *span))


def _trim(body_id: int) -> None:
    theirs = KeptLine.objects.filter(body_id=body_id).order_by("-number")
    statements.delete_all(theirs[MOST_KEPT:])
    del _since_trimmed[body_id]


def expire() -> bool:
    """Delete some of the lines whose time is up, and say whether there may be more."""
    earliest = KeptLine.objects.order_by("id").values("id")[:_EXPIRED_AT_ONCE]
    expired = KeptLine.objects.filter(id__in=earliest, number__lt=oldest_number())
    return statements.delete_all(expired) == _EXPIRED_AT_ONCE
