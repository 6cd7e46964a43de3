"""What a fighter may do between slots: abort, leave a standing order, change target."""

from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.combat import actions, defense, opponents, parsing, rolling
from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.events import Note, Switched
from maple_shade.rules.combat.maneuver import named_target
from maple_shade.rules.combat.state import ATTACKS, DEFENSES, NO_SWITCHES, Action, Fight, Kind
from maple_shade.rules.names import fold
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term, Topic

_NO_ORDER = ("off", "none")


def abort(
    fight: Fight, context: Context, fighter: int, typed: str, switches: Switches = NO_SWITCHES
) -> Outcome:
    """To a defense, for which /wp pays a point in place of the roll, or to breaking free."""
    bout = _able(fight, context, fighter)
    action = parsing.parse_one(bout, fighter, typed, switches) if typed.strip() else None
    if action is None or action.kind not in (*DEFENSES, Kind.BREAK_FREE):
        raise Refusal("Abort to dodge, block, parry, desperate or break free.")
    if not bout.fighters[fighter].turn.declared:
        raise Refusal(f"{bout.name(fighter)} has nothing to abort yet: +declare {action.kind}.")
    if action.kind is Kind.BREAK_FREE:
        _abort_to_escape(bout, fighter, action)
    else:
        _abort_to_defense(bout, fighter, action)
    return bout.outcome()


def set_reflex(
    fight: Fight, context: Context, fighter: int, typed: str, switches: Switches = NO_SWITCHES
) -> Outcome:
    """A standing order to abort to this defense when attacked; `off` ends it."""
    bout = Bout(fight, context)
    bout.require(fighter)
    if fold(typed) in _NO_ORDER:
        bout.change(fighter, reflex=None)
        bout.note(Note.NO_REFLEX, fighter)
        return bout.outcome()
    action = parsing.parse_one(bout, fighter, typed, switches) if typed.strip() else None
    if action is None or action.kind not in DEFENSES:
        raise Refusal("A standing order is dodge, block, parry or desperate; off ends it.")
    problems = actions.MANEUVERS[action.kind].objections(bout, fighter, action, ())
    refuse_if_any([*problems, *_unaffordable(bout, fighter, action)])
    bout.change(fighter, reflex=action)
    bout.note(Note.REFLEX, fighter, text=actions.describe(action, bout.name))
    return bout.outcome()


def retarget(
    fight: Fight,
    context: Context,
    fighter: int,
    typed: str,
    switches: Switches = NO_SWITCHES,
    permitted: bool = False,
) -> Outcome:
    """Turn the attacks on one target to another. `permitted` is a storyteller's leave."""
    bout = _able(fight, context, fighter)
    target = named_target(bout, fighter, typed)
    turning = _attacks_to_turn(bout, fighter, target, permitted)
    slower = bout.fighters[fighter].initiative.total < bout.fighters[target].initiative.total
    rise = (Term(int(slower), "for turning to a faster target", Topic.RETARGET),)
    turned = {
        index: replace(action, target=target, difficulty=rise) for index, action in turning.items()
    }
    first, action = next(iter(turned.items()))
    refuse_if_any(
        [
            *actions.objections(bout, fighter, action, _pending_before(bout, fighter, first)),
            *rolling.switch_objections(bout, fighter, switches),
        ]
    )
    rolled = rolling.roll_willpower(bout, fighter, "to change target", Topic.RETARGET, switches)
    if not rolled.successes:
        turned = {index: replace(old, retarget_tried=True) for index, old in turning.items()}
    for index, changed in turned.items():
        bout.put_action(fighter, index, changed)
    bout.events.append(Switched(fighter, action, rolled, rolled.successes > 0))
    if rolled.successes and bout.under_way:
        opponents.recount(bout)
    return bout.outcome()


def _able(fight: Fight, context: Context, fighter: int) -> Bout:
    bout = Bout(fight, context)
    bout.require_initiative()
    bout.require(fighter)
    refuse_if_any(bout.unable(fighter))
    return bout


def _unaffordable(bout: Bout, fighter: int, action: Action) -> list[str]:
    """The point that pays for an abort buys no success, so it is not the turn's one."""
    others = replace(action.switches, willpower=False)
    problems = list(rolling.switch_objections(bout, fighter, others))
    if action.switches.willpower:
        problems += traits.short_of(bout.who(fighter), "Willpower", 1)
    return problems


def _abort_to_defense(bout: Bout, fighter: int, action: Action) -> None:
    name = bout.name(fighter)
    problems = actions.objections(bout, fighter, action) + _unaffordable(bout, fighter, action)
    if bout.fighters[fighter].turn.abort_failed and not action.switches.willpower:
        problems.append(f"{name} has failed to abort this round, so now it takes +abort/wp.")
    index = defense.abortable(bout, fighter, action.kind)
    if index is None:
        needs = "a whole turn" if action.kind is Kind.DESPERATE else "another action"
        raise Refusal(*problems, f"That takes {needs} still unspent, and {name} has none.")
    refuse_if_any(problems)
    defense.abort_to(bout, fighter, index, action)


def _abort_to_escape(bout: Bout, fighter: int, action: Action) -> None:
    state, name = bout.fighters[fighter], bout.name(fighter)
    if state.held_by is None:
        raise Refusal(f"{name} is not held.")
    refuse_if_any(rolling.switch_objections(bout, fighter, action.switches))
    index = defense.abortable(bout, fighter, Kind.BREAK_FREE)
    if index is not None and (bout.actions(fighter)[index].extra or not state.turn.had_slot):
        defense.take_place_of(bout, fighter, index, action)
        bout.events.append(Switched(fighter, action, None, True))
        return
    coming = (other.kind for other in state.turn.actions if other.pending)
    if state.owed_escape or Kind.BREAK_FREE in coming:
        raise Refusal(f"{name} will already try to break free, at their next place in the order.")
    rolled = None
    if index is not None:
        bout.spend_action(fighter, index)
    elif state.turn.rolled_to_escape:
        raise Refusal(f"{name} has had this round's roll. Declare break free in the next.")
    else:
        purpose = "for a chance to break free"
        rolled = rolling.roll_willpower(bout, fighter, purpose, Topic.GRAPPLE, action.switches)
        bout.change_turn(fighter, rolled_to_escape=True)
    bought = rolled is None or rolled.successes > 0
    bout.change(fighter, owed_escape=bought)
    bout.events.append(Switched(fighter, action, rolled, bought))


def _pending_before(bout: Bout, fighter: int, index: int) -> list[Action]:
    return [action for action in bout.actions(fighter)[:index] if action.pending]


def _attacks_to_turn(bout: Bout, fighter: int, target: int, permitted: bool) -> dict[int, Action]:
    name = bout.name(fighter)
    coming = {
        index: action
        for index, action in enumerate(bout.actions(fighter))
        if action.pending and action.kind in ATTACKS and action.target != target
    }
    if not coming:
        raise Refusal(f"{name} has no attack still to come on anyone but {bout.name(target)}.")
    coming = {index: action for index, action in coming.items() if not action.retarget_tried}
    if not coming:
        raise Refusal(f"{name} has failed to change target, so the declaration stands.")
    thwarted = [
        action
        for index, action in coming.items()
        if actions.objections(bout, fighter, action, _pending_before(bout, fighter, index))
    ]
    if not thwarted and not permitted:
        raise Refusal(
            "A target can be changed only when it is down, gone or out of reach, "
            "or with a storyteller's leave."
        )
    old = (thwarted or list(coming.values()))[0].target
    return {index: action for index, action in coming.items() if action.target == old}
