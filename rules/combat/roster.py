"""Starting and ending a fight, and coming into it and out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import turns
from maple_shade.rules.combat import damage, initiative, stun
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Ended, Note
from maple_shade.rules.combat.state import (
    MOST_FIGHTERS,
    Action,
    Fighter,
    FightState,
    Gap,
    Kind,
    Turn,
)
from maple_shade.rules.refusal import Refusal, refuse_if_any

_LATECOMER = Turn((Action(Kind.DODGE),), declared=True, by_default=True, had_slot=True)


def start(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()) -> StepResult:
    draft = gathered(context, fighters, gaps)
    initiative.begin_round(draft)
    return draft.result()


def gathered(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap]) -> FightDraft:
    if not fighters:
        raise Refusal("A fight needs at least one fighter.")
    draft = FightDraft(FightState(gaps=tuple(gaps)), context)
    _admit(draft, fighters)
    return draft


def join(
    fight: FightState, context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()
) -> StepResult:
    """Bring in latecomers, who have not located anyone whom others have yet to locate."""
    draft = FightDraft(fight, context)
    hidden = [fighter for fighter in draft.fighters.values() if fighter.unlocated_by]
    newcomers = _admit(draft, fighters)
    for fighter in hidden:
        draft.change(fighter.id, unlocated_by=(*fighter.unlocated_by, *newcomers))
    for gap in gaps:
        draft.set_yards(gap.one, gap.other, gap.yards)
    for newcomer in newcomers:
        if draft.round:
            initiative.roll_for(draft, newcomer)
        if draft.under_way:
            draft.change(newcomer, turn=_LATECOMER)
        draft.note(Note.JOINED, newcomer, number=draft.fighters[newcomer].initiative.total)
    if draft.round:
        initiative.put_in_order(draft)
    return draft.result()


def leave(fight: FightState, context: Context, fighter: int, force: bool = False) -> StepResult:
    """Step out of the fight. Only a storyteller's `force` gets someone out of trouble this way."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    if not force and not draft.is_down(fighter):
        refuse_if_any(_kept_in(draft, fighter))
    draft.note(Note.LEFT, fighter)
    depart(draft, fighter)
    return draft.result()


def end(fight: FightState, context: Context, winners: Sequence[int] | None = None) -> StepResult:
    """End the fight. Unless named, the winners are those whose every foe is down or gone."""
    draft = FightDraft(fight, context)
    if winners is None:
        winners = [fighter.id for fighter in draft.fighters.values() if _has_won(draft, fighter)]
    draft.require(*winners)
    draft.events.append(Ended(tuple(winners)))
    for winner in winners:
        damage.end_conditions(draft, winner, "winning")
    for fighter in draft.fighters:
        _hand_back(draft, fighter)
    draft.fighters.clear()
    return draft.result()


def depart(draft: FightDraft, fighter: int) -> None:
    _hand_back(draft, fighter)
    draft.remove(fighter)
    if not draft.fighters:
        draft.events.append(Ended())


def _admit(draft: FightDraft, fighters: Sequence[Fighter]) -> list[int]:
    newcomers = {fighter.id: fighter for fighter in fighters}
    problems = [
        f"{draft.name(key)} is already in {'this' if key in draft.fighters else 'a'} fight."
        for key in newcomers
        if key in draft.fighters or draft.who(key).fighting
    ]
    if len(draft.fighters) + len(newcomers) > MOST_FIGHTERS:
        problems.append(f"A fight can have at most {MOST_FIGHTERS} fighters.")
    refuse_if_any(problems)
    last = max((fighter.joined for fighter in draft.fighters.values()), default=0)
    for place, fighter in enumerate(newcomers.values(), last + 1):
        draft.fighters[fighter.id] = replace(fighter, joined=place)
        draft.put(turns.enter_fight(draft.who(fighter.id), draft.context.now))
        stun.take_off_the_clock(draft, fighter.id)
    return list(newcomers)


def _hand_back(draft: FightDraft, fighter: int) -> None:
    draft.put(turns.leave_fight(draft.who(fighter), draft.context.now))
    stun.put_on_the_clock(draft, fighter)


def _kept_in(draft: FightDraft, fighter: int) -> Iterator[str]:
    yield from draft.unable(fighter)
    name, holder = draft.name(fighter), draft.fighters[fighter].held_by
    if holder is not None:
        yield f"{name} is held by {draft.name(holder)}, and must break free first."
    elif any(
        action.pending and action.is_hostile and action.target == fighter
        for other in draft.fighters
        if not draft.unable(other)
        for action in draft.actions(other)
    ):
        yield f"{name} is under attack, and can get away only with +declare flee."


def _has_won(draft: FightDraft, fighter: Fighter) -> bool:
    beaten = bool(fighter.foes) and not any(map(draft.standing, fighter.foes))
    return beaten and not draft.is_down(fighter.id)
