"""Starting and ending a fight, and coming into it and out of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from maple_shade.rules import turns
from maple_shade.rules.combat import damage, initiative, returning, sides, stun
from maple_shade.rules.combat.departure import Departure
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Ended, Note
from maple_shade.rules.combat.state import MOST_FIGHTERS, Fighter, FightState, Gap, Turn
from maple_shade.rules.refusal import Refusal, refuse_if_any

_LATECOMER = Turn(returning.DEFAULT_GUARD, declared=True, by_default=True, had_slot=True)


def start(
    context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = (), staged: bool = True
) -> StepResult:
    draft = gathered(context, fighters, gaps, staged)
    back = {key: left for key in draft.fighters if (left := returning.resume(draft, key))}
    sitting_out = {key: left for key, left in back.items() if left.chosen}
    for key, left in sitting_out.items():
        returning.sit_out(draft, key, left)
    initiative.begin_round(draft, rolled_already=sitting_out)
    return draft.result()


def gathered(
    context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap], staged: bool
) -> FightDraft:
    if not fighters:
        raise Refusal("A fight needs at least one fighter.")
    draft = FightDraft(FightState(gaps=tuple(gaps), staged=staged), context)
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
        if (left := returning.resume(draft, newcomer)) and left.chosen and draft.round:
            returning.take_old_place(draft, newcomer, left)
            returning.sit_out(draft, newcomer, left)
            continue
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


def end(
    fight: FightState,
    context: Context,
    winners: Sequence[int] | None = None,
    ended_by: Collection[int] = (),
    also_faced: Mapping[int, Departure] | None = None,
) -> StepResult:
    """End the fight. Unless named, the winners are the side whose opponents are down or gone.

    `also_faced` are those whose going has just brought it to an end.
    """
    draft = FightDraft(fight, context)
    draft.departures |= also_faced or {}
    earned = winners
    if winners is None:
        winners = sides.winners(draft)
        earned = [key for key in winners if _fought_in_earnest(draft, key)]
    draft.require(*winners)
    draft.events.append(Ended(tuple(winners)))
    for winner in earned or ():
        damage.end_conditions(draft, winner, "winning")
    for fighter in draft.fighters:
        _hand_back(draft, fighter, chosen=fighter in ended_by)
    draft.fighters.clear()
    return draft.result()


def depart(draft: FightDraft, fighter: int) -> None:
    _hand_back(draft, fighter, chosen=True)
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
        returning.restore_harm(draft, fighter.id)
    return list(newcomers)


def _hand_back(draft: FightDraft, fighter: int, chosen: bool) -> None:
    returning.note_departure(draft, fighter, chosen)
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


def _fought_in_earnest(draft: FightDraft, fighter: int) -> bool:
    """Neither looking on nor beating an NPC of one's own resolves anything."""
    return any(draft.context.runners.get(foe) != fighter for foe in draft.fighters[fighter].foes)
