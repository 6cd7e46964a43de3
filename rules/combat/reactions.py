"""What a fighter may do between slots: abort, leave a standing order, change target."""

from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.combat import actions, defense, opponents, rolling
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Note, Switched
from maple_shade.rules.combat.state import DEFENSES, NO_SWITCHES, Action, FightState, Kind
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term, Topic

WHAT_ABORTS = "Abort to dodge, block, parry, desperate or break free."
WHAT_STANDS = "A standing order is dodge, block, parry or desperate; off ends it."


def abort(fight: FightState, context: Context, fighter: int, action: Action) -> StepResult:
    """Give up an action to break free, or to defend, for which /wp pays in place of the roll."""
    draft = FightDraft(fight, context)
    draft.require_able(fighter)
    if action.kind not in (*DEFENSES, Kind.BREAK_FREE):
        raise Refusal(WHAT_ABORTS)
    if not draft.fighters[fighter].turn.declared:
        raise Refusal(f"{draft.name(fighter)} has nothing to abort yet: +declare {action.kind}.")
    if action.kind is Kind.BREAK_FREE:
        _abort_to_escape(draft, fighter, action)
    else:
        _abort_to_defense(draft, fighter, action)
    return draft.result()


def set_reflex(
    fight: FightState, context: Context, fighter: int, action: Action | None
) -> StepResult:
    """A standing order to abort to this defense when attacked; None ends it."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    if action is None:
        draft.change(fighter, reflex=None)
        draft.note(Note.NO_REFLEX, fighter)
        return draft.result()
    if action.kind not in DEFENSES:
        raise Refusal(WHAT_STANDS)
    problems = actions.MANEUVERS[action.kind].objections(draft, fighter, action, ())
    refuse_if_any([*problems, *_unaffordable(draft, fighter, action)])
    draft.change(fighter, reflex=action)
    draft.note(Note.REFLEX, fighter, text=actions.describe(action, draft.name))
    return draft.result()


def retarget(
    fight: FightState,
    context: Context,
    fighter: int,
    target: int,
    switches: Switches = NO_SWITCHES,
    permitted: bool = False,
) -> StepResult:
    """Turn the attacks on one target to another. `permitted` is a storyteller's leave."""
    draft = FightDraft(fight, context)
    draft.require_able(fighter)
    draft.require(target)
    turning = _attacks_to_turn(draft, fighter, target, permitted)
    slower = draft.fighters[fighter].initiative.total < draft.fighters[target].initiative.total
    rise = (Term(int(slower), "for turning to a faster target", Topic.RETARGET),)
    turned = {
        index: replace(action, target=target, difficulty=rise) for index, action in turning.items()
    }
    first, action = next(iter(turned.items()))
    refuse_if_any(
        [
            *actions.objections(draft, fighter, action, _pending_before(draft, fighter, first)),
            *rolling.switch_objections(draft, fighter, switches),
        ]
    )
    rolled = rolling.roll_willpower(draft, fighter, "to change target", Topic.RETARGET, switches)
    if not rolled.successes:
        turned = {index: replace(old, retarget_tried=True) for index, old in turning.items()}
    for index, changed in turned.items():
        draft.put_action(fighter, index, changed)
    draft.events.append(Switched(fighter, action, rolled, rolled.successes > 0))
    if rolled.successes and draft.under_way:
        opponents.recount(draft)
    return draft.result()


def _unaffordable(draft: FightDraft, fighter: int, action: Action) -> list[str]:
    """The point that pays for an abort buys no success, so it is not the turn's one."""
    others = replace(action.switches, willpower=False)
    problems = list(rolling.switch_objections(draft, fighter, others))
    if action.switches.willpower:
        problems += traits.short_of(draft.who(fighter), "Willpower", 1)
    return problems


def _abort_to_defense(draft: FightDraft, fighter: int, action: Action) -> None:
    name = draft.name(fighter)
    problems = actions.objections(draft, fighter, action) + _unaffordable(draft, fighter, action)
    if draft.fighters[fighter].turn.abort_failed and not action.switches.willpower:
        problems.append(f"{name} has failed to abort this round, so now it takes +abort/wp.")
    index = defense.abortable(draft, fighter, action.kind)
    if index is None:
        needs = "a whole turn" if action.kind is Kind.DESPERATE else "another action"
        raise Refusal(*problems, f"That takes {needs} still unspent, and {name} has none.")
    refuse_if_any(problems)
    defense.abort_to(draft, fighter, index, action)


def _abort_to_escape(draft: FightDraft, fighter: int, action: Action) -> None:
    state, name = draft.fighters[fighter], draft.name(fighter)
    if state.held_by is None:
        raise Refusal(f"{name} is not held.")
    refuse_if_any(rolling.switch_objections(draft, fighter, action.switches))
    index = defense.abortable(draft, fighter, Kind.BREAK_FREE)
    if index is not None and (draft.actions(fighter)[index].extra or not state.turn.had_slot):
        defense.take_place_of(draft, fighter, index, action)
        draft.events.append(Switched(fighter, action, None, True))
        return
    coming = (other.kind for other in state.turn.actions if other.pending)
    if state.owed_escape or Kind.BREAK_FREE in coming:
        raise Refusal(f"{name} will already try to break free, at their next place in the order.")
    rolled = None
    if index is not None:
        draft.spend_action(fighter, index)
    elif state.turn.rolled_to_escape:
        raise Refusal(f"{name} has had this round's roll. Declare break free in the next.")
    else:
        purpose = "for a chance to break free"
        rolled = rolling.roll_willpower(draft, fighter, purpose, Topic.GRAPPLE, action.switches)
        draft.change_turn(fighter, rolled_to_escape=True)
    bought = rolled is None or rolled.successes > 0
    draft.change(fighter, owed_escape=bought)
    draft.events.append(Switched(fighter, action, rolled, bought))


def _pending_before(draft: FightDraft, fighter: int, index: int) -> list[Action]:
    return [action for action in draft.actions(fighter)[:index] if action.pending]


def _attacks_to_turn(
    draft: FightDraft, fighter: int, target: int, permitted: bool
) -> dict[int, Action]:
    name = draft.name(fighter)
    coming = {
        index: action
        for index, action in enumerate(draft.actions(fighter))
        if action.pending and action.is_hostile and action.target != target and not action.tactic
    }
    if not coming:
        raise Refusal(f"{name} has no attack still to come on anyone but {draft.name(target)}.")
    coming = {index: action for index, action in coming.items() if not action.retarget_tried}
    if not coming:
        raise Refusal(f"{name} has failed to change target, so the declaration stands.")
    thwarted = [
        action
        for index, action in coming.items()
        if actions.objections(draft, fighter, action, _pending_before(draft, fighter, index))
    ]
    if not thwarted and not permitted:
        raise Refusal(
            "A target can be changed only when it is down, gone or out of reach, "
            "or with a storyteller's leave."
        )
    old = (thwarted or list(coming.values()))[0].target
    return {index: action for index, action in coming.items() if action.target == old}
