"""A storyteller's call for a degeneration roll."""

from maple_shade.rules.blood import degeneration
from maple_shade.rules.planning import RollRequest
from maple_shade.wording.blood import lines
from maple_shade.world import rolls
from maple_shade.world.blood.telling import confide, in_the_know
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Sheet


def call(caller: Actor, sheet: Sheet, request: RollRequest) -> None:
    made = rolls.roll_before(in_the_know(sheet), sheet, request, caller.player.key)
    before = sheet.character
    sheets.update(sheet, degeneration.degenerated(before, made.verdict))
    confide(sheet, lines.after_degeneration(before, sheet.character, held=made.successes > 0))
