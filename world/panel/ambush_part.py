"""The panel's account of being hidden, lying in wait, and having free turns."""

from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import Data
from maple_shade.world import ambush
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.panel import buttons, declarations
from maple_shade.world.panel.buttons import Button


def part(actor: Actor) -> Data:
    standing = ambush.standing_of(actor.sheet)
    state = (standing.target, standing.turns_left, standing.aimed)
    aim = f"Your {counted(standing.aimed, 'turn')} of aiming cannot be had again."
    questions = {
        "+ambush/cancel": f"Call off the ambush? {aim if standing.aimed else ''}".strip(),
    }
    offered = [
        Button(label, command, state, question=questions.get(command, ""))
        for label, command in standing.choices
    ]
    # In a fight, its own part has the buttons for them.
    free = standing.free_turns and not actor.sheet.fighting
    turn = declarations.before_a_threat(actor, standing.free_turns) if free else declarations.NONE
    return {
        "hidden_as": standing.mask,
        "target": standing.target,
        "turns_left": standing.turns_left,
        "aimed": standing.aimed,
        "free_turns": standing.free_turns,
        **turn.pickers,
        "actions": buttons.drawn(actor, [*offered, *turn.buttons]),
    }
