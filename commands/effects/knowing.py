"""Reading what powers do."""

from maple_shade.commands.kernel import time
from maple_shade.rules import powers
from maple_shade.syntax.effects import power_named
from maple_shade.wording.blocks import Block, Heading
from maple_shade.wording.effects.powers import power_list, power_page
from maple_shade.wording.kernel.time import power_words
from maple_shade.world import recording


class CmdPowers(time.CmdPower):
    """
    See the powers that you know, and what each does.

    Usage:
      +powers [<power>]
      +powers/all

    Example:
      +powers

    You know a power by having the ratings that it needs. Some must also be
    learned, with +xp/spend <power>. /all lists every power in this game. +use
    uses one. +power claims one that no table covers, and /end ends that.
    """

    key = "+powers"
    aliases = ()
    help_category = "Powers"
    flags = {"all": "all"}

    def do(self) -> None:
        who = self.actor.sheet.character
        if "=" in self.text:
            super().do()
        elif self.text:
            power = power_named(self.book, self.text, powers.known_by(who))
            self.reply(*power_page(power), *powers.not_known(who, power.row, who.name))
        elif self.chosen:
            every = list(self.book.read_powers.values())
            self.reply(power_list(every) if every else "This game's tables have no powers.")
        else:
            self.reply(*self._own())

    def _own(self) -> list[Block]:
        who = self.actor.sheet.character
        running = [power_words(power, recording.now()) for power in who.powers]
        if known := powers.known_by(who):
            return [Heading(f"{who.name}'s powers"), power_list(known), *running]
        return [*(running or ["You have no power running."]), "You know no power from the tables."]
