"""The panel's account of being hidden, lying in wait, and having free turns."""

from collections.abc import Iterator

from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import Data
from maple_shade.world import ambush
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.panel import buttons, declarations
from maple_shade.world.panel.buttons import Button


def part(actor: Actor) -> Data:
    outlook = ambush.outlook_of(actor.sheet)
    # In a fight, its own part has the buttons for them.
    free = outlook.free_turns and not actor.sheet.fighting
    turn = declarations.before_a_threat(actor, outlook.free_turns) if free else declarations.NONE
    return {
        "hidden_as": outlook.mask,
        "target": outlook.target,
        "turns_left": outlook.turns_left,
        "aimed": outlook.aimed,
        "free_turns": outlook.free_turns,
        **turn.pickers,
        "actions": buttons.drawn(actor, [*_buttons(outlook), *turn.buttons]),
    }


def _buttons(outlook: ambush.Outlook) -> Iterator[Button]:
    state = (outlook.target, outlook.turns_left, outlook.aimed)
    if outlook.may_spot:
        yield Button("Spot the shooter", "+spot", state)
    if outlook.turns_left:
        yield Button("Aim", "+ambush/aim", state)
    if outlook.target:
        yield Button("Fire", "+ambush/fire", state)
        question = "Call off the ambush?"
        if outlook.aimed:
            question += f" Your {counted(outlook.aimed, 'turn')} of aiming cannot be had again."
        yield Button("Cancel the ambush", "+ambush/cancel", state, question=question)
