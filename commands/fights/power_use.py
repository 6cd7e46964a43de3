"""Reading the use of a power, in a fight or apart from one."""

from dataclasses import replace

from maple_shade.rules import combat
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action
from maple_shade.rules.plans import Switches
from maple_shade.syntax.fights import declarations
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor, in_sight


def read_use(
    actor: Actor, typed: str, switches: Switches
) -> tuple[combat.FightState, combat.Context, list[Action]]:
    """Outside a fight, anyone in sight can be named, by the name that the room knows."""
    me = actor.sheet
    others = [] if me.fighting else in_sight(actor.here())
    state, context = fights.stage([me, *others])
    if not me.fighting:
        masked = {
            one.pk: replace(context.characters[one.pk], name=one.mask)
            for one in others
            if one.mask and one != me
        }
        context = replace(context, characters={**context.characters, **masked})
    draft = FightDraft(state, context)
    return state, context, declarations.read_actions(draft, me.pk, typed, switches)
