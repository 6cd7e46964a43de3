"""Resolving a round, a slot at a time or all at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from maple_shade.rules import health, lasting, turns
from maple_shade.rules.combat import (
    actions,
    defaults,
    initiative,
    movement,
    opponents,
    sides,
    stun,
    teamwork,
)
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Aside, Note, WoreOff
from maple_shade.rules.combat.state import DEFENSES, Action, FightState, Kind
from maple_shade.rules.effects import KnownTo
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Slot:
    fighter: int
    extra: bool


def awaited(fight: FightState, context: Context) -> list[int]:
    """The players who have yet to declare, slowest first. No round waits for an NPC."""
    return players_awaited(FightDraft(fight, context))


def players_awaited(draft: FightDraft) -> list[int]:
    return [fighter for fighter in defaults.undeclared(draft) if not draft.fighters[fighter].npc]


def next_slot(fight: FightState, context: Context, force: bool = False) -> StepResult:
    """Play one slot, and after the last begin a new round. `force` skips anyone still awaited."""
    draft, stopped = _under_way(fight, context, force), has_stopped(FightDraft(fight, context))
    if slot := next(slots(draft), None):
        told = len(draft.events)
        take(draft, slot)
        if len(draft.events) == told and (guard := _guard_of(draft, slot.fighter)):
            actions.MANEUVERS[guard.kind].resolve(draft, slot.fighter, guard)
    if not (teamwork.cue_in(draft.events) or any(slots(draft))):
        _end_round(draft, stopped)
    return draft.result()


def after_slot(fight: FightState, context: Context) -> StepResult:
    """What is left of `next_slot`, once the Tactic that it cued has been performed."""
    draft = FightDraft(fight, context)
    if not any(slots(draft)):
        _end_round(draft, stopped=False)
    return draft.result()


def resolve_round(fight: FightState, context: Context, force: bool = False) -> StepResult:
    """Play the rest of the round, or as far as a Tactic."""
    draft, stopped = _under_way(fight, context, force), has_stopped(FightDraft(fight, context))
    for slot in slots(draft):
        told = len(draft.events)
        take(draft, slot)
        if teamwork.cue_in(draft.events[told:]):
            return draft.result()
    _end_round(draft, stopped)
    return draft.result()


def has_stopped(draft: FightDraft) -> bool:
    """The round is played out and one side is down, so no other begins unless it is asked for."""
    return draft.under_way and not any(slots(draft)) and sides.decided(draft)


def slots(draft: FightDraft) -> Iterator[Slot]:
    """Those still to come, each judged only once those before it have been taken."""
    for extra in (False, True):
        for fighter in list(draft.fighters):
            if fighter in draft.fighters and _has_slot(draft, fighter, extra):
                yield Slot(fighter, extra)


def take(draft: FightDraft, slot: Slot) -> None:
    fighter = slot.fighter
    due = {
        index: action
        for index, action in enumerate(draft.actions(fighter))
        if action.pending and action.extra == slot.extra
    }
    for index in due:
        draft.spend_action(fighter, index)
    if unable := draft.unable(fighter):
        draft.change_turn(fighter, had_slot=True)
        actions.lapse(draft, fighter, tuple(due.values()), unable[0])
        return
    draft.change_turn(fighter, had_slot=True, acted=bool(draft.round))
    if draft.fighters[fighter].owed_escape:
        draft.change(fighter, owed_escape=False)
        actions.perform(draft, fighter, Action(Kind.BREAK_FREE))
    for action in due.values():
        if fighter in draft.fighters:
            actions.perform(draft, fighter, action)


def _has_slot(draft: FightDraft, fighter: int, extra: bool) -> bool:
    turn = draft.fighters[fighter].turn
    if any(action.pending and action.extra == extra for action in turn.actions):
        return True
    return not extra and turn.declared and not turn.had_slot and not draft.unable(fighter)


def _guard_of(draft: FightDraft, fighter: int) -> Action | None:
    if fighter not in draft.fighters or draft.unlocated(fighter):
        return None
    return next((action for action in draft.actions(fighter) if action.kind in DEFENSES), None)


def _under_way(fight: FightState, context: Context, force: bool) -> FightDraft:
    draft = FightDraft(fight, context)
    draft.require_initiative()
    if not draft.under_way:
        if not force and (waiting := players_awaited(draft)):
            raise Refusal(
                f"Still waiting for {listed(map(draft.name, waiting))} to declare. "
                "+combat/skip <name> passes over someone who is away."
            )
        defaults.declare_for_the_rest(draft)
        opponents.recount(draft)
        draft.under_way = True
    return draft


def _end_round(draft: FightDraft, stopped: bool) -> None:
    """`stopped` is as it was before this step, which is then the asking for another round."""
    _finish_flights(draft)
    if not draft.fighters or (sides.decided(draft) and not stopped):
        return
    for fighter in draft.fighters:
        # With no opponent, going through the rounds must cure nobody who is on their feet.
        if not stopped or draft.is_down(fighter):
            _regenerate(draft, fighter)
        _run_down_powers(draft, fighter)
        if not stopped:
            stun.wear_off(draft, fighter)
    initiative.begin_round(draft)


def _finish_flights(draft: FightDraft) -> None:
    for key in [one.id for one in draft.fighters.values() if one.turn.fleeing]:
        flight = Action(Kind.FLEE)
        draft.change_turn(key, fleeing=False)
        if reasons := actions.objections(draft, key, flight):
            actions.lapse(draft, key, (flight,), reasons[0])
        else:
            movement.get_away(draft, key)


def _regenerate(draft: FightDraft, fighter: int) -> None:
    who = draft.who(fighter)
    if health.regenerates(who):
        harm = health.boxes(who)[-1]
        draft.put(health.heal(who, harm, 1))
        if not draft.unlocated(fighter):
            draft.note(Note.REGENERATED, fighter, text=harm)


def _run_down_powers(draft: FightDraft, fighter: int) -> None:
    who = draft.who(fighter)
    if not (who.powers or who.lasting or who.ambient):
        return
    draft.put(after := turns.end_round(who))
    running = {power.name for power in after.powers}
    for power in who.powers:
        if power.name not in running and not draft.unlocated(fighter):
            draft.note(Note.POWER_ENDED, fighter, text=power.name)
    for one in lasting.ended(who.lasting, after.lasting):
        seen = one.known_to is KnownTo.ALL and not draft.unlocated(fighter)
        draft.events.append(WoreOff(fighter, one) if seen else Aside(WoreOff(fighter, one)))
