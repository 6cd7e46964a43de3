"""What the rest of the game asks of a fight."""

from collections.abc import Sequence
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world.fights import records, steps
from maple_shade.world.models import Sheet


def take_up_actions(people: Sequence[Sheet], what: str, immediate: bool) -> None:
    """For those in a fight, something that takes one turn is their action, and no longer fits."""
    fighting = [sheet for sheet in people if sheet.fighting]
    refuse_if_any(
        f"{sheet.name} is in a fight, and has no time for {what} that takes more than a turn."
        for sheet in fighting
        if not immediate
    )
    for sheet in fighting:
        if fight := records.fight_of(sheet):
            steps.take_step(fight, partial(combat.use_action, fighters=[sheet.pk], doing=what))
