"""Who is up next in a fight, and what they can type."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import gear, natural_weapons
from maple_shade.rules.combat import rounds, teamwork
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Note, Noted
from maple_shade.rules.combat.state import FightState, Kind
from maple_shade.rules.phrases import listed
from maple_shade.wording.blocks import Prompt

TAG = "[Combat]"
_MOST_NAMED = 6
_CHANGES_WHO_IS_NEXT = (Note.JOINED, Note.LEFT, Note.ACTION_USED)


def up_next(result: StepResult, context: Context) -> list[Prompt]:
    """What to type after a step, unless it only set the scene, as a change of range does."""
    only_scenery = all(
        isinstance(event, Noted) and event.note not in _CHANGES_WHO_IS_NEXT
        for event in result.events
    )
    if (only_scenery and not result.fight.under_way) or teamwork.cue_in(result.events):
        return []
    return _after(result, context)


def if_changed(before: FightState, result: StepResult, context: Context) -> list[Prompt]:
    """What to type after something that was nobody's action, if that is now different."""
    after = _after(result, context)
    return [] if after == _shown(FightDraft(before, context)) else after


def _after(result: StepResult, context: Context) -> list[Prompt]:
    after = replace(context, characters={**context.characters, **result.characters})
    return _shown(FightDraft(result.fight, after))


def _shown(draft: FightDraft) -> list[Prompt]:
    return [Prompt(f"{TAG} {line}") for line in prompts(draft)]


def prompts(draft: FightDraft) -> Iterator[str]:
    if not draft.round or not draft.fighters:
        return
    standing = [fighter for fighter in draft.fighters if not draft.is_down(fighter)]
    if len(standing) < 2 and not draft.under_way:
        alone = f"Only {draft.name(standing[0])}" if standing else "Nobody"
        yield f"{alone} is standing. Others can +combat/join, or +combat/end ends the fight."
    elif waiting := rounds.players_awaited(draft):
        yield f"Waiting for {_some(draft, waiting)}. {_how_to_declare(draft, waiting[0])}"
    elif not draft.under_way:
        yield "Ready: +combat/resolve plays the round, +combat/next one slot."
    elif slot := next(rounds.slots(draft), None):
        whose = f"{draft.name(slot.fighter)}{', with extra actions' if slot.extra else ''}"
        yield f"Next is {whose}: +combat/next or +combat/resolve. {_reactions(draft, slot.fighter)}"
    else:
        yield "No slot is left: +combat/next begins the next round."


def _some(draft: FightDraft, fighters: list[int]) -> str:
    names = [draft.name(fighter) for fighter in fighters[:_MOST_NAMED]]
    more = len(fighters) - len(names)
    return listed([*names, f"{more} more"] if more else names)


def _how_to_declare(draft: FightDraft, fighter: int) -> str:
    state = draft.fighters[fighter]
    # Everyone reads this, so it names only the weapons that anyone can see.
    natural = [] if draft.unlocated(fighter) else [*natural_weapons.of_form(draft.who(fighter))]
    if state.held_by is not None:
        choices = "break free, clinch or pass"
    elif state.holding is not None:
        choices = listed([*natural, "hold", "clinch", "joint lock", "let go"], "or")
    elif all(draft.hidden_from(fighter, other) for other in draft.fighters if other != fighter):
        choices = "dodge, move to cover, flee or another action"
    else:
        verb = "shoot" if draft.who(fighter).using("firearm", "taser") else "attack"
        verbs = natural if natural and not draft.who(fighter).using(*gear.WEAPONS) else [verb]
        choices = f"{' or '.join(verbs)} <name>, dodge, flee or another action"
    return f"{draft.name(fighter)} can +declare {choices}."


def _reactions(draft: FightDraft, fighter: int) -> str:
    name = draft.name(fighter)
    state = draft.fighters[fighter]
    coming = [action for action in draft.actions(fighter) if action.pending]
    struggling = state.owed_escape or any(action.kind is Kind.BREAK_FREE for action in coming)
    if state.held_by is not None and not struggling:
        return f"{name} is held, and can first +abort break free."
    attacks = (action for action in coming if action.is_hostile and not action.tactic)
    lost = any(not draft.standing(action.target) for action in attacks)
    if lost and not draft.unlocated(fighter):
        return f"{name} has lost a target, and can first +retarget <name>."
    return "Before that, anyone can +abort <defense>."
