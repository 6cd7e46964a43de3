"""Reading what powers do."""

from maple_shade.commands.kernel import time
from maple_shade.rules import power_index, powers
from maple_shade.rules.names import choose, fold, matching, spelt
from maple_shade.syntax.effects import power_named
from maple_shade.wording.blocks import Block, Heading
from maple_shade.wording.effects import power_lists
from maple_shade.wording.effects.powers import power_page
from maple_shade.wording.kernel.time import power_words
from maple_shade.world import recording


class CmdPowers(time.CmdPower):
    """
    See the powers that you know, and what each does.

    Usage:
      +powers [<power>]
      +powers <Discipline, Sphere, Auspice or the like>
      +powers/all

    Example:
      +powers
      +powers dominate

    You know a power by having the ratings that it needs. Some must also be
    learned, with +xp/spend <power>. /all lists this game's groups of powers,
    such as Gifts, and +powers <group> names those in one. +use uses a power.
    +power claims one that no table covers, and /end ends that.
    """

    key = "+powers"
    aliases = ()
    help_category = "Powers"
    flags = {"all": "all"}

    def do(self) -> None:
        if "=" in self.text:
            super().do()
        elif self.text:
            self.reply(*(self._several() or self._one()))
        elif self.chosen:
            self.reply(*power_lists.all_powers(self.book))
        else:
            self.reply(*self._own())

    def _one(self) -> list[Block]:
        who = self.actor.sheet.character
        power = power_named(self.book, self.text, who)
        return [*power_page(self.book, power), *powers.not_known(who, power.row, who.name)]

    def _several(self) -> list[Block]:
        """If what is typed is no power's name, but one that powers come under."""
        groups, sources = power_index.by_group(self.book), power_index.by_source(self.book)
        who = self.actor.sheet.character
        for name in filter(who.rating, self.book.trait_index.powers_ending(self.text)):
            if name in sources and not spelt(self.text, self.book.powers):
                return power_lists.source_page(self.book, name, sources[name])
        begun, found = (matching(self.text, one) for one in (self.book.powers, groups | sources))
        if not found or fold(self.text) in map(fold, begun):
            return []
        if begun and fold(self.text) != fold(found[0]):
            return []
        name = choose(self.text, found, "power")
        if name in groups:
            return power_lists.group_page(name, groups[name])
        return power_lists.source_page(self.book, name, sources[name])

    def _own(self) -> list[Block]:
        who = self.actor.sheet.character
        running = [power_words(power, recording.now()) for power in who.powers]
        known, steady = powers.known_by(who), power_lists.by_themselves(who)
        if known or steady:
            table = [power_lists.power_list(known)] if known else []
            return [Heading(f"{who.name}'s powers"), *table, *steady, *running]
        return [*(running or ["You have no power running."]), "You know no power from the tables."]
