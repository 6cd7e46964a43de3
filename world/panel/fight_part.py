"""The panel's account of a fight: the tracker, and what its viewer can do next."""

from dataclasses import replace

from maple_shade.rules.combat import rounds, sides
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import CLOSE
from maple_shade.rules.dice import FairDice
from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import Data
from maple_shade.wording.fights import prompts, tracker
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Fight
from maple_shade.world.panel import buttons, declarations, fight_buttons
from maple_shade.world.panel.buttons import Button


def part(actor: Actor, fight: Fight) -> Data:
    state, storyteller = fights.state_of(fight), actor.is_storyteller
    # Trying an action out must not use up anyone's loaded dice.
    context = replace(fights.context_of(fight), dice_for=lambda _: FairDice())
    draft, me = FightDraft(state, context), actor.sheet.pk
    # Nobody else's declaration is in it, so that none voids a button.
    occasion = (fight.pk, draft.round, *fight.free_turns.values())
    turn = declarations.NONE
    if str(me) in fight.free_turns or (draft.round and me in rounds.players_awaited(draft)):
        turn = declarations.in_a_fight(actor, draft, occasion)
    elif draft.round and me in draft.fighters:
        turn = declarations.having_declared(actor, draft, occasion)
    others = fight_buttons.besides_declaring(actor, fight, draft, occasion)
    notes, ranges = list(prompts.prompts(draft)), _ranges(draft, me, storyteller)
    side_names = sides.side_names(draft)
    return {
        "open": True,
        "title": tracker.title(draft),
        "round": state.round,
        "fighters": [
            {
                "fighter": row.name,
                "initiative": row.initiative,
                "health": row.health,
                "declared": row.declared,
                "effects": row.effects,
                "you": key == me,
                "side": side_names[key],
                "range": ranges.get(key, ""),
                "free_turns": fight.free_turns.get(str(key), 0),
            }
            for key, row in tracker.fighter_rows(draft, me, storyteller).items()
        ],
        "notes": [*notes, fights.free_turn_notice(fight)] if fight.free_turns else notes,
        **turn.pickers,
        "actions": buttons.drawn(actor, [*turn.buttons, *others]),
    }


def without_a_fight(actor: Actor) -> Data:
    if not (waiting := fights.offered_in(actor.room) if actor.room else {}):
        return {"open": False}
    if actor.sheet in waiting:
        offered = Button("Stand down", "+combat/leave", ())
    else:
        offered = fight_buttons.joining(actor, tuple(one.pk for one in waiting))
    return {
        "open": False,
        "waiting": [one.shown_name for one in waiting],
        "actions": buttons.drawn(actor, [offered]),
    }


def _ranges(draft: FightDraft, me: int, storyteller: bool) -> dict[int, str]:
    """From a viewer who is fighting. An onlooker is told who stands off from all the rest."""
    unseen = {key for key in draft.fighters if not storyteller and draft.hidden_from(me, key)}
    known = [key for key, one in draft.fighters.items() if unseen.isdisjoint((key, one.beside))]
    if me in draft.fighters:
        return {key: f"{counted(draft.yards(me, key), 'yard')} away" for key in known if key != me}
    found = {}
    for key in known:
        others = [other for other in known if other != key]
        if others and all(draft.yards(key, other) > CLOSE for other in others):
            yards, nearest = min((draft.yards(key, other), other) for other in others)
            found[key] = f"{counted(yards, 'yard')} from {draft.name(nearest)}"
    return found
