"""Declaring a round's actions, and changing them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from maple_shade.rules import gear
from maple_shade.rules.combat import actions, extra_actions, movement, opponents, rolling
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Declared
from maple_shade.rules.combat.state import MOST_ACTIONS, NEAR, SHOTS, Action, FightState, Kind, Way
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term, Topic

type Orders = Mapping[int, Sequence[Action] | Refusal]
"""Each fighter's actions, or why none could be chosen, so that all reasons are given at once."""


def declare(
    fight: FightState, context: Context, orders: Orders, extra: bool = False, referee: bool = False
) -> StepResult:
    """Declare for each of the fighters, or for none if any is refused.

    Ordinary actions replace those declared before. Extra ones are added, and no actions drops them.
    A `referee` can change an NPC's orders until it has acted.
    """
    draft = FightDraft(fight, context)
    draft.require_initiative()
    draft.require(*orders)
    bound = [key for key in orders if not (referee and draft.fighters[key].npc)]
    if draft.under_way and (bound or extra):
        raise Refusal("The round is under way. Until the next, use +abort or +retarget.")
    problems = [] if extra and all(orders.values()) else list(_too_late(draft, bound))
    for fighter, chosen in orders.items():
        try:
            refuse_if_any(draft.unable(fighter) or sitting_out(draft, fighter))
            if isinstance(chosen, Refusal):
                raise chosen
            if not extra:
                _replace_ordinary(draft, fighter, chosen)
            elif chosen:
                _add_extras(draft, fighter, chosen)
            else:
                _withdraw_extras(draft, fighter)
            refuse_if_any(_opens_from_afar(draft, fighter, orders.keys()))
            announce(draft, fighter)
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    refuse_if_any(problems)
    if draft.under_way:
        opponents.recount(draft)
    return draft.result()


def shift_at_once(
    fight: FightState, context: Context, shifts: Sequence[tuple[int, Action]]
) -> StepResult:
    draft = FightDraft(fight, context)
    for actor, action in shifts:
        draft.require(actor)
        refuse_if_any(actions.objections(draft, actor, action) or sitting_out(draft, actor))
        actions.maneuver_of(action).resolve(draft, actor, action)
    return draft.result()


