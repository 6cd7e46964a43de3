"""The calendar, and its feeds. Each form does what its switch of +events does."""

from collections.abc import Callable, Mapping, Sequence
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from maple_shade.rules.durations import duration_words
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.calendar import read_seats, read_when
from maple_shade.web.acting import act_once, keeping_drafts, written
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import Visitor, not_found, personal, visitor_of
from maple_shade.wording.community.stamps import local_time, stamp_words
from maple_shade.wording.player_text import inline, plain, retyped
from maple_shade.world.calendar import feeds, hosting, listing, sign_ups
from maple_shade.world.kernel import time_zones
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.addresses import page_address
from maple_shade.world.models import CalendarEvent
from maple_shade.world.models.community import real_now

_PER_PAGE = 24
_SIGNED_OUT = "You are signed out. Sign in, and try again."

type _Sent = Mapping[str, str]


def _common(visitor: Visitor | None) -> dict[str, object]:
    return {
        "visitor": visitor,
        "zone": time_zones.zone_of(visitor.account if visitor else None).key,
        "ticket": token_urlsafe(12),
    }


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    visitor, is_past = visitor_of(request), "past" in request.GET
    problems: Sequence[str] = ()
    if request.method == "POST":
        try:
            done = "Your own feed has a new address, at the foot of the page."
            _once(request, "+events/newfeed", lambda actor: feeds.renew(actor.sheet), done)
            return redirect("events")
        except Refusal as refusal:
            problems = refusal.reasons
    found = (listing.past() if is_past else listing.upcoming()).select_related("host")
    page = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    events = list(page)
    states = listing.states_of(events)
    parts = listing.parts_of(visitor.sheet, events) if visitor else {}
    context = {
        **_common(visitor),
        "page": page,
        "is_past": is_past,
        "cards": [
            (one, stamp_words(one.starts), states[one.pk], parts.get(one.pk)) for one in events
        ],
        "feed": page_address("event-feed"),
        "own_feed": visitor and feeds.address_of(visitor.sheet),
        "problems": problems,
    }
    return render(request, "maple/events.html", context, status=400 if problems else 200)


def _once(request: HttpRequest, line: str, work: Callable[[Actor], object], done: str) -> None:
    def worked(actor: Actor) -> str:
        work(actor)
        return done

    if not (visitor := visitor_of(request)):
        raise Refusal(_SIGNED_OUT)
    messages.success(request, act_once(visitor, request.POST, line, worked))


def _when(sent: _Sent) -> tuple[int, int | None]:
    when, length = plain(sent.get("when", "")), plain(sent.get("length", ""))
    return read_when(f"{when} for {length}" if length else when, local_time(real_now()))


def _typed_title(sent: _Sent) -> str:
    return retyped(written(sent, "title"))


@keeping_drafts
@personal
def new(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    sent = request.POST.dict()
    problems: Sequence[str] = ()
    made: list[CalendarEvent] = []

    def create(actor: Actor) -> None:
        title, text = _typed_title(sent), written(sent, "draft")
        seats = read_seats(plain(sent.get("seats", "")))
        made.append(hosting.create(actor, title, text, *_when(sent), seats))

    if request.method == "POST":
        try:
            _once(request, "+events/create", create, "It is on the calendar.")
            return redirect("event", made[0].pk) if made else redirect("events")
        except Refusal as refusal:
            problems = refusal.reasons
    context = {**_common(visitor), "sent": sent, "problems": problems}
    return render(request, "maple/event_new.html", context, status=400 if problems else 200)


def _as_form(event: CalendarEvent) -> dict[str, str]:
    return {
        "title": event.title,
        "draft": event.text,
        "when": stamp_words(event.starts),
        "length": duration_words(event.ends - event.starts),
        "seats": str(event.seats or ""),
    }


def _edit(actor: Actor, event: CalendarEvent, sent: _Sent) -> None:
    if sent.get("revision") != str(event.revision):
        raise Refusal("Someone changed it while you wrote. Look it over, and save again.")
    before = _as_form(event)
    changed = {name for name in before if written(sent, name) != before[name]}
    if not changed:
        raise Refusal("That is how it stands already.")
    if changed & {"title", "draft"}:
        hosting.reword(actor, event, _typed_title(sent), written(sent, "draft"))
    if changed & {"when", "length"}:
        starts, length = _when(sent)
        hosting.move(actor, event, starts if "when" in changed else event.starts, length)
    if "seats" in changed:
        hosting.limit(actor, event, read_seats(plain(sent.get("seats", ""))))


_DEEDS: dict[str, tuple[Callable[[Actor, CalendarEvent, _Sent], object], str]] = {
    "signup": (lambda actor, event, _: sign_ups.add(actor, event), "You are on the list."),
    "leave": (lambda actor, event, _: sign_ups.drop(event, actor.sheet), "You are off the list."),
    "edit": (_edit, "Saved."),
    "remove": (
        lambda actor, event, sent: hosting.remove(
            actor, event, actor.find(plain(sent.get("name", "")))
        ),
        "They are off the list.",
    ),
    "cancel": (
        lambda actor, event, sent: hosting.cancel(
            actor, event, inline(retyped(written(sent, "why")))
        ),
        "It is cancelled. Those who signed up will be told.",
    ),
}


@keeping_drafts
@never_cache
def one(request: HttpRequest, number: int) -> HttpResponse:
    visitor, sent = visitor_of(request), request.POST.dict()
    problems: Sequence[str] = ()
    if not (event := CalendarEvent.objects.filter(pk=number).first()):
        return not_found(request, f"There is no event {number}.")
    if request.method == "POST":
        try:
            if (verb := sent.get("do", "")) not in _DEEDS:
                raise Refusal("The form did not say what to do.")
            do, done = _DEEDS[verb]
            line = f"+events/{verb} {number}"
            _once(request, line, lambda actor: do(actor, listing.numbered(number), sent), done)
            return redirect("event", number)
        except Refusal as refusal:
            problems = refusal.reasons
    editing = sent.get("do") == "edit"
    context = {
        **_common(visitor),
        "event": event,
        "facts": as_html([listing.facts(event, with_names=bool(visitor))]),
        "part": visitor and listing.parts_of(visitor.sheet, [event]).get(event.pk),
        "is_ahead": not (event.cancelled or event.is_over),
        "is_full": sign_ups.free_seats(event) == 0,
        "may_change": visitor and hosting.may_change(visitor, event),
        "guests": sign_ups.guests(event),
        "editing": editing,
        "sent": sent if editing else _as_form(event),
        "problems": problems,
    }
    return render(request, "maple/event.html", context, status=400 if problems else 200)


@never_cache
def feed(request: HttpRequest, key: str = "") -> HttpResponse:
    """A calendar program cannot sign in, so a character's own feed has a secret address."""
    sheet = feeds.owner_of(key) if key else None
    if key and not sheet:
        return not_found(request, "There is no such feed. Its address may have been changed.")
    return HttpResponse(feeds.feed(sheet), content_type="text/calendar; charset=utf-8")
