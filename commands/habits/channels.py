"""Channels as TinyMUX and PennMUSH work them, the public ones and a group's alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from evennia.comms.comms import DefaultChannel
from evennia.comms.models import ChannelDB
from evennia.objects.objects import DefaultObject

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.commands.community.unsent import insist
from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.channels import ChannelRequest, read_request
from maple_shade.syntax.habits import read_habit
from maple_shade.syntax.prose import MARKS
from maple_shade.wording.blocks import Heading, Table
from maple_shade.world import community, recording
from maple_shade.world.kernel import nicks, sheets

_GROUP_SWITCHES = {"on": "unmute", "off": "mute", "who": "who", "last": "history"}
_SHORT_FORM = re.compile(r"[a-z][a-z0-9]{0,14}")
_DIRECTIONS = {"n", "s", "e", "w", "ne", "nw", "se", "sw", "u", "d", "o", "in", "out", "up", "down"}
_MOST_WORDS_IN_A_NAME = 8


@dataclass(frozen=True, slots=True)
class Station:
    """A channel as one player knows it, and the lines that work it."""

    name: str
    public: DefaultChannel | None = None
    """None for a group's."""
    short_forms: tuple[str, ...] = ()
    """The player's own."""

    @property
    def names(self) -> list[str]:
        shared = self.public.aliases.all() if self.public else []
        return [self.name, *shared, *self.short_forms]

    def saying(self, text: str) -> str:
        return f"{'@channel' if self.public else '+chat'} {self.name}={text}"

    def asking(self, request: ChannelRequest) -> str:
        command = (
            f"@channel/{request.verb}" if self.public else f"+chat/{_GROUP_SWITCHES[request.verb]}"
        )
        return f"{command} {self.name}" + (f"={request.count}" if request.count else "")

    def requested(self, text: str) -> str | None:
        """The line for `off`, `last 5` and the like. None if the text is a remark."""
        request = read_request(text, self.saying(text))
        return self.asking(request) if request else None


def stations_of(typist: Any) -> list[Station]:
    """The public channels that a character or an account may hear, then the character's groups'."""
    if not (account := typist.account if isinstance(typist, DefaultObject) else typist):
        return []
    stations = [
        Station(channel.key, channel, _standing_for(account, _to_public(channel)))
        for channel in ChannelDB.objects.order_by("id")
        if channel.access(account, "listen")
    ]
    sheet = sheets.held_by(typist) if typist is not account else None
    for name in community.own_groups(sheet) if sheet else ():
        stations.append(Station(name, None, _standing_for(typist, _to_group(name))))
    return stations


def _to_public(channel: DefaultChannel) -> str:
    return str(channel.channel_msg_nick_replacement.format(channelname=channel.key.lower()))


def _to_group(name: str) -> str:
    return f"+chat {name}=$1"


def _standing_for(owner: Any, replacement: str) -> tuple[str, ...]:
    """The first word of each of their nicks that becomes this."""
    stored = owner.nicks.get(category="inputline", return_obj=True, return_list=True)
    patterns = (nick.value[2] for nick in stored if nick and nick.value[3] == replacement)
    starts = (re.match(r"\w+(?= \$1$|\\s\*)", pattern) for pattern in patterns)
    return tuple(sorted(found[0] for found in starts if found))


def named_first(text: str, stations: Iterable[Station]) -> tuple[Station, str] | None:
    """The one whose name or short form, in full, the text begins with, and the rest of the text."""
    by_name = {fold(name): one for one in reversed([*stations]) for name in one.names}
    ends = [found.end() for found in re.finditer(r"[^\s=/]+", text[:200])]
    for end in reversed(ends[:_MOST_WORDS_IN_A_NAME]):
        if station := by_name.get(fold(text[:end])):
            return station, text[end:].strip()
    return None


def begun_first(text: str, stations: Iterable[Station]) -> tuple[Station, str] | None:
    """As named_first, for the only one whose name the first word begins."""
    word, _, rest = text.partition(" ")
    by_name = {station.name: station for station in stations}
    found = matching(word, by_name)
    return (by_name[found[0]], rest.strip()) if len(found) == 1 else None


