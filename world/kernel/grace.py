"""Logging in and out. Going counts as leaving only once a grace has run out, in real time.

After a dropped link the body lingers in its room meanwhile. After any other logout it goes at once,
unless its work goes on.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import Error
from django.db.models import F, Q
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject
from evennia.utils import logger

from maple_shade.rules.durations import MINUTE, duration_words
from maple_shade.world import recording
from maple_shade.world.kernel import (
    alts,
    hooks,
    lingering,
    messages,
    outage,
    schedule,
    sheets,
    storing,
)
from maple_shade.world.kernel.audiences import occupants
from maple_shade.world.kernel.storage_faults import StorageFault, trouble_behind
from maple_shade.world.models import Absence, Sheet
from maple_shade.world.models.sheets import existing
from maple_shade.world.models.statements import Prepared

BLINK_SECONDS = 5
"""Nobody is told of a drop that is mended sooner."""
_PLAYED = {"key": "puppeted", "category": "account"}
"""Evennia's tag on a body that is being played. A crash leaves it there."""

_dropping = ContextVar("dropping", default=False)
_outage_began: float | None = None
_due = Prepared(
    lambda now: Absence.objects.filter(Q(ends_at__lte=now) | Q(notice_at__lte=now)).order_by(
        "ends_at"
    )
)


@contextmanager
def dropping() -> Iterator[None]:
    """A connection that ends meanwhile was not ended by its player, nor by the staff."""
    token = _dropping.set(True)
    try:
        yield
    finally:
        _dropping.reset(token)


def is_dropping() -> bool:
    return _dropping.get()


def begin(body: DefaultObject, lingers: bool, while_down: bool) -> None:
    """Their last connection has ended."""
    with schedule.acting(body, "goes") as actor:
        now = time.time()
        actor.sheet.change(seen_at=now)
        if actor.sheet.retired:
            return
        terms = {"lingers": lingers, "while_down": while_down, **_starting(now)}
        Absence.objects.update_or_create(sheet=actor.sheet, defaults=terms)


def _starting(now: float) -> dict[str, float]:
    return {"ends_at": now + lingering.grace_seconds(), "notice_at": now + BLINK_SECONDS}


def logged_in(body: DefaultObject) -> None:
    with schedule.acting(body, "logs in") as actor:
        alts.note_owner(actor.sheet)
        absence, seen_at = lingering.absence_of(body.id), actor.sheet.seen_at
        if absence:
            Absence.objects.filter(pk=absence.pk).delete()
            if absence.lingers and absence.notice_at is None:
                _tell_the_room(body, f"[Link] {body.key} is back.")
        actor.sheet.change(seen_at=None)
        hooks.logged_in(actor.sheet)
    if seen_at and (absence or body.lingers):
        messages.send([body], *_time_away(time.time() - seen_at, absence))
    # Apart, so that what fell due just now is among them.
    messages.deliver_notices(actor.sheet)
    news = hooks.carrying_on(actor) if seen_at else []
    if not (absence and absence.lingers):
        news += hooks.greeting(actor)
    messages.send([body], *(block for blocks in news for block in blocks))


def _time_away(seconds: float, absence: Absence | None) -> list[str]:
    span = duration_words(int(seconds if seconds < MINUTE else round(seconds / MINUTE) * MINUTE))
    kept = " Your place was kept." if absence and absence.lingers else ""
    if absence and absence.while_down:
        return [f"[Link] You lost your link while the game was down. It came up {span} ago.{kept}"]
    return [f"[Link] You were away for {span}.{kept}"] if seconds >= BLINK_SECONDS else []


def _tell_the_room(body: DefaultObject, line: str) -> None:
    # To each by name, since it is no part of a scene's log.
    if not sheets.mask_of(body):
        messages.send((one for one in occupants(body.location) if one is not body), line)


def must_stay(body: DefaultObject) -> bool:
    """Work that goes on without its player must not go on out of an enemy's reach."""
    return any(hooks.at_work(sheets.sheet_of(body)))


def stop_lingering(body: DefaultObject) -> None:
    """Take the body off the grid now, if it is waiting there and may go. The grace runs on."""
    if not must_stay(body):
        _take_off_the_grid(body)


@storing.all_or_nothing()
def _take_off_the_grid(body: DefaultObject) -> None:
    if Absence.objects.filter(sheet__body_id=body.id, lingers=True).update(lingers=False):
        body.leave_the_grid()


def await_first_login(body: DefaultObject) -> None:
    """Evennia would leave a new character standing in its room, with nobody behind it."""
    body.db.prelogout_location, body.location = body.location, None


def after_start() -> None:
    """Give a whole grace to those who lost their link as the game went down, or while it was."""
    Absence.objects.exclude(notice_at=None).update(**_starting(time.time()))
    for body in ObjectDB.objects.get_by_tag(**_PLAYED):
        if getattr(body, "has_sheet", False) and not messages.is_online(sheets.sheet_of(body)):
            _unpuppet(body)
    # The first account's character is among them, and any that an earlier release made.
    unplayed = Sheet.objects.filter(npc=False, seen_at=None, body__db_account=None)
    for sheet in unplayed.filter(body__db_location__isnull=False):
        body = existing(sheet.puppet)
        # One that a builder made with @create is theirs too, but is no character that they play.
        playable = sheet.account and body in sheet.account.characters.all()
        if playable and getattr(body, "lingers", False) and not body.db.prelogout_location:
            await_first_login(body)


@storing.all_or_nothing()
def _unpuppet(body: DefaultObject) -> None:
    """As Evennia would a minute later. Until then its old session's number could be anyone's."""
    body.at_pre_unpuppet()
    body.sessions.clear()
    del body.account
    body.at_post_unpuppet(None)
    body.tags.remove(**_PLAYED)


def tick() -> None:
    """Called each second. Nobody can log in during an outage, so that time is given back."""
    global _outage_began
    if outage.current:
        _outage_began = _outage_began or time.time()
        return
    try:
        if _outage_began:
            waited = Absence.objects.filter(sheet__seen_at__lte=_outage_began)
            waited.update(ends_at=F("ends_at") + (time.time() - _outage_began))
            _outage_began = None
        with suppress(StorageFault):
            _handle_due()
    except Error as error:
        if not trouble_behind(error):
            raise


def _handle_due() -> None:
    """For one slice of time. The next tick goes on."""
    now, stop = time.time(), time.monotonic() + schedule.SLICE_SECONDS
    for absence in _due(now):
        if time.monotonic() > stop:
            schedule.soon(tick)
            return
        try:
            (_end if absence.ends_at <= now else _notice)(absence, now)
        except StorageFault:
            raise
        except Exception:
            # One broken row must not keep everyone else waiting.
            logger.log_trace(f"Handling the absence of sheet {absence.sheet_id}")
            retry = max(absence.ends_at, now + MINUTE)
            Absence.objects.filter(pk=absence.pk).update(ends_at=retry, notice_at=None)


def _notice(absence: Absence, now: float) -> None:
    Absence.objects.filter(pk=absence.pk).update(notice_at=None)
    if absence.lingers and (body := absence.sheet.puppet):
        left = duration_words(round(absence.ends_at - now))
        _tell_the_room(body, f"[Link] {body.key}'s link is down. Their place is kept for {left}.")


def _end(absence: Absence, now: float) -> None:
    body = existing(absence.sheet.puppet)
    with schedule.acting(body, "logs out") as actor:
        recording.current().room = lingering.room_held(actor.sheet)
        _take_off_the_grid(body)
        Absence.objects.filter(pk=absence.pk).delete()
        hooks.logged_out(actor.sheet)
