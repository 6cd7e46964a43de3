"""Fights that are only imagined, for trying an action out."""

from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules import combat
from maple_shade.rules.combat.state import MOST_FIGHTERS
from maple_shade.rules.dice import FairDice
from maple_shade.world.fights import records
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import Fight, Sheet


def trial_fight(
    asker: Sheet, fighters: Sequence[combat.Fighter] = (), fight: Fight | None = None
) -> tuple[combat.FightState, combat.Context]:
    """A fight about to begin among these fighters, or else among all whom the asker can see.

    It throws no loaded dice, and does not know who is behind another's mask.
    """
    if not fighters:
        present = [*in_sight(asker.room)[: MOST_FIGHTERS - 1], asker]
        fighters = [combat.Fighter(sheet.pk) for sheet in present]
    real = records.context_of(fight or Fight(), sheets.by_ids(one.id for one in fighters))
    idle = {
        key: replace(who, fighting=False, name=who.name if key == asker.pk else real.name(key))
        for key, who in real.characters.items()
    }
    context = replace(real, characters=idle, dice_for=lambda _: FairDice())
    gathered = combat.gather(context, fighters)
    return gathered.fight, replace(context, characters={**idle, **gathered.characters})
