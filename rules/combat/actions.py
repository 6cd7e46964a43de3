"""Every kind of action, with the checks that they share."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import health
from maple_shade.rules.combat import grapple, guards, movement, positions, strikes
from maple_shade.rules.combat.bout import Bout
from maple_shade.rules.combat.events import Lapsed
from maple_shade.rules.combat.maneuver import Maneuver, Namer, follows
from maple_shade.rules.combat.state import ATTACKS, CLOSE, CLOSE_ATTACKS, DEFENSES, Action, Kind

MANEUVERS: dict[Kind, Maneuver] = {
    maneuver.kind: maneuver
    for maneuver in (
        strikes.Strike(Kind.ATTACK),
        strikes.Shoot(Kind.SHOOT),
        strikes.Throw(Kind.THROW),
        strikes.Aim(Kind.AIM),
        guards.Defend(Kind.DODGE),
        guards.Defend(Kind.BLOCK),
        guards.Defend(Kind.PARRY),
        guards.Desperate(Kind.DESPERATE),
        grapple.Grab(Kind.GRAPPLE),
        grapple.Grab(Kind.HOLD),
        grapple.Clinch(Kind.CLINCH),
        grapple.JointLock(Kind.JOINT_LOCK),
        grapple.BreakFree(Kind.BREAK_FREE),
        grapple.LetGo(Kind.LET_GO),
        strikes.Touch(Kind.TOUCH),
        movement.Move(Kind.MOVE),
        movement.Flee(Kind.FLEE),
        movement.Pass(Kind.PASS),
        movement.Other(Kind.OTHER),
    )
}


def describe(action: Action, name: Namer) -> str:
    return MANEUVERS[action.kind].describe(action, name)


def objections(bout: Bout, actor: int, action: Action, earlier: Sequence[Action] = ()) -> list[str]:
    """Why an action cannot be done, whether it is being declared or its slot has come."""
    if unable := bout.unable(actor):
        return unable
    held = list(_held(bout, actor, action, earlier))
    # The rest would need a target to look at, and could give an unlocated one away.
    if unavailable := list(_unavailable(bout, actor, action)):
        return held + unavailable
    found = held + list(MANEUVERS[action.kind].objections(bout, actor, action, earlier))
    if action.kind in CLOSE_ATTACKS:
        found += movement.beyond(bout, actor, action, earlier, CLOSE, "reach")
    return found


def perform(bout: Bout, actor: int, action: Action) -> None:
    reasons = objections(bout, actor, action)
    if action.kind is Kind.BREAK_FREE and bout.fighters[actor].held_by is None:
        reasons.append(f"{bout.name(actor)} is not held.")
    if reasons:
        lapse(bout, actor, (action,), reasons[0])
        return
    if action.kind in ATTACKS and action.target is not None:
        _make_foes(bout, actor, action.target)
    MANEUVERS[action.kind].resolve(bout, actor, action)
    if action.kind not in (Kind.AIM, Kind.PASS) and actor in bout.fighters:
        bout.lose_aim(actor)


def lapse(bout: Bout, actor: int, actions: tuple[Action, ...], reason: str) -> None:
    """What was lost, and why, could show how far away an unlocated fighter is."""
    involved = {actor, *(action.target for action in actions)}
    secret = any(key in bout.fighters and bout.unlocated(key) for key in involved)
    bout.events.append(Lapsed(actor) if secret else Lapsed(actor, actions, reason))


def _held(bout: Bout, actor: int, action: Action, earlier: Sequence[Action]) -> Iterator[str]:
    holder = bout.fighters[actor].held_by
    if holder is None or MANEUVERS[action.kind].while_held or follows(earlier, Kind.BREAK_FREE):
        return
    if (action.kind, action.target) != (Kind.CLINCH, holder):
        name = bout.name(holder)
        yield f"{bout.name(actor)} is held by {name}, and can only break free or clinch {name}."


def _unavailable(bout: Bout, actor: int, action: Action) -> Iterator[str]:
    target = action.target
    if target is None or action.kind in DEFENSES:
        return
    if target not in bout.fighters:
        known = target in bout.context.characters
        yield f"{bout.name(target) if known else 'The target'} has left the fight."
    elif bout.hidden_from(actor, target):
        yield from positions.not_located(bout, actor, target)
    elif action.kind is not Kind.MOVE and bout.is_down(target):
        yield f"{bout.name(target)} is already down ({health.state(bout.who(target))})."
    elif action.kind in ATTACKS and bout.context.warded(actor, target):
        yield f"A ward keeps {bout.name(actor)} from attacking {bout.name(target)}."


def _make_foes(bout: Bout, attacker: int, target: int) -> None:
    bout.change(attacker, quarry=target)
    for one, other in ((attacker, target), (target, attacker)):
        if other not in (foes := bout.fighters[one].foes):
            bout.change(one, foes=(*foes, other))
