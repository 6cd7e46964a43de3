"""Evennia's channels, on which what people write stays text."""

import re
from itertools import chain
from pathlib import Path
from typing import Any

import evennia
from django.conf import settings
from evennia.commands.cmdhandler import cmdhandler
from evennia.commands.default import comms
from evennia.comms.comms import DefaultChannel
from evennia.objects.objects import DefaultObject
from evennia.utils.ansi import strip_ansi

from maple_shade.commands import paging
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.rules.names import choose, fold, matching, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Heading, MessageKind, Speech
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.names import unfit_name
from maple_shade.wording.player_text import LONGEST_LINE, at_equals, defused, escaped, plain
from maple_shade.wording.tags import untagged
from maple_shade.world import community
from maple_shade.world.kernel import lingering, messages, mutes, nicks, roles, sheets
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.kernel.roles import Role

_MOST_CHANNELS = 5
_MOST_ALIASES = 5
_NEEDS_A_RIGHT_SIDE = {"desc", "lock", "unlock", "unban"}
_TOLD_TO_OTHERS = {"desc", "destroy", "boot", "ban"}

_FOR_GROUPS_TOO = {
    **{switch: switch for switch in ("who", "history", "mute", "unmute")},
    **{"on": "unmute", "off": "mute", "last": "history"},
}
"""Each switch, and what +chat calls it."""
_MOST_WORDS_IN_A_NAME = 8

_HISTORY_LINES = 20
_MOST_HISTORY_LINES = 200
_OWN_SWITCHES = ("on", "off", "last")
_OWN_USAGE = """\
      channel/on channelname     channel/off channelname
      channel/last channelname [= how many]
      pub <msg>, pub on, pub off, pub who, pub last 5   (see help addcom)
"""


def _name_and_text(typed: str, names: list[str]) -> tuple[str, str]:
    """With no =, the name is as many words as begin one of these."""
    if sides := at_equals(typed):
        return plain(sides[0]), sides[1]
    words = typed.split(maxsplit=_MOST_WORDS_IN_A_NAME)
    for length in range(len(words), 0, -1):
        if matching(name := plain(" ".join(words[:length])), names):
            return name, " ".join(words[length:])
    return "", typed


def _as_heard(logged: str) -> str:
    """The log keeps a pose as it was typed, with its colon."""
    name, _, text = logged.partition(": ")
    if not text.startswith((":", ";")):
        return logged
    return name + ("" if text[1:].startswith((":", "'", ",")) else " ") + text[1:]


