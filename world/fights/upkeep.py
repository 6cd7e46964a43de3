"""What the rest of the game asks of a fight."""

from collections.abc import Sequence
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world.fights import records, steps
from maple_shade.world.models import Sheet


def spend_actions_on(people: Sequence[Sheet], what: str, immediate: bool) -> None:
    """Use up the action of each who is in a fight. What takes more than a turn is refused."""
    fighting = [sheet for sheet in people if sheet.fighting]
    refuse_if_any(
        f"{sheet.name} is in a fight, and has no time for {what} that takes more than a turn."
        for sheet in fighting
        if not immediate
    )
    for sheet in fighting:
        if fight := records.fight_of(sheet):
            steps.take_step(fight, partial(combat.use_action, fighters=[sheet.pk], doing=what))
