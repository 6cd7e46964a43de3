"""Who is coming to an event, and who is waiting for a seat."""

from django.db.models import QuerySet

from maple_shade.rules.refusal import Refusal
from maple_shade.world.calendar import reminders
from maple_shade.world.kernel import alts
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import CalendarEvent, Sheet, SignUp


def guests(event: CalendarEvent) -> QuerySet[SignUp]:
    """In the order in which they came."""
    return event.sign_ups.exclude(sheet_id=event.host_id).select_related("sheet").order_by("id")


def must_be_ahead(event: CalendarEvent) -> None:
    if event.cancelled or event.is_over:
        raise Refusal(f"Event {event.pk} is {'cancelled' if event.cancelled else 'over'}.")


def add(actor: Actor, event: CalendarEvent) -> SignUp:
    must_be_ahead(event)
    # One seat to a player. Only they read this, so it may name their other character.
    if earlier := event.sign_ups.filter(alts.sharing_with(actor.sheet, "sheet")).first():
        part = "the host of" if earlier.sheet_id == event.host_id else "signed up for"
        other = "" if earlier.sheet_id == actor.sheet.pk else f", as {earlier.sheet.name}"
        raise Refusal(f"You are {part} event {event.pk} already{other}.")
    return event.sign_ups.create(
        sheet=actor.sheet,
        waiting=actor.sheet.pk != event.host_id and free_seats(event) == 0,
        remind_at=reminders.next_due(event),
    )


def drop(event: CalendarEvent, sheet: Sheet) -> None:
    must_be_ahead(event)
    if sheet.pk == event.host_id:
        raise Refusal(f"{sheet.name} is its host. To call it off: +events/cancel {event.pk}")
    if not event.sign_ups.filter(sheet=sheet).delete()[0]:
        raise Refusal(f"{sheet.name} is not signed up for event {event.pk}.")
    fill_seats(event)


def free_seats(event: CalendarEvent) -> int | None:
    """None if there is no limit."""
    if event.seats is None:
        return None
    return max(0, event.seats - guests(event).filter(waiting=False).count())


def fill_seats(event: CalendarEvent) -> None:
    next_in_line = guests(event).filter(waiting=True)[: free_seats(event)]
    if ids := [one.pk for one in next_in_line]:
        seated = SignUp.objects.filter(pk__in=ids)
        seated.update(waiting=False)
        reminders.break_news(seated, SignUp.News.SEATED)
