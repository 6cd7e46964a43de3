"""The stock commands that every player has, where a limit on length is not enough."""

import re
from inspect import cleandoc
from textwrap import shorten
from typing import Any

from evennia.commands.default import account, general, system

# It loads every time zone, which would stall the first player to type style.
from evennia.utils import validatorfuncs  # noqa: F401
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import group_objects_by_key_and_desc

from maple_shade.commands import paging
from maple_shade.commands.money import cash, gear
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.commands.stock.encoding_option import ENCODING_HELP, EncodingOption
from maple_shade.rules.names import matching, whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields, Heading
from maple_shade.wording.layout import WIDEST_SCREEN
from maple_shade.wording.player_text import plain
from maple_shade.world import ambush, fights
from maple_shade.world.kernel import client_flags, schedule, sheets

_LONGEST_GLIMPSE = 50
_LOOKS_LIKE_MONEY = re.compile(
    r"\$|\b(?:money|cash|dollars?|bucks)\b|(?:^|=|\bto\b) *-?[0-9][0-9.,]* *(?:$|=|to\b)",
    re.IGNORECASE,
)


class CmdOption(EncodingOption, account.CmdOption):
    __doc__ = f"{account.CmdOption.__doc__.rstrip()}\n{ENCODING_HELP}"
    longest = 80

    def check(self) -> None:
        self._size()

    def func(self) -> None:
        if size := self._size():
            self._choose(size)
        else:
            super().func()

    def _size(self) -> int | None:
        if self.rhs and self.lhs.upper() in ("SCREENWIDTH", "SCREENHEIGHT"):
            return whole_number(self.rhs, f"The {self.lhs.lower()}", 10, WIDEST_SCREEN)
        return None

    def _choose(self, size: int) -> None:
        """Evennia's own does not save that the window is no longer followed."""
        flags: dict[str, object] = {self.lhs.upper(): {0: size}, "AUTORESIZE": False}
        client_flags.change(self.session, flags)
        saved = dict(self.account.attributes.get(client_flags.SAVED, {}))
        if "clear" in self.switches:
            kept = {name: saved[name] for name in saved if name not in flags}
            self.account.attributes.add(client_flags.SAVED, kept)
        elif "save" in self.switches:
            self.account.attributes.add(client_flags.SAVED, saved | flags)
        lasting, switch = ("from now on", "/save") if self.switches == ["save"] else ("for now", "")
        self.msg(
            f"Your {self.lhs.lower()} is {size} {lasting}. "
            f"To follow your window again: option{switch} autoresize=on"
        )


class CmdStyle(Bounded, account.CmdStyle):
    __doc__ = account.CmdStyle.__doc__
    longest = 80

    def check(self) -> None:
        if self.args:
            self.needs(self.lhs, self.rhs)


class CmdAbout(Bounded, system.CmdAbout):
    __doc__ = system.CmdAbout.__doc__

    def msg(self, text: str, **options: Any) -> None:
        """Without the indent of Evennia's source, which a narrow window has no room for."""
        super().msg(cleandoc(text), **options)


class CmdColorTest(Bounded, account.CmdColorTest):
    """
    See which colors your client can show.

    Usage:
      color ansi
      color xterm256
      color truecolor

    The codes in these charts are Evennia's own, and do nothing in a pose. For
    those that do, see help ansi.
    """


class CmdPlainInventory(Bounded, gear.CmdInventory):
    __doc__ = gear.CmdInventory.__doc__

    def list_objects(self) -> None:
        """Evennia's own list shows a description's markup, and may cut a code in half."""
        alike = group_objects_by_key_and_desc(self.caller.contents, caller=self.caller)
        rows = [(name, _glimpse(str(description or ""))) for name, description, _ in alike]
        paging.show(self.caller, [Heading("You are carrying:"), Fields(rows)])


def _glimpse(description: str) -> str:
    words = plain(strip_ansi(description))
    return shorten(words, _LONGEST_GLIMPSE, placeholder="...") or "nothing special"


class CmdLook(Bounded, general.CmdLook):
    __doc__ = general.CmdLook.__doc__

    def func(self) -> None:
        if self.args and self._names_a_room_in_sight():
            self.caller.execute_cmd(f"+ambush/look {self.args}", session=self.session)
        else:
            super().func()

    def _names_a_room_in_sight(self) -> bool:
        """For a hidden sniper. What is at hand comes first."""
        if not (self.caller.location and sheets.mask_of(self.caller)):
            return False
        rooms = [room.key for room in ambush.sightlines_from(self.caller.location)]
        named = matching(plain(self.args), rooms)
        return bool(named) and not self.caller.search(self.args, quiet=True)


class _TakingHands(Bounded):
    def check(self) -> None:
        with schedule.acting(self.caller, plain(self.raw_string)) as actor:
            fights.refuse_unless_able(actor.sheet, fights.Demand.HANDS)


class CmdGet(_TakingHands, general.CmdGet):
    __doc__ = general.CmdGet.__doc__


class _ObjectsOnly(_TakingHands):
    """For Evennia's commands that move objects, which neither cash nor gear ever is."""

    def check(self) -> None:
        super().check()
        # Evennia takes a leading number off self.args.
        what = re.split(r"=| to ", typed := plain(self.raw))[0]
        if matching(what, [thing.key for thing in self.caller.contents]):
            return
        if _LOOKS_LIKE_MONEY.search(typed):
            raise Refusal(cash.BAN)
        if matching(what, [item.label for item in sheets.sheet_of(self.caller).character.gear]):
            raise Refusal(
                "Gear stays with its owner, unless a storyteller moves it with +gear/move."
            )


class CmdGive(_ObjectsOnly, general.CmdGive):
    __doc__ = general.CmdGive.__doc__


class CmdDrop(_ObjectsOnly, general.CmdDrop):
    __doc__ = general.CmdDrop.__doc__
