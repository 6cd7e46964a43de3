"""Reading the calendar, signing up, and holding an event."""

from django.db.models import QuerySet

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.calendar import read_seats, read_when
from maple_shade.wording.blocks import Block, Heading, Speech, Table
from maple_shade.wording.calendar.times import span_of
from maple_shade.wording.community.stamps import local_time, stamp_words
from maple_shade.wording.player_text import inline, plain, retyped, spoken
from maple_shade.world.calendar import feeds, hosting, listing, sign_ups
from maple_shade.world.kernel import roles, time_zones
from maple_shade.world.kernel.addresses import page_address
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import CalendarEvent
from maple_shade.world.models.community import real_now

_MOST_LISTED = 100
_VERBS = "mine past signup leave feed newfeed create title describe move seats remove repeat cancel"


class CmdEvents(CommunityCommand):
    """
    See what is planned, in your own time zone. Sign up, or hold an event.

    Usage:
      +events [<number>]              +events/mine, +events/past
      +events/signup <number>         +events/leave <number>
      +events/feed, +events/newfeed   addresses for a calendar program
      +events/create <title>=<when> [for <length>][/<description>]

    For its host, or a storyteller:
      +events/title <number>=<title>  +events/describe <number>=<text>
      +events/move <number>=<when>    +events/seats <number>=<how many or any>
      +events/remove <number>=<name>  +events/cancel <number>[=<reason>]
      +events/repeat <number>=<weeks>  its host only

    Examples:
      +events/create The old mill=friday 8pm for 2h/Bring salt.
      +events/seats 1=4
      +events/move 1=in 3 days
      +events 1

    <when> is real time in your +timezone, such as tomorrow 20:00, 8 Jan 8pm or
    2031-01-08 20:00. Those who sign up are reminded a day before, an hour before
    and at the start, or else at their next login. Once the seats are taken, you
    wait for one. Anyone can read an event on the site, but only players see who
    is coming.
    """

    key = "+events"
    aliases = ("+event", "+calendar")
    verbs = dict.fromkeys(_VERBS.split(), Role.PLAYER)

    def numbered(self, typed: str) -> CalendarEvent:
        self.needs("<number>", typed)
        return listing.numbered(
            whole_number(typed.removeprefix("#"), "An event's number", 1, 10**9)
        )

    def event_and(self, usage: str) -> tuple[CalendarEvent, str]:
        number, rest = self.both(f"<number>={usage}")
        return self.numbered(number), rest

    def zone_hint(self) -> list[str]:
        if time_zones.has_chosen(roles.account_behind(self.actor.player)):
            return []
        return ["You have chosen no time zone. For your own times: +timezone <zone or city>"]

    def do(self) -> None:
        if not self.text:
            self.tabulate("Coming events", listing.upcoming())
            return
        event = self.numbered(self.text)
        blocks: list[Block] = [Heading(f"Event {event.pk}: {event.title}"), listing.facts(event)]
        if event.text:
            blocks += ["", Speech(event.text), ""]
        if not (event.cancelled or event.is_over or listing.parts_of(self.actor.sheet, [event])):
            blocks.append(f"To come: +events/signup {event.pk}")
        self.reply(*blocks, *self.zone_hint())

    def do_mine(self) -> None:
        self.takes_nothing()
        self.tabulate("Your events", listing.upcoming().filter(sign_ups__sheet=self.actor.sheet))

    def do_past(self) -> None:
        self.takes_nothing()
        self.tabulate("Past events", listing.past())

    def tabulate(self, title: str, found: QuerySet[CalendarEvent]) -> None:
        if not (events := list(found[:_MOST_LISTED])):
            self.reply(Heading(title), "None. To hold one: +events/create <title>=<when>")
            return
        states, parts = listing.states_of(events), listing.parts_of(self.actor.sheet, events)
        rows = [
            (
                str(one.pk),
                stamp_words(one.starts),
                one.title,
                states[one.pk] + (f" (you: {parts[one.pk]})" if one.pk in parts else ""),
            )
            for one in events
        ]
        self.reply(
            Heading(title),
            Table(("Event", "When", "Title", "Status"), rows),
            "To read one: +events <number>",
            *self.zone_hint(),
        )

    def do_signup(self) -> None:
        event = self.numbered(self.text)
        waiting = sign_ups.add(self.actor, event).waiting
        part = "Its seats are taken, so you are waiting" if waiting else "You are signed up"
        self.reply(
            f"[Event] {part} for {event.title}, on {stamp_words(event.starts)}. "
            f"To withdraw: +events/leave {event.pk}"
        )

    def do_leave(self) -> None:
        sign_ups.drop(event := self.numbered(self.text), self.actor.sheet)
        self.reply(f"[Event] You are off the list for {event.title}.")

    def do_create(self) -> None:
        title, rest = self.sides
        when, text = split(rest, "/")
        self.needs("<title>=<when>[/<description>]", title, when := plain(when))
        starts, length = read_when(when, local_time(real_now()))
        event = hosting.create(self.actor, title, spoken(text).strip(), starts, length)
        self.reply(
            f"[Event] {event.title} is event {event.pk}: {span_of(event.starts, event.ends)}. "
            f"Others come with +events/signup {event.pk}",
            *self.zone_hint(),
        )

    def do_title(self) -> None:
        event, title = self.event_and("<title>")
        hosting.reword(self.actor, event, title, event.text)
        self.reply(f"[Event] Event {event.pk} is now {event.title}.")

    def do_describe(self) -> None:
        self.needs("<number>=<text>", self.text.partition("=")[1])
        event = self.numbered(self.sides[0])
        hosting.reword(self.actor, event, retyped(event.title), self.written)
        self.reply(f"[Event] Event {event.pk} has {'its new' if event.text else 'no'} description.")

    def do_move(self) -> None:
        event, when = self.event_and("<when> [for <length>]")
        hosting.move(self.actor, event, *read_when(when, local_time(real_now())))
        self.reply(f"[Event] {event.title} is now {span_of(event.starts, event.ends)}.")

    def do_seats(self) -> None:
        event, typed = self.event_and("<how many or any>")
        hosting.limit(self.actor, event, read_seats(typed))
        self.reply(f"[Event] {event.title} has room for {event.seats or 'any number'}.")

    def do_remove(self) -> None:
        event, name = self.event_and("<name>")
        hosting.remove(self.actor, event, guest := self.actor.find(name))
        self.reply(f"[Event] {guest.name} is off the list for {event.title}.")

    def do_repeat(self) -> None:
        event, typed = self.event_and("<weeks>")
        weeks = whole_number(typed, "The number of weeks", 1, hosting.MOST_REPEATS)
        made = hosting.repeat(self.actor, event, weeks)
        self.reply(
            f"[Event] {event.title} is weekly until {stamp_words(made[-1].starts)}. "
            f"Each has its own sign-ups: {listed(str(one.pk) for one in made)}."
        )

    def do_cancel(self) -> None:
        number, why = split(self.text, "=")
        hosting.cancel(self.actor, event := self.numbered(number), inline(why))
        self.reply(f"[Event] {event.title} is cancelled. Those who signed up will be told.")

    def do_feed(self) -> None:
        self.takes_nothing()
        if not (everything := page_address("event-feed")):
            raise Refusal("This game's site has no calendar feed.")
        if self.verb == "newfeed" or not feeds.address_of(self.actor.sheet):
            feeds.renew(self.actor.sheet)
        self.reply(
            f"For a calendar program, every event: {everything}",
            f"Only {self.actor.sheet.name}'s: {feeds.address_of(self.actor.sheet)}",
            "Whoever has that address can read it. To change it: +events/newfeed",
        )

    do_newfeed = do_feed
