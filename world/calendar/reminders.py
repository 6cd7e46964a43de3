"""Telling those who signed up that an event is near, or has changed.

A reminder stays due until its account is there to read it, and sending it moves it on in the same
transaction. So each is read once, and is worded for the moment and the zone in which it is read.
"""

import time
from contextlib import suppress

import evennia
from django.db import Error
from django.db.models import QuerySet
from evennia.accounts.models import AccountDB

from maple_shade.rules.durations import DAY, HOUR
from maple_shade.wording.calendar.times import how_soon
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.kernel import messages, outage, storing, time_zones
from maple_shade.world.kernel.storage_faults import StorageFault, trouble_behind
from maple_shade.world.models import CalendarEvent, Sheet, SignUp
from maple_shade.world.models.community import real_now
from maple_shade.world.models.statements import Prepared

AHEAD = (DAY, HOUR, 0)
"""How long before an event each reminder is due."""
_CHECKED_EVERY = 5
_MOST_AT_ONCE = 100
_next_check = 0.0

type _Accounts = dict[int | None, AccountDB]
"""By id."""
_any_due = Prepared(
    lambda account_id, now: SignUp.objects.filter(sheet__account_id=account_id, remind_at__lte=now)[
        :1
    ]
)


def next_due(event: CalendarEvent) -> int | None:
    coming = (event.starts - ahead for ahead in AHEAD if event.starts - ahead > real_now())
    return None if event.cancelled else next(coming, None)


def break_news(sign_ups: QuerySet[SignUp], news: SignUp.News) -> None:
    sign_ups.update(news=news, remind_at=real_now())
    send_due()


def tick() -> None:
    """Called each second."""
    global _next_check
    if outage.current or time.monotonic() < _next_check:
        return
    _next_check = time.monotonic() + _CHECKED_EVERY
    try:
        # Asked first, so that no transaction is opened while nothing is due.
        if _due_for(_playing()).exists():
            with suppress(StorageFault), storing.all_or_nothing():
                send_due()
    except Error as error:
        if not trouble_behind(error):
            raise


def send_due() -> None:
    _send(_playing())


def logged_in(sheet: Sheet) -> None:
    account = sheet.puppet.account if sheet.puppet else None
    if account and _any_due(account.id, real_now()):
        _send({account.id: account})


def _playing() -> _Accounts:
    return {one.uid: one.account for one in evennia.SESSION_HANDLER.values() if one.puppet}


def _due_for(accounts: _Accounts) -> QuerySet[SignUp]:
    return SignUp.objects.filter(remind_at__lte=real_now(), sheet__account__in=list(accounts))


def _send(accounts: _Accounts) -> None:
    due = _due_for(accounts).select_related("event", "sheet").order_by("event__starts")
    for sign_up in due[:_MOST_AT_ONCE]:
        _remind(sign_up, accounts[sign_up.sheet.account_id])


def _remind(sign_up: SignUp, account: AccountDB) -> None:
    with time_zones.reading_as(lambda: account):
        messages.send(account.get_all_puppets(), _words(sign_up))
    sign_up.news, sign_up.remind_at = "", next_due(sign_up.event)
    sign_up.save()


def _words(sign_up: SignUp) -> str:
    event, now = sign_up.event, real_now()
    head, when = f"[Event] {event.title}", stamp_words(event.starts)
    if event.cancelled:
        return f"{head}, on {when}, is cancelled. {event.why_cancelled}".strip()
    if event.is_over:
        return f"{head} was on {when}, while you were away."
    soon = how_soon(event.starts, event.ends, now)
    state = f"is moved to {when}" if sign_up.news == SignUp.News.MOVED else f"is {soon}: {when}"
    if sign_up.sheet_id == event.host_id:
        part = "is its host"
    elif sign_up.waiting:
        part = "is waiting for a seat"
    else:
        part = "now has a seat" if sign_up.news == SignUp.News.SEATED else "is signed up"
    return f"{head} {state}. {sign_up.sheet.name} {part}. To read it: +events {event.pk}"
