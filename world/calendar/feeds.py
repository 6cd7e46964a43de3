"""The calendar as iCalendar. Times are in UTC, and each reader's program makes them local."""

from datetime import UTC, datetime, timedelta

import icalendar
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
    theirs = Q(sign_ups__sheet=sheet) if sheet else Q()
    events = CalendarEvent.objects.filter(theirs, ends__gt=real_now() - MONTH)
    game = settings.SERVERNAME
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Maple Shade//Events//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{game}: {sheet.name}" if sheet else game)
    calendar.add("refresh-interval", timedelta(hours=1), {"value": "DURATION"})
    for event in events.select_related("host").order_by("starts")[:_MOST_LISTED]:
        calendar.add_component(_entry(event))
    return bytes(calendar.to_ical())


def _entry(event: CalendarEvent) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("uid", str(event.uid))
    entry.add("sequence", event.revision)
    entry.add("dtstamp", datetime.fromtimestamp(event.changed, UTC))
    entry.add("dtstart", datetime.fromtimestamp(event.starts, UTC))
    entry.add("dtend", datetime.fromtimestamp(event.ends, UTC))
    entry.add("summary", event.title)
    entry.add("description", f"Hosted by {event.host.name}.\n\n{event.text}".strip())
    entry.add("status", "CANCELLED" if event.cancelled else "CONFIRMED")
    entry.add("url", site_address() + reverse("event", args=[event.pk]))
    return entry