def use_willpower(fight: FightState, context: Context, fighter: int) -> StepResult:
    """Count a point spent on a roll made outside the fight's steps as this turn's one."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    refuse_if_any(rolling.switch_objections(draft, fighter, Switches(willpower=True)))
    draft.change_turn(fighter, spent_willpower=True)
    return draft.result()


def is_free_to_ready(draft: FightDraft, fighter: int, action: Action) -> bool:
    """A weapon can be drawn with the attack that uses it, and so while one can still declare."""
    is_weapon = draft.who(fighter).book.gear[action.weapon].kind in gear.WEAPONS
    early = not (draft.under_way or any(_too_late(draft, [fighter])))
    return is_weapon and early and not actions.objections(draft, fighter, action)


def sitting_out(draft: FightDraft, fighter: int) -> list[str]:
    if not draft.fighters[fighter].turn.sitting_out:
        return []
    return [f"{draft.name(fighter)} has only just come back, and can act from the next round."]


def announce(draft: FightDraft, fighter: int) -> None:
    turn = draft.fighters[fighter].turn
    shown = () if draft.unlocated(fighter) else turn.actions
    draft.events.append(Declared(fighter, shown, turn.by_default))


def extras(draft: FightDraft, fighter: int) -> list[Action]:
    return [action for action in draft.actions(fighter) if action.extra]


def split(chosen: Sequence[Action]) -> list[Action]:
    """Each with the dice that it loses for being one of several."""
    costly = [index for index, action in enumerate(chosen) if action.kind is not Kind.LET_GO]
    result = list(chosen)
    for place, index in enumerate(costly if len(costly) > 1 else ()):
        label = f"for action {place + 1} of {len(costly)}"
        lost = Term(-len(costly) - place, label, Topic.INITIATIVE)
        result[index] = replace(chosen[index], dice=(lost,))
    return result


def check(
    draft: FightDraft, fighter: int, declared: Sequence[Action], new: Sequence[Action]
) -> None:
    """Refuse unless the new actions are legal, as part of this whole declaration."""
    problems = list(_conflicts(declared))
    for index, action in enumerate(declared):
        if any(action is other for other in new):
            problems += actions.objections(draft, fighter, action, declared[:index])
            problems += rolling.switch_objections(draft, fighter, action.switches)
    refuse_if_any(problems)


def _replace_ordinary(draft: FightDraft, fighter: int, chosen: Sequence[Action]) -> None:
    turn = draft.fighters[fighter].turn
    if turn.had_slot or turn.desperate_defenses or any(action.spent for action in turn.actions):
        raise Refusal(f"{draft.name(fighter)} has already acted this round.")
    ordinary = split(chosen)
    declared = (*ordinary, *extras(draft, fighter))
    check(draft, fighter, declared, ordinary)
    draft.change_turn(fighter, actions=declared, declared=True, by_default=False)


def _add_extras(draft: FightDraft, fighter: int, chosen: Sequence[Action]) -> None:
    before = extras(draft, fighter)
    if len(before) + len(chosen) > MOST_ACTIONS:
        raise Refusal(f"A round can have at most {MOST_ACTIONS} extra actions.")
    added = extra_actions.bought(draft, fighter, before, chosen)
    declared = (*draft.actions(fighter), *added)
    check(draft, fighter, declared, added)
    draft.change_turn(fighter, actions=declared)


def _withdraw_extras(draft: FightDraft, fighter: int) -> None:
    if not (dropped := extras(draft, fighter)):
        raise Refusal(f"{draft.name(fighter)} has declared no extra action.")
    extra_actions.repay(draft, fighter, dropped)
    kept = tuple(action for action in draft.actions(fighter) if not action.extra)
    draft.change_turn(fighter, actions=kept)


def _opens_from_afar(draft: FightDraft, fighter: int, together: Collection[int]) -> Iterator[str]:
    """A first shot or throw from far off is an ambush, however the range came about."""
    others = (one for one in draft.fighters.values() if one.id not in together)
    threatened = any(action.is_hostile for one in others for action in one.turn.actions)
    if draft.staged or threatened or any(one.foes for one in draft.fighters.values()):
        return
    further = 0
    for action in draft.actions(fighter):
        if action.way in (Way.AWAY, Way.TOWARD):
            yards = action.yards or movement.run_yards(draft.who(fighter))
            further += yards if action.way is Way.AWAY else -yards
        elif action.is_hostile and action.target is not None:
            if action.kind in (*SHOTS, Kind.THROW) and (
                draft.yards(fighter, action.target) + further > NEAR
            ):
                yield (
                    f"To open a fight from beyond {NEAR} yards is a ranged ambush: see help "
                    "+ambush. Move closer, or have a storyteller start the fight."
                )
            return


def _too_late(draft: FightDraft, fighters: Sequence[int]) -> Iterator[str]:
    faster, together = None, set(fighters)
    for fighter in draft.fighters.values():
        if not fighter.turn.declared or fighter.turn.sitting_out:
            continue
        if fighter.id not in together:
            faster = fighter.id
        elif faster is not None:
            yield (
                f"{draft.name(faster)} is faster and has declared, so {draft.name(fighter.id)} "
                "can no longer change. That leaves +abort and +retarget."
            )


def _conflicts(declared: Sequence[Action]) -> Iterator[str]:
    costly = [action for action in declared if action.kind is not Kind.LET_GO]
    ordinary = Counter(action.kind for action in declared if not action.extra)
    extra = {action.kind for action in declared if action.extra}
    if Kind.DESPERATE in extra or (Kind.DESPERATE in ordinary and len(costly) > 1):
        drop = " +declare/extra none drops extra actions." if extra - {Kind.DESPERATE} else ""
        yield f"A desperate defense allows no other action.{drop}"
    for kind in (Kind.AIM, Kind.PASS):
        if kind in extra or (kind in ordinary and ordinary.total() - ordinary[Kind.LET_GO] > 1):
            yield f"To {kind} takes the whole turn, so it must be the only ordinary action."
    if Kind.TACTIC in extra or (Kind.TACTIC in ordinary and ordinary.total() > 1):
        yield "A Tactic takes the whole turn, so it must be the only ordinary action."
    if Kind.LET_GO in extra:
        yield "Letting go takes no action. Declare it with the ordinary ones."
    for kind, times in ordinary.items():
        if times > 1 and actions.MANEUVERS[kind].once:
            yield f"Only one of a round's ordinary actions can be to {kind}."
    if sum(action.switches.willpower for action in declared) > 1:
        yield "Only one roll a turn can have Willpower spent on it."
