"""The panel's account of being hidden, lying in wait, and having free turns."""

from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import Data
from maple_shade.world import ambush
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.panel import buttons, declarations
from maple_shade.world.panel.buttons import Button


def part(actor: Actor) -> Data:
    outlook = ambush.outlook_of(actor.sheet)
    state = (outlook.target, outlook.turns_left, outlook.aimed)
    aim = f"Your {counted(outlook.aimed, 'turn')} of aiming cannot be had again."
    questions = {
        "+ambush/cancel": f"Call off the ambush? {aim if outlook.aimed else ''}".strip(),
    }
    offered = [
        Button(label, command, state, question=questions.get(command, ""))
        for label, command in outlook.choices
    ]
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
        "actions": buttons.drawn(actor, [*offered, *turn.buttons]),
    }
