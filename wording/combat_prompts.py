"""Who is up next in a fight, and what they can type."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules.combat import rounds
from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.events import Note, Noted
from maple_shade.rules.combat.state import ATTACKS, Kind
from maple_shade.rules.phrases import listed

TAG = "[Combat]"
_MOST_NAMED = 6
_CHANGES_WHO_IS_NEXT = (Note.JOINED, Note.LEFT, Note.ACTION_USED)


def up_next(outcome: Outcome, context: Context) -> list[str]:
    """Nothing after a step that only set the scene, such as a change of range."""
    only_scenery = all(
        isinstance(event, Noted) and event.note not in _CHANGES_WHO_IS_NEXT
        for event in outcome.events
    )
    if only_scenery and not outcome.fight.under_way:
        return []
    after = replace(context, characters={**context.characters, **outcome.characters})
    return [f"{TAG} {line}" for line in prompts(Bout(outcome.fight, after))]


def prompts(bout: Bout) -> Iterator[str]:
    if not bout.round or not bout.fighters:
        return
    standing = [fighter for fighter in bout.fighters if not bout.is_down(fighter)]
    if len(standing) < 2 and not bout.under_way:
        alone = f"Only {bout.name(standing[0])}" if standing else "Nobody"
        yield f"{alone} is standing. Others can +combat/join, or +combat/end ends the fight."
    elif waiting := rounds.players_awaited(bout):
        yield f"Waiting for {_some(bout, waiting)}. {_how_to_declare(bout, waiting[0])}"
    elif not bout.under_way:
        yield "Ready: +combat/resolve plays the round, +combat/next one slot."
    elif slot := next(rounds.slots(bout), None):
        whose = f"{bout.name(slot.fighter)}{', with extra actions' * slot.extra}"
        yield f"Next is {whose}: +combat/next or +combat/resolve. {_reactions(bout, slot.fighter)}"
    else:
        yield "No slot is left: +combat/next begins the next round."


def _some(bout: Bout, fighters: list[int]) -> str:
    names = [bout.name(fighter) for fighter in fighters[:_MOST_NAMED]]
    more = len(fighters) - len(names)
    return listed([*names, f"{more} more"] if more else names)


def _how_to_declare(bout: Bout, fighter: int) -> str:
    state = bout.fighters[fighter]
    if state.held_by is not None:
        choices = "break free, clinch or pass"
    elif state.holding is not None:
        choices = "hold, clinch, joint lock or let go"
    elif all(bout.hidden_from(fighter, other) for other in bout.fighters if other != fighter):
        choices = "dodge, move to cover, flee or another action"
    else:
        verb = "shoot" if bout.who(fighter).using("firearm", "taser") else "attack"
        choices = f"{verb} <name>, dodge, flee or another action"
    return f"{bout.name(fighter)} can +declare {choices}."


def _reactions(bout: Bout, fighter: int) -> str:
    name = bout.name(fighter)
    state = bout.fighters[fighter]
    coming = [action for action in bout.actions(fighter) if action.pending]
    struggling = state.owed_escape or any(action.kind is Kind.BREAK_FREE for action in coming)
    if state.held_by is not None and not struggling:
        return f"{name} is held, and can first +abort break free."
    lost = any(action.kind in ATTACKS and not bout.standing(action.target) for action in coming)
    if lost and not bout.unlocated(fighter):
        return f"{name} has lost a target, and can first +retarget <name>."
    return "Before that, anyone can +abort <defense>."
