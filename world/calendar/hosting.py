"""Putting an event on the calendar, and changing it: for its host, and for storytellers."""

from datetime import timedelta

from django.db.models import QuerySet

from maple_shade.rules.durations import HOUR, MINUTE, WEEK, YEAR
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.community.stamps import local_time, stamp_words, titled
from maple_shade.wording.player_text import retyped
from maple_shade.world.calendar import listing, reminders, sign_ups
from maple_shade.world.kernel import messages, mutes
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import CalendarEvent, Sheet, SignUp
from maple_shade.world.models.community import real_now

USUAL_LENGTH = 3 * HOUR
MOST_HOSTED = 12
"""At once, by one who is no storyteller."""
MOST_REPEATS = 12


def create(
    actor: Actor, title: str, text: str, starts: int, length: int | None, seats: int | None = None
) -> CalendarEvent:
    mutes.refuse(actor.body)
    if not actor.is_storyteller:
        refuse_if_any(unapproved(actor.sheet))
        if listing.upcoming().filter(host=actor.sheet, cancelled=False).count() >= MOST_HOSTED:
            raise Refusal(f"You can host at most {MOST_HOSTED} coming events at once.")
    _must_be_coming(starts)
    ends = _end_of(starts, length or USUAL_LENGTH)
    title = _title(title)
    if twin := listing.upcoming().filter(title=title, starts=starts, cancelled=False).first():
        raise Refusal(f"That is on the calendar already, as event {twin.pk}.")
    event = CalendarEvent.objects.create(
        host=actor.sheet, title=title, text=text, starts=starts, ends=ends, seats=seats
    )
    sign_ups.add(actor, event)
    return event


def repeat(actor: Actor, event: CalendarEvent, weeks: int) -> list[CalendarEvent]:
    """At the same hour by the host's own clocks, even after they have changed."""
    if event.host_id != actor.sheet.pk:
        raise Refusal(f"Only {event.host.name}, its host, can repeat event {event.pk}.")
    first, length = local_time(event.starts), event.ends - event.starts
    starts = (int((first + timedelta(weeks=week + 1)).timestamp()) for week in range(weeks))
    return [
        create(actor, retyped(event.title), event.text, one, length, event.seats) for one in starts
    ]


def _title(typed: str) -> str:
    if not (title := titled(typed)):
        raise Refusal("An event needs a title.")
    return title


def _must_be_coming(starts: int) -> None:
    if starts <= real_now():
        raise Refusal(f"{stamp_words(starts)} has passed. It is now {stamp_words(real_now())}.")
    if starts > real_now() + 2 * YEAR:
        raise Refusal(f"{stamp_words(starts)} is more than two years away.")


def _end_of(starts: int, length: int) -> int:
    if not MINUTE <= length <= WEEK:
        raise Refusal("An event lasts from a minute to a week.")
    return starts + length


def may_change(actor: Actor, event: CalendarEvent) -> bool:
    return event.host_id == actor.sheet.pk or actor.is_storyteller


def _must_be_changeable(actor: Actor, event: CalendarEvent) -> None:
    if not may_change(actor, event):
        raise Refusal(f"Only {event.host.name} or a storyteller can change event {event.pk}.")
    if event.host_id != actor.sheet.pk:
        actor.must_be(Role.STORYTELLER, "change another's event")


def _revise(event: CalendarEvent) -> None:
    event.revision, event.changed = event.revision + 1, real_now()
    event.save()


def _others(actor: Actor, event: CalendarEvent) -> QuerySet[SignUp]:
    """Whoever made a change needs no news of it, and only has their next reminder reset."""
    event.sign_ups.filter(sheet=actor.sheet).update(remind_at=reminders.next_due(event))
    return event.sign_ups.exclude(sheet=actor.sheet)


def reword(actor: Actor, event: CalendarEvent, title: str, text: str) -> None:
    """Even one that is over or cancelled, so that a storyteller can take down its words."""
    _must_be_changeable(actor, event)
    mutes.refuse(actor.body)
    event.title, event.text = _title(title), text
    _revise(event)


def move(actor: Actor, event: CalendarEvent, starts: int, length: int | None) -> None:
    _must_be_changeable(actor, event)
    sign_ups.must_be_ahead(event)
    mutes.refuse(actor.body, "move an event")
    if starts != event.starts:
        _must_be_coming(starts)
    ends = _end_of(starts, length or event.ends - event.starts)
    if (starts, ends) == (event.starts, event.ends):
        raise Refusal(f"Event {event.pk} is at that time already.")
    moved, event.starts, event.ends = starts != event.starts, starts, ends
    _revise(event)
    if moved:
        reminders.break_news(_others(actor, event), SignUp.News.MOVED)


def limit(actor: Actor, event: CalendarEvent, seats: int | None) -> None:
    _must_be_changeable(actor, event)
    sign_ups.must_be_ahead(event)
    if seats and seats < (seated := sign_ups.guests(event).filter(waiting=False).count()):
        raise Refusal(f"{seated} have a seat already, so there cannot be fewer seats than that.")
    event.seats = seats
    event.save()
    sign_ups.fill_seats(event)


def remove(actor: Actor, event: CalendarEvent, guest: Sheet) -> None:
    _must_be_changeable(actor, event)
    sign_ups.drop(event, guest)
    messages.tell(guest, f"[Event] {actor.sheet.name} takes you off the list for {event.title}.")


def cancel(actor: Actor, event: CalendarEvent, why: str) -> None:
    _must_be_changeable(actor, event)
    sign_ups.must_be_ahead(event)
    if why:
        mutes.refuse(actor.body, "give a reason")
    event.cancelled, event.why_cancelled = True, why
    _revise(event)
    reminders.break_news(_others(actor, event), SignUp.News.CANCELLED)


def note_retiring(sheet: Sheet) -> None:
    for event in listing.upcoming().filter(cancelled=False, sign_ups__sheet=sheet):
        event.sign_ups.filter(sheet=sheet).delete()
        if event.host_id == sheet.pk:
            event.cancelled, event.why_cancelled = True, "Its host has left the game."
            _revise(event)
            reminders.break_news(event.sign_ups.all(), SignUp.News.CANCELLED)
        else:
            sign_ups.fill_seats(event)
