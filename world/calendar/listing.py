"""Finding events, and saying how each stands."""

from django.db.models import Count, F, Q, QuerySet

from maple_shade.rules.durations import WEEK
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields
from maple_shade.wording.calendar.times import how_soon, span_of
from maple_shade.world.calendar import sign_ups
from maple_shade.world.models import CalendarEvent, Sheet, SignUp
from maple_shade.world.models.community import real_now
from maple_shade.world.models.statements import Prepared

_held_between = Prepared(
    lambda start, end: CalendarEvent.objects.filter(
        cancelled=False, ends__gt=start, starts__lt=end
    ).values_list("id", flat=True)
)


def upcoming() -> QuerySet[CalendarEvent]:
    return CalendarEvent.objects.filter(ends__gt=real_now()).order_by("starts", "id")


def past() -> QuerySet[CalendarEvent]:
    return CalendarEvent.objects.filter(ends__lte=real_now()).order_by("-starts", "-id")


def numbered(number: int) -> CalendarEvent:
    if not (event := CalendarEvent.objects.filter(pk=number).select_related("host").first()):
        raise Refusal(f"There is no event {number}. +events lists them.")
    return event


def coming_up() -> list[str]:
    if not (count := len(_held_between(real_now(), real_now() + WEEK))):
        return []
    return [f"[Event] The coming week has {counted(count, 'event')}: +events"]


def parts_of(sheet: Sheet | None, events: list[CalendarEvent]) -> dict[int, str]:
    """By event. Only this character's, and never those of the account's others."""
    own = SignUp.objects.filter(sheet=sheet, event__in=events).select_related("event")
    return {
        one.event_id: "hosting"
        if one.event.host_id == one.sheet_id
        else ("waiting" if one.waiting else "signed up")
        for one in own
    }


def states_of(events: list[CalendarEvent]) -> dict[int, str]:
    """By event: how full it is, or that it is cancelled."""
    seated = ~Q(sheet=F("event__host")) & Q(waiting=False)
    counts = SignUp.objects.filter(seated, event__in=events).values_list("event")
    taken = dict(counts.annotate(Count("id")))

    def state(event: CalendarEvent) -> str:
        count = taken.get(event.pk, 0)
        if event.cancelled:
            return "cancelled"
        return f"{count} of {event.seats} seats" if event.seats else f"{count} signed up"

    return {event.pk: state(event) for event in events}


def facts(event: CalendarEvent, with_names: bool = True) -> Fields:
    soon = "cancelled" if event.cancelled else how_soon(event.starts, event.ends, real_now())
    guests = list(sign_ups.guests(event))
    coming = [one.sheet.name for one in guests if not one.waiting]
    waiting = [one.sheet.name for one in guests if one.waiting]
    rows = [
        ("When", span_of(event.starts, event.ends)),
        ("Status", f"{soon}: {event.why_cancelled}" if event.why_cancelled else soon),
        ("Host", event.host.name),
        ("Seats", f"{len(coming)} of {event.seats} taken" if event.seats else ""),
    ]
    if with_names:
        rows += [("Signed up", listed(coming) or "nobody"), ("Waiting", listed(waiting))]
    return Fields(rows)
