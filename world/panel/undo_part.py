"""What a storyteller's +undo would undo, with a button that is bound to that entry."""

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.block_data import Data
from maple_shade.world import desk
from maple_shade.world.kernel import journal
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Entry
from maple_shade.world.panel import buttons
from maple_shade.world.panel.buttons import Button

_LONGEST_LINE = 160


def part(actor: Actor) -> Data:
    try:
        entry = desk.next_to_undo(actor.here())
    except Refusal:
        return {"open": True, "entry": None, "what": "", "actions": []}
    what = "; ".join(map(_told, journal.step_of(entry)))
    question = f"Undo entry {entry.pk}? {what}"
    offered = [] if entry.final else [Button("Undo", f"+undo {entry.pk}", (), question=question)]
    return {"open": True, "entry": entry.pk, "what": what, "actions": buttons.drawn(actor, offered)}


def _told(entry: Entry) -> str:
    """Cut in the middle, since what was done comes after a long list of names."""
    line, half = entry.line, _LONGEST_LINE // 2
    return f"{entry.by}: {line if len(line) <= _LONGEST_LINE else f'{line[:half]}…{line[-half:]}'}"
