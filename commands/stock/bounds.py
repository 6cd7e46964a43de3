"""What every one of Evennia's commands gains here: limits, a check, and tables that fit."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from evennia.commands.command import InterruptCommand
from evennia.utils.ansi import strip_ansi

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Table
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.player_text import clean, plain, unclickable
from maple_shade.world.kernel import messages, mutes, roles
from maple_shade.world.kernel.roles import Role

MOST_LISTED = 20
_LONGEST_CELL = 200
_NUMBERED = re.compile(r"#(\w+)")

# As a real Command it would have a key and locks of its own, and hide each stock one's.
if TYPE_CHECKING:
    from evennia.commands.default.muxcommand import MuxCommand as _Hooks
else:
    _Hooks = object


class Bounded(_Hooks):
    """Goes before a stock command, which then runs only on a line that `check` lets by."""

    longest: ClassVar[int] = 200
    """How many characters may follow the command's name."""
    speaks: ClassVar[bool] = False
    """Whether it can put words before others, and so is closed to the muted."""
    args: str

    def check(self) -> None:
        """Raise Refusal unless the parsed line may run."""

    def parse(self) -> None:
        self.args = unclickable(clean(self.args))
        try:
            if len(self.args.strip()) > self.longest:
                raise Refusal(f"{self.key} takes at most {self.longest:,} characters after it.")
            if not all(map(str.isdecimal, filter(str.isdigit, _NUMBERED.findall(self.args)))):
                raise Refusal("After a #, write a number in plain digits.")
            if self.speaks:
                mutes.refuse(self.caller, f"use {self.key}")
            self.read()
            self.check()
        except Refusal as refusal:
            self.refuse(refusal)
            messages.note_refusal(self.caller)
            raise InterruptCommand from None

    def read(self) -> None:
        super().parse()

    def refuse(self, refusal: Refusal) -> None:
        messages.send([self.caller], *refusal.reasons)

    def holds(self, role: Role) -> bool:
        return roles.holds(self.caller, role)

    def must_be(self, role: Role, to: str) -> None:
        if not self.holds(role):
            raise Refusal(f"Only {role.someone} can {to}.")

    def needs(self, *parts: object) -> None:
        if not all(parts):
            raise Refusal(f"Something is missing. See help {self.key}.")

    def at_most(self, most: int, given: Sequence[object], what: str) -> None:
        if len(given) > most:
            raise Refusal(f"{self.key} takes at most {most} {what} at once.")

    def client_width(self) -> int:
        # A client can claim any width, and Evennia draws rules across the whole of it.
        return self._screen.width

    @property
    def _screen(self) -> Screen:
        return messages.screen_of(self.session) if self.session else Screen()

    def styled_table(self, *header: str, **_: Any) -> "_PlainTable":
        return _PlainTable(header, self._screen)


class _PlainTable:
    """In place of Evennia's table, which is slow, obeys markup and has no linear form."""

    def __init__(self, header: Sequence[str], screen: Screen) -> None:
        self._header, self._screen = _cells(header), screen
        self._rows: list[list[str]] = []

    def add_row(self, *cells: object) -> None:
        self._rows.append(_cells(cells))

    def reformat_column(self, index: int, **_: object) -> None:
        """Columns find their own widths."""

    def __str__(self) -> str:
        header = self._header or [""] * len(self._rows[0])
        return render([Table(header, self._rows)], self._screen)


def _cells(values: Sequence[object]) -> list[str]:
    shortened = (str(value)[:_LONGEST_CELL] for value in values)
    return [plain(str(strip_ansi(text))) for text in shortened]
