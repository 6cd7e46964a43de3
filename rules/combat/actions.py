"""Every kind of action, with the checks that they share."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import health
from maple_shade.rules.combat import (
    equipping,
    grapple,
    guards,
    guns,
    maulings,
    movement,
    positions,
    rolling,
    shifts,
    strikes,
    takedowns,
    teamwork,
    tending,
    using,
)
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Cued, Lapsed
from maple_shade.rules.combat.maneuver import Maneuver, Namer, follows
from maple_shade.rules.combat.state import (
    CLOSE,
    CLOSE_ATTACKS,
    DEFENSES,
    GEAR_CHANGES,
    SHOTS,
    TENDING,
    Action,
    FightState,
    Kind,
)
from maple_shade.rules.refusal import refuse_if_any

MANEUVERS: dict[Kind, Maneuver] = {
    maneuver.kind: maneuver
    for maneuver in (
        strikes.Strike(Kind.ATTACK),
        strikes.Strike(Kind.KICK),
        strikes.Strike(Kind.STAKE),
        takedowns.Knockdown(Kind.TACKLE),
        takedowns.Knockdown(Kind.SWEEP),
        takedowns.Disarm(Kind.DISARM),
        takedowns.Stand(Kind.STAND),
        *map(guns.Fire, SHOTS),
        guns.Reload(Kind.RELOAD),
        tending.FirstAid(Kind.FIRST_AID),
        tending.Unstake(Kind.UNSTAKE),
        strikes.ThrowWeapon(Kind.THROW),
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
        maulings.Drink(Kind.DRAIN),
        shifts.Shift(Kind.SHIFT),
        strikes.Touch(Kind.TOUCH),
        using.UsePower(Kind.USE),
        using.UsePower(Kind.CAST),
        teamwork.TakePart(Kind.TACTIC),
        *map(equipping.ChangeGear, GEAR_CHANGES),
        movement.Reposition(Kind.MOVE),
        movement.Flee(Kind.FLEE),
        movement.Pass(Kind.PASS),
        movement.Other(Kind.OTHER),
    )
}
_MAUL = maulings.Maul(Kind.ATTACK)


def maneuver_of(action: Action) -> Maneuver:
    if action.natural and action.kind is Kind.ATTACK:
        return _MAUL
    return MANEUVERS[Kind.USE if action.uses else action.kind]


def describe(action: Action, name: Namer) -> str:
    words = maneuver_of(action).describe(action, name)
    return f"{words} in the {action.spot}" if action.spot else words


def objections(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action] = ()
) -> list[str]:
    """Why an action cannot be done, whether it is being declared or its slot has come."""
    if unable := draft.unable(actor):
        return unable
    held = list(_held(draft, actor, action, earlier))
    # The rest would need a target to look at, and could give an unlocated one away.
    if unavailable := list(_unavailable(draft, actor, action)):
        return held + unavailable
    found = held + list(maneuver_of(action).objections(draft, actor, action, earlier))
    if action.kind in CLOSE_ATTACKS:
        found += movement.beyond(draft, actor, action, earlier, CLOSE, "reach")
    return found


def perform(draft: FightDraft, actor: int, action: Action) -> None:
    reasons = objections(draft, actor, action) + teamwork.leaderless(draft, actor, action)
    if action.kind is Kind.BREAK_FREE and draft.fighters[actor].held_by is None:
        reasons.append(f"{draft.name(actor)} is not held.")
    if reasons:
        # What a power or a bite needs and costs would tell what its user is.
        telling = using.lacks(draft, actor, action) if action.is_a_power else []
        telling += maulings.lacks(draft, actor, action) if action.natural else []
        why = "It cannot be used just now." if reasons[0] in telling else reasons[0]
        lapse(draft, actor, (action,), why)
        return
    if action.is_hostile and action.target is not None:
        _make_foes(draft, actor, action.target)
    maneuver_of(action).resolve(draft, actor, action)
    if action.kind not in (Kind.AIM, Kind.PASS) and actor in draft.fighters:
        draft.lose_aim(actor)
    if action.leader == actor:
        draft.events.append(Cued(action, (actor, *_called_in(draft, action))))


def _called_in(draft: FightDraft, tactic: Action) -> Iterator[int]:
    """The secondaries who can do their part. The slower ones act now, ahead of their slots."""
    for key, fighter in list(draft.fighters.items()):
        if key == tactic.leader or (index := teamwork.part_in(draft, key, tactic)) is None:
            continue
        action = draft.actions(key)[index]
        if not (action.pending or fighter.turn.in_place):
            continue
        if reasons := objections(draft, key, action):
            # One whose slot is still to come keeps it, and may yet abort.
            if not action.pending:
                lapse(draft, key, (action,), reasons[0])
            continue
        draft.spend_action(key, index)
        draft.change_turn(key, had_slot=True, acted=True)
        if action.is_hostile and action.target is not None:
            _make_foes(draft, key, action.target)
        draft.lose_aim(key)
        yield key


def use_at_once(fight: FightState, context: Context, actor: int, action: Action) -> StepResult:
    """A power that takes no action, or any power outside a fight."""
    draft = FightDraft(fight, context)
    draft.require(actor)
    used = draft.fighters[actor].turn.reflexive_powers
    again = f"{draft.name(actor)} has used {action.uses} this round, and can again in the next."
    refuse_if_any(
        [
            *objections(draft, actor, action),
            *rolling.switch_objections(draft, actor, action.switches),
            *([again] if action.uses in used else []),
        ]
    )
    draft.change_turn(actor, reflexive_powers=(*used, action.uses))
    if action.is_hostile and action.target is not None:
        _make_foes(draft, actor, action.target)
    maneuver_of(action).resolve(draft, actor, action)
    return draft.result()


def do_at_once(fight: FightState, context: Context, actor: int, action: Action) -> StepResult:
    """First aid, reloading or the like, apart from any fight."""
    draft = FightDraft(fight, context)
    problems = objections(draft, actor, action)
    refuse_if_any([*problems, *rolling.switch_objections(draft, actor, action.switches)])
    maneuver_of(action).resolve(draft, actor, action)
    return draft.result()


def lapse(draft: FightDraft, actor: int, actions: tuple[Action, ...], reason: str) -> None:
    """Tell of lost actions, without details that could show where an unlocated fighter is."""
    involved = {actor, *(action.target for action in actions)}
    secret = any(key in draft.fighters and draft.unlocated(key) for key in involved)
    unable = reason in draft.unable(actor)
    draft.events.append(Lapsed(actor) if secret else Lapsed(actor, actions, reason, unable))


def _held(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
) -> Iterator[str]:
    holder = draft.fighters[actor].held_by
    if holder is None or MANEUVERS[action.kind].while_held or follows(earlier, Kind.BREAK_FREE):
        return
    if (action.kind, action.target) != (Kind.CLINCH, holder):
        name = draft.name(holder)
        yield f"{draft.name(actor)} is held by {name}, and can only break free or clinch {name}."


def _unavailable(draft: FightDraft, actor: int, action: Action) -> Iterator[str]:
    target = action.target
    if target == actor and action.kind is not Kind.FIRST_AID:
        yield f"{draft.name(actor)} cannot be their own target."
    if target is None or action.kind in DEFENSES:
        return
    if target not in draft.fighters:
        known = target in draft.context.characters
        yield f"{draft.name(target) if known else 'The target'} has left the fight."
    elif draft.hidden_from(actor, target):
        yield from positions.not_located(draft, actor, target)
    elif action.kind not in (Kind.MOVE, *TENDING) and not action.benign and draft.is_down(target):
        yield f"{draft.name(target)} is already down ({health.seen_state(draft.who(target))})."
    elif action.is_hostile and draft.context.warded(actor, target):
        yield f"A ward keeps {draft.name(actor)} from attacking {draft.name(target)}."
    elif _may_harm(draft, actor, action) and (why := draft.context.unconsented(actor, target)):
        yield why
    elif _helps_its_runner(draft, actor, action):
        yield using.no_help_from(draft.name(actor))


def _helps_its_runner(draft: FightDraft, actor: int, action: Action) -> bool:
    """Outside a fight it is asked elsewhere, since a storyteller can waive it there."""
    helps = action.is_a_power and action.benign and draft.who(actor).fighting
    return helps and draft.context.runners.get(actor) == action.target


def _may_harm(draft: FightDraft, actor: int, action: Action) -> bool:
    """A power that helps can still do harm when it is tainted."""
    power = using.power_in(draft.who(actor), action) if action.is_a_power else None
    return action.is_hostile or bool(power and power.harms_if_tainted)


def _make_foes(draft: FightDraft, attacker: int, target: int) -> None:
    draft.change(attacker, quarry=target)
    draft.attacks.append((attacker, target))
    for one, other in ((attacker, target), (target, attacker)):
        if other not in (foes := draft.fighters[one].foes):
            draft.change(one, foes=(*foes, other))
