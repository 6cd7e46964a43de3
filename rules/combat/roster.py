"""Starting and ending a fight, and coming into it and out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import powers
from maple_shade.rules.combat import damage, initiative, stun
from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.events import Ended, Note
from maple_shade.rules.combat.state import (
    ATTACKS,
    MOST_FIGHTERS,
    Action,
    Fight,
    Fighter,
    Gap,
    Kind,
    Turn,
)
from maple_shade.rules.refusal import Refusal, refuse_if_any

_LATECOMER = Turn((Action(Kind.DODGE),), declared=True, by_default=True, had_slot=True)


def start(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()) -> Outcome:
    bout = gathered(context, fighters, gaps)
    initiative.begin_round(bout)
    return bout.outcome()


def gathered(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap]) -> Bout:
    if not fighters:
        raise Refusal("A fight needs at least one fighter.")
    bout = Bout(Fight(gaps=tuple(gaps)), context)
    _admit(bout, fighters)
    return bout


def join(
    fight: Fight, context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()
) -> Outcome:
    """Latecomers have not located anyone whom others have yet to locate."""
    bout = Bout(fight, context)
    hidden = [fighter for fighter in bout.fighters.values() if fighter.unlocated_by]
    newcomers = _admit(bout, fighters)
    for fighter in hidden:
        bout.change(fighter.id, unlocated_by=(*fighter.unlocated_by, *newcomers))
    for gap in gaps:
        bout.set_yards(gap.one, gap.other, gap.yards)
    for newcomer in newcomers:
        if bout.round:
            initiative.roll_for(bout, newcomer)
        if bout.under_way:
            bout.change(newcomer, turn=_LATECOMER)
        bout.note(Note.JOINED, newcomer, number=bout.fighters[newcomer].initiative.total)
    if bout.round:
        initiative.put_in_order(bout)
    return bout.outcome()


def leave(fight: Fight, context: Context, fighter: int, force: bool = False) -> Outcome:
    """Step out of the fight. Only a storyteller's `force` gets someone out of trouble this way."""
    bout = Bout(fight, context)
    bout.require(fighter)
    if not force and not bout.is_down(fighter):
        refuse_if_any(_kept_in(bout, fighter))
    bout.note(Note.LEFT, fighter)
    depart(bout, fighter)
    return bout.outcome()


def end(fight: Fight, context: Context, winners: Sequence[int] | None = None) -> Outcome:
    """Unless they are named, the winners are those whose every foe is down or gone."""
    bout = Bout(fight, context)
    if winners is None:
        winners = [fighter.id for fighter in bout.fighters.values() if _has_won(bout, fighter)]
    bout.require(*winners)
    bout.events.append(Ended(tuple(winners)))
    for winner in winners:
        damage.end_conditions(bout, winner, "winning")
    for fighter in bout.fighters:
        _hand_back(bout, fighter)
    bout.fighters.clear()
    return bout.outcome()


def depart(bout: Bout, fighter: int) -> None:
    _hand_back(bout, fighter)
    bout.remove(fighter)
    if not bout.fighters:
        bout.events.append(Ended())


def _admit(bout: Bout, fighters: Sequence[Fighter]) -> list[int]:
    newcomers = {fighter.id: fighter for fighter in fighters}
    problems = [
        f"{bout.name(key)} is already in {'this' if key in bout.fighters else 'a'} fight."
        for key in newcomers
        if key in bout.fighters or bout.who(key).fighting
    ]
    if len(bout.fighters) + len(newcomers) > MOST_FIGHTERS:
        problems.append(f"A fight can have at most {MOST_FIGHTERS} fighters.")
    refuse_if_any(problems)
    last = max((fighter.joined for fighter in bout.fighters.values()), default=0)
    for place, fighter in enumerate(newcomers.values(), last + 1):
        bout.fighters[fighter.id] = replace(fighter, joined=place)
        bout.put(powers.enter_fight(bout.who(fighter.id), bout.context.now))
        stun.take_off_the_clock(bout, fighter.id)
    return list(newcomers)


def _hand_back(bout: Bout, fighter: int) -> None:
    bout.put(powers.leave_fight(bout.who(fighter), bout.context.now))
    stun.put_on_the_clock(bout, fighter)


def _kept_in(bout: Bout, fighter: int) -> Iterator[str]:
    yield from bout.unable(fighter)
    name, holder = bout.name(fighter), bout.fighters[fighter].held_by
    if holder is not None:
        yield f"{name} is held by {bout.name(holder)}, and must break free first."
    elif any(
        action.pending and action.kind in ATTACKS and action.target == fighter
        for other in bout.fighters
        if not bout.unable(other)
        for action in bout.actions(other)
    ):
        yield f"{name} is under attack, and can get away only with +declare flee."


def _has_won(bout: Bout, fighter: Fighter) -> bool:
    beaten = bool(fighter.foes) and not any(map(bout.standing, fighter.foes))
    return beaten and not bout.is_down(fighter.id)
