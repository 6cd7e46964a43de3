"""The calendar as iCalendar. Times are in UTC, and each reader's program makes them local."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from maple_shade.rules.durations import MONTH
from maple_shade.world.kernel.addresses import site_address
from maple_shade.world.models import CalendarEvent, FeedKey, Sheet
from maple_shade.world.models.calendar import new_feed_key
from maple_shade.world.models.community import real_now

_MOST_LISTED = 500


def address_of(sheet: Sheet) -> str | None:
    """Of the character's own feed, if they have asked for one."""
    found = FeedKey.objects.filter(sheet=sheet).first()
    return site_address() + reverse("own-event-feed", args=[found.key]) if found else None


def renew(sheet: Sheet) -> None:
    """Give them a new address, and end any earlier one."""
    FeedKey.objects.update_or_create(sheet=sheet, defaults={"key": new_feed_key()})


def owner_of(key: str) -> Sheet | None:
    found = FeedKey.objects.filter(key=key, sheet__retired=False).select_related("sheet").first()
    return found.sheet if found else None


def feed(sheet: Sheet | None = None) -> bytes:
    """Every event, or those that one character hosts or has signed up for. It names no guest."""
    # It takes megabytes, which a game that nobody subscribes to need not spend.
    import icalendar

    theirs = Q(sign_ups__sheet=sheet) if sheet else Q()
    events = CalendarEvent.objects.filter(theirs, ends__gt=real_now() - MONTH)
    game = settings.SERVERNAME
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Maple Shade//Events//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{game}: {sheet.name}" if sheet else game)
    calendar.add("refresh-interval", timedelta(hours=1), {"value": "DURATION"})
    for event in events.select_related("host").order_by("starts")[:_MOST_LISTED]:
        entry = icalendar.Event()
        for name, value in _properties(event).items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _properties(event: CalendarEvent) -> dict[str, object]:
    return {
        "uid": str(event.uid),
        "sequence": event.revision,
        "dtstamp": datetime.fromtimestamp(event.changed, UTC),
        "dtstart": datetime.fromtimestamp(event.starts, UTC),
        "dtend": datetime.fromtimestamp(event.ends, UTC),
        "summary": event.title,
        "description": f"Hosted by {event.host.name}.\n\n{event.text}".strip(),
        "status": "CANCELLED" if event.cancelled else "CONFIRMED",
        "url": site_address() + reverse("event", args=[event.pk]),
    }
