"""Showing someone again what was kept for them."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Count, Q, QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import unpacked
from maple_shade.wording.blocks import Block, MessageKind
from maple_shade.world.delivery import keeping
from maple_shade.world.kernel import messages, outage, storing
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import KeptLine, Notice, Sheet
from maple_shade.world.models.sheets import existing

MOST_AT_ONCE = 100
HISTORY = 100
"""How many lines a page that has just been opened gets, besides the unread."""
_MOST_CHARACTERS = 32_000


@dataclass(frozen=True, slots=True)
class Replayed:
    number: int
    kind: MessageKind
    blocks: list[Block]
    seen: bool

    @property
    def moment(self) -> int:
        return self.number // messages.NUMBERS_A_SECOND


def _kept_for(body: DefaultObject) -> QuerySet[KeptLine]:
    if keeping.has_unwritten() and not outage.current:
        with storing.all_or_nothing():
            keeping.write()
    return KeptLine.objects.filter(
        body_id=body.id, account_id=body.db_account_id, number__gte=keeping.oldest_number()
    ).order_by("number")


def _batch(lines: Iterable[KeptLine]) -> Iterator[Replayed]:
    room = _MOST_CHARACTERS
    for line in lines:
        yield Replayed(line.number, MessageKind(line.kind), unpacked(line.blocks), line.seen)
        if (room := room - len(line.blocks)) < 0:
            return


def since(body: DefaultObject, number: int | None) -> list[Replayed]:
    """The next lines after that one. With none, from a little history or the first unread."""
    kept = _kept_for(body)
    if number is None:
        history = kept.reverse().values_list("number", flat=True)[HISTORY : HISTORY + 1]
        unread = kept.filter(seen=False).values_list("number", flat=True)[:1]
        number = min([history.first() or 0, *(first - 1 for first in unread)])
    return list(_batch(kept.filter(number__gt=number)[:MOST_AT_ONCE]))


def unread(body: DefaultObject) -> list[Replayed]:
    return list(_batch(_kept_for(body).filter(seen=False)[:MOST_AT_ONCE]))


def latest(body: DefaultObject, most: int) -> list[Replayed]:
    return list(_batch(_kept_for(body).reverse()[:most]))[::-1]


def missed_words(body: DefaultObject) -> str:
    """How much they have not seen, or nothing if they have seen it all."""
    pages = Count("id", filter=Q(kind=MessageKind.PAGE))
    missed = _kept_for(body).filter(seen=False).aggregate(lines=Count("id"), pages=pages)
    if not missed["lines"]:
        return ""
    among = f", {counted(missed['pages'], 'page')} among them" if missed["pages"] else ""
    return counted(missed["lines"], "line") + among


def _catches_up(body: DefaultObject) -> bool:
    return all(map(messages.is_browser, body.sessions.all()))


def drop_doubled_news(sheet: Sheet) -> None:
    """News that came while they lingered was kept both ways, and a browser would show both."""
    body = existing(sheet.puppet)
    if not (keeping.days_kept() and _catches_up(body)):
        return
    if notices := list(Notice.objects.filter(sheet=sheet).order_by("id")):
        kept = _kept_for(body).filter(seen=False).values_list("blocks", flat=True)
        blocks = chain.from_iterable(map(unpacked, kept))
        said = Counter(text for block in blocks if (text := messages.as_news(block)))
        for notice in notices:
            if said[notice.text]:
                said[notice.text] -= 1
                notice.delete()


def news_of_missed(actor: Actor) -> list[Block]:
    if not keeping.days_kept() or _catches_up(actor.body):
        return []
    missed = missed_words(actor.body)
    return [f"[Missed] You missed {missed}. To read on: +missed"] if missed else []


def count_as_unread(body: DefaultObject, since: float) -> None:
    """For lines that were supposed seen, but went down a link that may have been dead."""
    if keeping.days_kept():
        start = int(since * messages.NUMBERS_A_SECOND)
        _kept_for(body).filter(number__gt=start).update(seen=False)


def was_sent(body: DefaultObject, kind: MessageKind, within: float) -> bool:
    start = (time.time() - within) * messages.NUMBERS_A_SECOND
    return _kept_for(body).filter(kind=kind, number__gt=int(start)).exists()
