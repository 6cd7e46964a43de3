"""The powers that someone knows, with a button for each that they can use outside a fight."""

from collections.abc import Iterator

from maple_shade.rules import powers
from maple_shade.rules.combat import using
from maple_shade.rules.combat.actions import objections
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.power_rows import Power
from maple_shade.wording.block_data import Data
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor, in_sight
from maple_shade.world.models import Sheet
from maple_shade.world.panel import buttons
from maple_shade.world.panel.buttons import Button


def part(actor: Actor) -> Data:
    me = actor.sheet
    known = powers.known_by(me.character)
    usable = known if actor.room and not me.fighting else []
    reaches = not me.mask and any(power.row.reach != "self" for power in usable)
    near = in_sight(actor.room) if reaches else []
    others = {one.name: one for one in near if one != me and not one.mask}
    chosen = buttons.choice_for(actor.body, buttons.NO_FIGHT).target if others else ""
    target = others.get(chosen)
    return {
        "powers": [{"name": power.name, "cost": cost_words(power)} for power in known],
        "targets": buttons.picker([*others], target.name if target else "", "Choose a target"),
        "actions": buttons.drawn(actor, _buttons(me, target, usable) if usable else ()),
    }


def _buttons(me: Sheet, target: Sheet | None, usable: list[Power]) -> Iterator[Button]:
    draft = FightDraft(*fights.stage([me, target] if target else [me]))
    for power in usable:
        for whom in subjects_of(power, me.pk, target.pk if target else None):
            if not objections(draft, me.pk, using.action_for(draft, me.pk, power, whom)):
                words = power.name if whom == me.pk else f"{power.name} on {draft.name(whom)}"
                yield Button(f"Use {words}", f"+use {words}", (), question=question_for(power))


def subjects_of(power: Power, me: int, target: int | None) -> list[int]:
    """Nobody is offered a hostile power to use on themselves."""
    if power.row.reach == "self":
        return [me]
    return [*([] if power.is_hostile else [me]), *filter(None, [target])]


def cost_words(power: Power) -> str:
    return ", ".join(f"{points} {pool}" for pool, points in power.row.cost.items() if points)


def question_for(power: Power) -> str:
    if not power.row.cost.get("Willpower"):
        return ""
    return f"Use {power.name}? It costs {cost_words(power)}, whatever comes of it."