class CmdAddCom(CommunityCommand):
    """
    Join channels, and give them short forms.

    Usage:
      addcom <short form>=<channel>      join it, or add a short form
      delcom <short form>                with its last one, you leave it
      comlist                            every channel that you can hear
      allcom <on, off or who>            for all that you are on

    Examples:
      comlist
      addcom watch=Night Watch

    Then, as with pub for Public:
      pub <text>     +pub <text>     pub :<pose>
      pub off        pub on          pub who        pub last [<how many>]

    A cell's or faction's channel works in the same way. To say just "off" or
    "who" on a channel: channel Public=off
    """

    key = "addcom"
    aliases = ("delcom", "comlist", "allcom")
    locks = "cmd:not pperm(channel_banned)"
    help_category = "Talk"

    @property
    def form(self) -> str:
        return str(self.cmdname).lstrip(MARKS)

    def do(self) -> None:
        self.stations = stations_of(self.caller)
        steps = {"addcom": self._add, "delcom": self._delete, "allcom": self._all}
        steps.get(self.form, self._list)()

    def _add(self) -> None:
        short, name = split(self.text, "=")
        self.needs("<short form>=<channel>", short := short.lower().lstrip("+"), name)
        station = self._station(name)
        if short not in station.short_forms:
            self._must_be_free(short, station)
        if channel := station.public:
            nicks.must_have_room(self.caller.account, 2 * (len(station.names) + 1))
            if not (
                channel.has_connection(self.caller.account) or channel.connect(self.caller.account)
            ):
                raise Refusal(f"You are not allowed to join {station.name}.")
            channel.add_user_channel_alias(self.caller.account, short)
        else:
            nicks.must_have_room(self.caller, 1)
            self.caller.nicks.add(f"{short} $1", _to_group(station.name), category="inputline")
        self.reply(
            f"You are on {station.name}. To talk there: {short} <text>. "
            f"There are also {short} off, on, who and last."
        )

    def _station(self, typed: str) -> Station:
        if (found := named_first(typed, self.stations)) and not found[1]:
            return found[0]
        by_name = {station.name: station for station in reversed(self.stations)}
        return by_name[choose(typed, by_name, "channel", "comlist lists them.")]

    def _must_be_free(self, short: str, station: Station) -> None:
        """Or what was meant for `p` or `pm` would go out on the channel."""
        if not _SHORT_FORM.fullmatch(short):
            raise Refusal("A short form is up to 15 letters and digits, and begins with a letter.")
        if (found := named_first(short, self.stations)) and found[0] != station:
            raise Refusal(f"{quoted(short)} stands for {found[0].name} already.")
        commands = {name.lstrip(MARKS) for one in self.cmdset for name in (one.key, *one.aliases)}
        habit = read_habit(short)
        means_more = short in commands | _DIRECTIONS or (habit and habit.habits[0].stands_for)
        if means_more and not found:
            raise Refusal(f"{quoted(short)} is a command or an exit. Choose another short form.")

    def _delete(self) -> None:
        self.needs("<short form>", short := self.text.lower().lstrip("+"))
        if not (station := next((one for one in self.stations if short in one.short_forms), None)):
            raise Refusal(f"You have no short form {quoted(short)}. comlist lists them.")
        channel, account = station.public, self.caller.account
        if not channel:
            self.caller.nicks.remove(f"{short} $1", category="inputline")
            self.reply(f"{quoted(short)} is gone. To stop listening: +chat/mute {station.name}")
        elif set(station.short_forms) - {short, station.name.lower()}:
            channel.remove_user_channel_alias(account, short)
            self.reply(f"{quoted(short)} is gone, and you are still on {station.name}.")
        else:
            channel.disconnect(account)
            self.reply(f"You have left {station.name}. To come back: addcom {short}={station.name}")

    def _standing(self, station: Station) -> str:
        if channel := station.public:
            if not channel.has_connection(self.caller.account):
                return "not joined"
            return "off" if self.caller.account in channel.mutelist else "on"
        group = community.own_groups(self.actor.sheet)[station.name]
        return "off" if self.actor.sheet.pk in community.muting(group) else "on"

    def _list(self) -> None:
        if self.text:
            raise Refusal("comlist takes nothing after it. See help addcom.")
        rows = [
            (one.name, self._standing(one), ", ".join(one.short_forms)) for one in self.stations
        ]
        table = Table(("Channel", "Status", "Short forms"), rows)
        self.reply(Heading("Channels"), table if rows else "There is none that you can hear.")

    def _all(self) -> None:
        self.needs("<on, off or who>", self.text)
        verb = choose(self.text, ("on", "off", "who"), "choice")
        wanted = {"on": {"off"}, "off": {"on"}, "who": {"on", "off"}}[verb]
        stations = [one for one in self.stations if self._standing(one) in wanted]
        for station in stations:
            line = station.asking(ChannelRequest(verb))
            recording.after_commit(partial(insist, self.caller, self.session, line))
        if not stations:
            self.reply("You have no channel to do that for. comlist lists them.")
