"""Range, cover and facing, and who has located whom.

In the steps here, `by` is the player who claims the change; a storyteller gives none.
"""

from collections.abc import Iterator

from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import CLOSE, FARTHEST, Cover, FightState, Way
from maple_shade.rules.refusal import Refusal, refuse_if_any


def set_range(
    fight: FightState, context: Context, one: int, other: int, yards: int, by: int | None = None
) -> StepResult:
    draft = _for_a_pair(fight, context, one, other, by)
    if yards > CLOSE:
        for holder, held in ((one, other), (other, one)):
            if draft.fighters[holder].holding == held:
                if by is not None:
                    raise Refusal(f"{draft.name(holder)} has hold of {draft.name(held)}.")
                draft.release(holder)
    draft.set_yards(one, other, yards)
    _tell_range(draft, one, other)
    return draft.result()


def set_behind(
    fight: FightState,
    context: Context,
    one: int,
    other: int,
    behind: bool = True,
    by: int | None = None,
) -> StepResult:
    """Put the first behind the second, or in front of them again."""
    draft = _for_a_pair(fight, context, one, other, by)
    if behind:
        get_behind(draft, one, other)
    else:
        face(draft, other, one)
    return draft.result()


def set_cover(
    fight: FightState, context: Context, fighter: int, cover: Cover, by: int | None = None
) -> StepResult:
    draft = FightDraft(fight, context)
    draft.require(fighter)
    if by is not None:
        refuse_if_any([*not_located(draft, by, fighter), *_too_late_to_claim(draft, by)])
    take_cover(draft, fighter, cover)
    return draft.result()


def locate(fight: FightState, context: Context, seeker: int, fighter: int) -> StepResult:
    draft = FightDraft(fight, context)
    draft.require(seeker, fighter)
    if draft.hidden_from(seeker, fighter):
        draft.change(fighter, unlocated_by=_less(draft.fighters[fighter].unlocated_by, seeker))
        draft.note(Note.LOCATED, seeker, fighter)
    return draft.result()


def not_located(draft: FightDraft, seeker: int, fighter: int) -> Iterator[str]:
    if draft.hidden_from(seeker, fighter):
        yield f"{draft.name(seeker)} has not located {draft.name(fighter)}, and may only flee them."


def take_cover(draft: FightDraft, fighter: int, cover: Cover) -> None:
    draft.change(fighter, cover=cover)
    if not draft.unlocated(fighter):
        draft.note(Note.COVER, fighter, text=cover)


def get_behind(draft: FightDraft, one: int, other: int) -> None:
    draft.change(other, behind=_less(draft.fighters[other].behind, one))
    draft.change(one, behind=(*_less(draft.fighters[one].behind, other), other))
    if not draft.unlocated(one) and not draft.unlocated(other):
        draft.note(Note.BEHIND, one, other)


def face(draft: FightDraft, one: int, other: int) -> None:
    draft.change(other, behind=_less(draft.fighters[other].behind, one))
    if not draft.unlocated(one) and not draft.unlocated(other):
        draft.note(Note.FACING, one, other)


def run(draft: FightDraft, runner: int, other: int | None, further: int) -> None:
    """Change the range to one other, or to everyone. A runner leaves any cover."""
    draft.change(runner, cover=Cover.NONE, behind=())
    if other is not None:
        _widen(draft, runner, other, further)
        if not draft.unlocated(runner):
            way = Way.AWAY if further > 0 else Way.TOWARD
            draft.note(Note.RAN, runner, other, text=way)
        _tell_range(draft, runner, other)
        return
    for gap in [gap for pair, gap in draft.gaps.items() if runner in pair]:
        _widen(draft, gap.one, gap.other, further)
    draft.change(runner, apart=min(FARTHEST, draft.fighters[runner].apart + further))
    if not draft.unlocated(runner):
        draft.note(Note.MOVED, runner, text=f"{Way.AWAY} everyone")


def _widen(draft: FightDraft, one: int, other: int, further: int) -> None:
    draft.set_yards(one, other, min(FARTHEST, max(CLOSE, draft.yards(one, other) + further)))


def _tell_range(draft: FightDraft, one: int, other: int) -> None:
    if (yards := draft.public_yards(one, other)) is not None:
        draft.note(Note.RANGE, one, other, yards)


def _for_a_pair(
    fight: FightState, context: Context, one: int, other: int, by: int | None
) -> FightDraft:
    draft = FightDraft(fight, context)
    draft.require(one, other)
    if one == other:
        raise Refusal("Name two different fighters.")
    if by is not None:
        refuse_if_any([*not_located(draft, by, one), *not_located(draft, by, other)])
        refuse_if_any(_too_late_to_claim(draft, by))
    return draft


def claims_are_free(draft: FightDraft) -> bool:
    """Whether a player may still simply say where they stand."""
    return draft.round <= 1 and not any(one.turn.declared for one in draft.fighters.values())


def _too_late_to_claim(draft: FightDraft, claimant: int) -> list[str]:
    if claims_are_free(draft):
        return draft.unable(claimant)
    return [
        "Now that declaring has begun, that takes an action or a storyteller: +declare move "
        "toward, away from, behind or to face <name>, or +declare cover <kind>."
    ]


def _less(fighters: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(fighter for fighter in fighters if fighter != gone)
