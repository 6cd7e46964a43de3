"""The stock commands that every player has, where a limit on length is not enough."""

import re

from evennia.commands.default import account, general

# It loads every time zone, which would stall the first player to type style.
from evennia.utils import validatorfuncs  # noqa: F401

from maple_shade.commands.money import cash
from maple_shade.commands.stock.bounds import WIDEST_SCREEN, Bounded
from maple_shade.commands.stock.encoding_option import ENCODING_HELP, EncodingOption
from maple_shade.rules.names import matching, whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import plain
from maple_shade.world import ambush, fights
from maple_shade.world.kernel import schedule, sheets

_LOOKS_LIKE_MONEY = re.compile(
    r"\$|\b(?:money|cash|dollars?|bucks)\b|(?:^|=|\bto\b) *-?[0-9][0-9.,]* *(?:$|=|to\b)",
    re.IGNORECASE,
)


class CmdOption(EncodingOption, account.CmdOption):
    __doc__ = f"{account.CmdOption.__doc__.rstrip()}\n{ENCODING_HELP}"
    longest = 80

    def check(self) -> None:
        name = self.lhs.upper()
        if self.rhs and name in ("SCREENWIDTH", "SCREENHEIGHT"):
            whole_number(self.rhs, f"The {name.lower()}", 10, WIDEST_SCREEN)


class CmdStyle(Bounded, account.CmdStyle):
    __doc__ = account.CmdStyle.__doc__
    longest = 80

    def check(self) -> None:
        if self.args:
            self.needs(self.lhs, self.rhs)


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
