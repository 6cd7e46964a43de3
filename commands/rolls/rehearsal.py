"""Loading dice, which only a rehearsal allows."""

import re

from maple_shade.commands.base import GameCommand
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.roles import Role
from maple_shade.world.rolls import dice

MOST_FACES = 1000


class CmdDice(GameCommand):
    """
    Choose the faces that someone's next dice will show.

    Usage:
      +dice/load <name>=<faces>
      +dice [<name>]
      +dice/clear [<name>]

    Examples:
      +dice/load Ann=10 9 9 1
      +dice Ann

    For admins, in a rehearsal only. Loading replaces what was loaded before,
    and real dice follow the last face. Such rolls are marked as loaded.
    """

    key = "+dice"
    help_category = "Storytelling"
    role = Role.ADMIN
    verbs = dict.fromkeys(("load", "clear"), Role.ADMIN)

    def do(self) -> None:
        sheet = self.actor.subject(self.text, "")
        load = dice.load_of(sheet)
        self.reply(
            f"{sheet.name}: {len(load.faces)} loaded dice left, {load.fair_thrown} real dice thrown"
        )

    def do_load(self) -> None:
        name, typed = self.both("<name>=<faces>, such as Ann=10 9 1")
        sheet = self.actor.find(name)
        faces = [whole_number(face, "A face", 1, 10) for face in re.findall(r"[^ ,]+", typed)]
        if not 0 < len(faces) <= MOST_FACES:
            raise Refusal(f"Load from 1 to {MOST_FACES} faces.")
        dice.load(sheet, faces)
        self.reply(f"Loaded {counted(len(faces), 'die')} for {sheet.name}.")

    def do_clear(self) -> None:
        sheet = self.actor.find(self.text) if self.text else None
        dice.clear(sheet)
        self.reply(f"No dice are loaded{f' for {sheet.name}' if sheet else ''} now.")
