"""Resolving a round, a slot at a time or all at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from maple_shade.rules import health, powers
from maple_shade.rules.combat import actions, defaults, initiative, opponents, stun
from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import DEFENSES, Action, Fight, Kind
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Slot:
    fighter: int
    extra: bool


def awaited(fight: Fight, context: Context) -> list[int]:
    """The players who have yet to declare, slowest first. No round waits for an NPC."""
    return players_awaited(Bout(fight, context))


def players_awaited(bout: Bout) -> list[int]:
    return [fighter for fighter in defaults.undeclared(bout) if not bout.fighters[fighter].npc]


def next_slot(fight: Fight, context: Context, force: bool = False) -> Outcome:
    """With `force`, anyone still awaited is skipped. After the last slot a new round begins."""
    bout = _under_way(fight, context, force)
    if slot := next(slots(bout), None):
        told = len(bout.events)
        take(bout, slot)
        if len(bout.events) == told and (guard := _guard_of(bout, slot.fighter)):
            actions.MANEUVERS[guard.kind].resolve(bout, slot.fighter, guard)
    if not any(slots(bout)):
        _end_round(bout)
    return bout.outcome()


def resolve_round(fight: Fight, context: Context, force: bool = False) -> Outcome:
    bout = _under_way(fight, context, force)
    for slot in slots(bout):
        take(bout, slot)
    _end_round(bout)
    return bout.outcome()


def slots(bout: Bout) -> Iterator[Slot]:
    """Those still to come, each judged only once those before it have been taken."""
    for extra in (False, True):
        for fighter in list(bout.fighters):
            if fighter in bout.fighters and _has_slot(bout, fighter, extra):
                yield Slot(fighter, extra)


def take(bout: Bout, slot: Slot) -> None:
    fighter = slot.fighter
    due = {
        index: action
        for index, action in enumerate(bout.actions(fighter))
        if action.pending and action.extra == slot.extra
    }
    for index in due:
        bout.spend_action(fighter, index)
    if unable := bout.unable(fighter):
        bout.change_turn(fighter, had_slot=True)
        actions.lapse(bout, fighter, tuple(due.values()), unable[0])
        return
    bout.change_turn(fighter, had_slot=True, acted=bool(bout.round))
    if bout.fighters[fighter].owed_escape:
        bout.change(fighter, owed_escape=False)
        actions.perform(bout, fighter, Action(Kind.BREAK_FREE))
    for action in due.values():
        if fighter in bout.fighters:
            actions.perform(bout, fighter, action)


def _has_slot(bout: Bout, fighter: int, extra: bool) -> bool:
    turn = bout.fighters[fighter].turn
    if any(action.pending and action.extra == extra for action in turn.actions):
        return True
    return not extra and turn.declared and not turn.had_slot and not bout.unable(fighter)


def _guard_of(bout: Bout, fighter: int) -> Action | None:
    if fighter not in bout.fighters or bout.unlocated(fighter):
        return None
    return next((action for action in bout.actions(fighter) if action.kind in DEFENSES), None)


def _under_way(fight: Fight, context: Context, force: bool) -> Bout:
    bout = Bout(fight, context)
    bout.require_initiative()
    if not bout.under_way:
        if not force and (waiting := players_awaited(bout)):
            raise Refusal(
                f"Still waiting for {listed(map(bout.name, waiting))} to declare. "
                "+combat/skip <name> passes over someone who is away."
            )
        defaults.declare_for_the_rest(bout)
        opponents.recount(bout)
        bout.under_way = True
    return bout


def _end_round(bout: Bout) -> None:
    if not bout.fighters:
        return
    for fighter in bout.fighters:
        _regenerate(bout, fighter)
        _run_down_powers(bout, fighter)
        stun.wear_off(bout, fighter)
    initiative.begin_round(bout)


def _regenerate(bout: Bout, fighter: int) -> None:
    who = bout.who(fighter)
    if health.regenerates(who):
        harm = health.boxes(who)[-1]
        bout.put(health.heal(who, harm, 1))
        if not bout.unlocated(fighter):
            bout.note(Note.REGENERATED, fighter, text=harm)


def _run_down_powers(bout: Bout, fighter: int) -> None:
    who = bout.who(fighter)
    if not who.powers:
        return
    bout.put(after := powers.end_round(who))
    running = {power.name for power in after.powers}
    for power in who.powers:
        if power.name not in running and not bout.unlocated(fighter):
            bout.note(Note.POWER_ENDED, fighter, text=power.name)
