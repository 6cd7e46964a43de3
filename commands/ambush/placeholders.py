"""Placing and clearing snipers' placeholders."""

import re

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Table
from maple_shade.world.ambush import ambushes, placeholders
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.rooms import room_named
from maple_shade.world.models import Placeholder, Sheet
from maple_shade.world.models.sheets import existing

_NAME = re.compile(r"(?:0 +)?sniper[_ -]?#?([0-9]{1,12})", re.IGNORECASE)


class CmdPlaceholder(GameCommand):
    """
    Hide behind a placeholder NPC, as a sniper must.

    Usage:
      /cnpc [0] Sniper_<id>
      /cnpc
      /cnpc/remove

    For builders and storytellers:
      /cnpc [0] Sniper_<id>[=<room>]
      /cnpc/remove Sniper_<id>, or all

    Example:
      /cnpc

    Your ID is on your +sheet, and /cnpc alone gives the line to type. Others
    then see the placeholder instead of you, and all that you do here is under
    its name. It goes when you leave the room, or 10 real minutes after you
    log out, but never during a fight. Staff can place one for anyone, by ID or
    by name, and /cnpc lists them all.
    """

    key = "/cnpc"
    aliases = ("+cnpc",)
    help_category = "Fights"
    open_to_runners = True
    verbs = {"remove": Role.PLAYER}

    @property
    def own_line(self) -> str:
        return f"/cnpc 0 Sniper_{self.actor.sheet.pk}"

    def _owner(self, typed: str) -> Sheet:
        found = _NAME.fullmatch(typed)
        if found and int(found[1]) == self.actor.sheet.pk:
            return self.actor.sheet
        if not self.actor.is_staff:
            raise Refusal(f"A placeholder takes your own ID. Yours is made with: {self.own_line}")
        if not found:
            return self.actor.find(typed.removeprefix("0 "))
        if sheet := Sheet.objects.filter(pk=int(found[1]), retired=False).first():
            return sheet
        raise Refusal(f"No character has the ID {found[1]}. You can give a name instead.")

    def do(self) -> None:
        if not self.text:
            self._list()
            return
        typed, where = split(self.text, "=")
        sheet = self._owner(typed)
        if where and not self.actor.is_staff:
            raise Refusal(
                "Your placeholder goes where you stand. Only staff can put one elsewhere."
            )
        placeholder = placeholders.place(sheet, room_named(self.actor, where or "here"))
        state = (
            "is hidden behind it" if sheet.mask else "is not there yet, and will hide on arriving"
        )
        self.report(
            sheet,
            f"[Sniper] {placeholder.name} is in {existing(placeholder.room).key}. "
            f"{sheet.name} {state}. Next: +ambush <name>[=<yards> yards]",
        )

    def _visible(self) -> list[Placeholder]:
        found = Placeholder.objects.order_by("id")
        return list(found if self.actor.is_staff else found.filter(sheet=self.actor.sheet))

    def _list(self) -> None:
        rows = [(one.name, one.sheet.name, existing(one.room).key) for one in self._visible()]
        none = f"There is no placeholder to show. To make your own: {self.own_line}"
        self.reply(Table(("Placeholder", "For", "In"), rows) if rows else none)

    def do_remove(self) -> None:
        found = self._visible()
        if self.text.lower() != "all":
            owner = self._owner(self.text) if self.text else self.actor.sheet
            found = [one for one in found if one.sheet == owner]
        if not found:
            raise Refusal("There is no such placeholder. /cnpc lists those that you can remove.")
        for placeholder in found:
            sheet = placeholder.sheet
            if sheet.fighting and sheet.mask:
                raise Refusal(f"{placeholder.name} cannot be removed during a fight.")
            if ambush := ambushes.under_way(sheet):
                ambushes.cancel(ambush)
            placeholders.remove(placeholder)
            self.report(sheet, f"[Sniper] {placeholder.name} is gone.")
