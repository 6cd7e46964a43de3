"""Evennia's `sethelp`, which writes help topics of a game's own."""

from collections.abc import Sequence
from typing import Any

from evennia.commands.default import help as stock
from evennia.help.models import HelpEntry

from maple_shade.commands.kernel.help import PlainSearch
from maple_shade.commands.stock.builders import Building
from maple_shade.commands.stock.changing import EDITOR, must_be_harmless_locks
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.kernel.roles import Role

LONGEST_TOPIC = 2 * LONGEST_LINE


class CmdSetHelp(Building, PlainSearch, stock.CmdSetHelp):
    __doc__ = stock.CmdSetHelp.__doc__
    longest = LONGEST_LINE

    def do_search(self, query: str, entries: Sequence[Any]) -> tuple[Any, list[str]]:
        """Among written topics alone, for Evennia's warning about others takes any next line."""
        return super().do_search(query, [one for one in entries if isinstance(one, HelpEntry)])

    def check(self) -> None:
        self.needs(self.lhs)
        if "edit" in self.switches:
            self.must_be(Role.ADMIN, EDITOR)
        names, *more = self.lhslist
        name, *aliases = names.split(";")
        self.check_names(name, [*aliases, *more[:1]])
        if locks := self.rhs if "locks" in self.switches else ",".join(more[1:]):
            must_be_harmless_locks(self.caller, locks)
        adding = self.rhs if {"append", "extend"} & set(self.switches) else ""
        for topic in HelpEntry.objects.filter(db_key__iexact=name) if adding else ():
            if len(topic.entrytext) + len(adding) > LONGEST_TOPIC:
                raise Refusal(f"A topic holds at most {LONGEST_TOPIC:,} characters.")