class CmdChannel(Bounded, comms.CmdChannel):
    __doc__ = comms.CmdChannel.__doc__.replace("Usage:\n", f"Usage:\n{_OWN_USAGE}", 1)
    switch_options = (*comms.CmdChannel.switch_options, *_OWN_SWITCHES)
    locks = comms.CmdChannel.locks.replace("manage:all()", "manage:perm(Builder)")
    longest = LONGEST_LINE
    lhslist: list[str]
    rhs: str | None
    character: DefaultObject | None
    _for_a_group: str
    """The same line in the words of +chat, if it names the channel of a cell or a faction."""

    def func(self) -> None:
        if self._for_a_group:
            self._type(self._for_a_group)
            return
        if self.switches and self.switches[0] in _OWN_SWITCHES:
            if channel := self.search_channel(self.lhs):
                getattr(self, f"_{self.switches[0]}")(channel)
            return
        if self.switches == ["list"]:
            # Given a channel's name, Evennia would say nothing at all.
            self.lhslist = []
        super().func()
        if ("all" in self.switches or not self.args.strip()) and self._group_names():
            self._type("+chat")

    def read(self) -> None:
        """Evennia would pass over a wrong switch, and then say the rest on the channel."""
        if found := re.match(r"/(\S*)", self.args):
            hint = "help channel lists them."
            # Its help offers /ban/quiet, and its code has never read the second.
            typed = found[1].removesuffix("/quiet").split("/")
            switches = (choose(one, self.switch_options, "switch", hint) for one in typed)
            self.args = f"/{'/'.join(switches)}{self.args[found.end() :]}"
        super().read()

    def _on(self, channel: DefaultChannel) -> None:
        if channel.has_connection(self.caller):
            channel.unmute(self.caller)
        elif not channel.connect(self.caller):
            self.refuse(Refusal(f"You are not allowed to join {channel.key}."))
            return
        messages.send([self.caller], f"You are listening to {channel.key}.")

    def _off(self, channel: DefaultChannel) -> None:
        channel.mute(self.caller)
        again = f"To listen again: channel/on {channel.key}"
        messages.send([self.caller], f"You are not listening to {channel.key}. {again}")

    def _last(self, channel: DefaultChannel) -> None:
        self.get_channel_history(channel, most=self._how_many())

    def _how_many(self) -> int:
        return whole_number(self.rhs or str(_HISTORY_LINES), "How many", 1, _MOST_HISTORY_LINES)

    def _type(self, line: str) -> None:
        cmdhandler(self.character, line, callertype="object", session=self.session)

    def _group_names(self) -> list[str]:
        body = self.character
        sheet = sheets.held_by(body) if body else None
        return list(community.own_groups(sheet)) if sheet else []

    def _as_chat(self) -> str:
        if {"all", "create", "unalias"}.intersection(self.switches):
            return ""
        names = self._group_names()
        name, text = _name_and_text(self.args.strip(), names)
        if not (found := matching(name, names)):
            return ""
        if self.search_channel(name, exact=True, handle_errors=False):
            return ""
        if fold(name) != fold(found[0]) and self.search_channel(name, handle_errors=False):
            raise Refusal(
                f"{quoted(name)} could be {found[0]} or a public channel. Type more of it."
            )
        if not self.switches:
            return f"+chat {name}={text}" if text else f"+chat/who {name}"
        if self.switches[0] not in _FOR_GROUPS_TOO or self.switches[1:]:
            raise Refusal("A group's channel follows its members. help +chat says what you can do.")
        return f"+chat/{_FOR_GROUPS_TOO[self.switches[0]]} {name}" + (f"={text}" if text else "")

    def check(self) -> None:
        self._for_a_group = self._as_chat()
        switches = set(self.switches)
        if (self.rhs and switches & _TOLD_TO_OTHERS) or "create" in switches:
            mutes.refuse(self.caller)
        if not switches:
            # Evennia would cut "channel Public <link>" at the link's own =.
            if at_equals(self.args) is None:
                self.rhs = None
            # With no =, the commas are a message's, and Evennia would look each part up.
            self.lhslist = [name[: Bounded.longest] for name in self.lhslist[:1]]
            return
        if len(self.args) > Bounded.longest:
            raise Refusal(f"With a switch, {self.key} takes at most {Bounded.longest} characters.")
        self.at_most(_MOST_CHANNELS, self.lhslist, "channels")
        if switches & _NEEDS_A_RIGHT_SIDE:
            self.needs(self.rhs)
        if switches.intersection(_OWN_SWITCHES):
            self.needs(self.lhs)
        if "last" in switches:
            self._how_many()
        if "create" in switches:
            self._check_new_channel()
        if self.rhs and switches & {"sub", "alias"}:
            self.at_most(_MOST_ALIASES, aliases := self.rhs.split(";"), "aliases")
            self.needs(*map(str.strip, aliases))
            nicks.must_have_room(self.caller, 2 * len(aliases))
        if self.rhs and switches & _TOLD_TO_OTHERS:
            self.rhs = escaped(defused(untagged(plain(self.rhs))))

    def msg_channel(self, channel: DefaultChannel, message: str, **options: object) -> None:
        if not channel.access(self.caller, "send"):
            self.msg(f"You are not allowed to send messages to channel {channel}.")
            return
        try:
            mutes.refuse(self.caller)
        except Refusal as refusal:
            self.refuse(refusal)
            messages.note_refusal(self.caller)
            return
        # Evennia's own would cut |/ out of the escaped text, and so leave live markup.
        one_line = " ".join(coloured(message).split())
        # It follows a name, so a client may wrap between its first word and any mark on that.
        markup = render([Speech(untagged(one_line))], Screen())
        channel.msg(markup, senders=self._speaker, number=self._kept(channel, markup), **options)
        if not channel.has_connection(self.caller) or self.caller in channel.mutelist:
            messages.send([self.caller], f"Sent to {channel.key}, which you are not listening to.")

    @property
    def _speaker(self) -> Any:
        """The character, since the account's name would link it to the others."""
        return (self.session and self.session.puppet) or self.caller

    def channel_list_who(self, channel: DefaultChannel) -> list[str]:
        if is_staff(self._speaker):
            return list(super().channel_list_who(channel))
        listening = set(channel.subscriptions.online()) - set(channel.mutelist)
        playing = (session.puppet for session in evennia.SESSION_HANDLER.values())
        return sorted({body.key for body in playing if body and body.account in listening})

    def _kept(self, channel: DefaultChannel, markup: str) -> int:
        """Keep the line for each listener's replay, and give the number that it is kept under."""
        listening = set(channel.subscriptions.all()) - set(channel.mutelist)
        playing = (session.puppet for session in evennia.SESSION_HANDLER.values())
        bodies = [*playing, *(sheet.puppet for sheet in lingering.everyone())]
        hearers = {body for body in bodies if body and roles.account_behind(body) in listening}
        said = self.account.at_pre_channel_msg(markup, channel, [self._speaker], no_prefix=True)
        line = Speech(strip_ansi(said), strip_ansi(channel.channel_prefix()).strip())
        return messages.keep_only(hearers, line, MessageKind.OOC)

    def get_channel_history(
        self, channel: DefaultChannel, start_index: int = 0, most: int = _HISTORY_LINES
    ) -> None:
        """Evennia's own takes seconds over long lines. It starts a new file at a megabyte."""
        log = Path(settings.LOG_DIR, channel.get_log_filename())  # type: ignore[misc]
        logged = log.read_text(errors="replace").split("\n") if log.is_file() else []
        latest_first = [line for line in reversed(logged) if line][start_index:][:most]
        said = (_as_heard(strip_ansi(line.split("[-] ", 1)[-1])) for line in reversed(latest_first))
        heading = f"Lately on {channel.key}" if latest_first else f"Nothing more on {channel.key}"
        paging.show(self.caller, chain([Heading(heading)], (Speech(one, "[Log]") for one in said)))

    def _check_new_channel(self) -> None:
        # Its name opens each of its lines, as Roll and Combat open the game's own.
        if not self.holds(Role.ADMIN):
            raise Refusal("You don't have access to channel/create. Ask an admin.")
        names, _, typeclass = self.lhs.partition(":")
        if typeclass:
            self.must_be(Role.DEVELOPER, "choose a channel's typeclass")
        self.at_most(1 + _MOST_ALIASES, names.split(";"), "names")
        refuse_if_any(unfit_name(names.split(";")[0]))
