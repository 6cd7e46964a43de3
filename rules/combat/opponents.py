"""The cost of fighting several at once, and the agreement to do without it."""

from collections import defaultdict
from collections.abc import Sequence

from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import CLOSE_ATTACKS, Fighter, FightState
from maple_shade.rules.terms import Term, Topic

HIGHEST_RISE = 4


def waive(
    fight: FightState, context: Context, fighters: Sequence[int], consent: bool = True
) -> StepResult:
    draft = FightDraft(fight, context)
    draft.require(*fighters)
    for fighter in fighters:
        draft.change(fighter, waives=consent)
    missing = len(dissenters(draft))
    for fighter in fighters:
        draft.note(Note.CONSENTED if consent else Note.CONSENT_WITHDRAWN, fighter, number=missing)
    if fighters and not missing:
        draft.note(Note.WAIVED, fighters[0])
    if draft.under_way:
        recount(draft)
    return draft.result()


def dissenters(draft: FightDraft) -> list[int]:
    fighters = draft.fighters.values()
    return [fighter.id for fighter in fighters if not (fighter.waives or draft.is_down(fighter.id))]


def recount(draft: FightDraft) -> None:
    """Count everyone's opponents at once, so that no roll has to look at the whole fight."""
    targets, attackers, close = (defaultdict[int, set[int]](set) for _ in range(3))
    for fighter in draft.fighters.values() if dissenters(draft) else ():
        for action in fighter.turn.actions:
            if action.is_hostile and action.target is not None:
                targets[fighter.id].add(action.target)
                attackers[action.target].add(fighter.id)
                if action.kind in CLOSE_ATTACKS:
                    close[fighter.id].add(action.target)
                    close[action.target].add(fighter.id)
    for key, fighter in draft.fighters.items():
        count = len(close[key]) if len(targets[key]) > 1 or len(attackers[key]) > 1 else 0
        if count != fighter.turn.opponents:
            draft.change_turn(key, opponents=count)


def rise(fighter: Fighter) -> Term:
    count = fighter.turn.opponents
    return Term(min(HIGHEST_RISE, max(0, count - 1)), f"for {count} opponents", Topic.OPPONENTS)
