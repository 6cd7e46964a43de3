"""The desk's people and its tools, which are sent apart because the tools seldom change."""

from collections.abc import Iterator

from msgspec import to_builtins

from maple_shade.rules.combat import key_pools, rounds
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.phrases import listed
from maple_shade.wording.block_data import Data
from maple_shade.wording.desk.glances import Glance, gang_of
from maple_shade.wording.fights import tracker
from maple_shade.world.desk import Desk, desk_of
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.panel import buttons, desk_tools
from maple_shade.world.panel.buttons import Button

_CLOSED: Data = {"open": False}


def parts(actor: Actor) -> dict[str, Data]:
    if (desk := desk_of(actor)) is None:
        return {"desk": _CLOSED, "tools": _CLOSED}
    moving_on = _moving_on(actor, desk, desk.draft) if desk.draft else ()
    return {
        "desk": {
            "open": True,
            "fight": tracker.title(desk.draft) if desk.draft else "",
            "dice": [*key_pools.NAMES],
            "people": [*map(_person, desk.people)],
            "effects": to_builtins(desk.on_the_place),
            "actions": buttons.drawn(actor, moving_on),
        },
        "tools": {"open": True, "tools": to_builtins(desk_tools.tools_for(desk))},
    }


def _person(one: Glance) -> Data:
    fighting = one.fighting and {
        "initiative": one.fighting.initiative,
        "declared": one.fighting.declared,
        "effects": one.fighting.effects,
    }
    return {
        "name": one.name,
        "gang": gang_of(one.name),
        "among": [*desk_tools.lists_holding(one)],
        "health": one.health,
        "notes": one.notes,
        "fighting": fighting,
        "sheet": to_builtins(one.sheet),
    }


def _moving_on(actor: Actor, desk: Desk, draft: FightDraft) -> Iterator[Button]:
    if not (desk.fight and draft.round):
        return
    # A runner who is not fighting has a say only through an NPC who is.
    speaker = ""
    if not (desk.storyteller or actor.sheet.pk in draft.fighters):
        fighters = [one.name for one in desk.people if one.yours and one.fighting]
        if not fighters:
            return
        speaker = f"+as {fighters[0]}="
    awaited = listed(map(draft.name, rounds.players_awaited(draft)))
    place = (desk.fight.pk, draft.round, draft.under_way and next(rounds.slots(draft), None))
    if desk.storyteller or not awaited:
        question = awaited and f"Go on without waiting for {awaited}?"
        yield Button("Play round", f"{speaker}+combat/resolve", place, question=question)
        yield Button("Play slot", f"{speaker}+combat/next", place, question=question)
    if desk.storyteller:
        yield Button("End fight", "+combat/end", (desk.fight.pk,), question="End the fight?")
    else:
        yield Button("Offer to end it", f"{speaker}+combat/end", place)
