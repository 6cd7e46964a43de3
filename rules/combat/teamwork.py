"""A Tactic as a fighter's action. A fight settles only when it comes, and who is still in it."""

from collections.abc import Iterator, Sequence

from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Cued, Event, Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import CLOSE, Action, FightState, Kind

_INTO_THE_CIRCLE = "step into the warded circle"


def entering_circle(fighter: int) -> Action:
    """A fight knows nothing of wards, so this too is cued for the world to do."""
    return Action(Kind.TACTIC, leader=fighter, text=_INTO_THE_CIRCLE)


def is_entering_circle(action: Action) -> bool:
    return action.kind is Kind.TACTIC and not action.tactic and action.text == _INTO_THE_CIRCLE


def attempt_of(action: Action) -> tuple[Kind, str, int | None, str | int | None]:
    """What every actor's part in one attempt has alike. `text` names a foe that need not fight."""
    return action.kind, action.tactic, action.leader, action.text or action.target


class TakePart(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if not draft.round:
            what = "Entering the circle" if is_entering_circle(action) else "A Tactic"
            yield f"{what} must wait until initiative is rolled."
        elif action.leader is None:
            yield f"{draft.name(actor)} has joined no Tactic. See help +tactic."
        elif action.yards and action.target is not None:
            reach = max(CLOSE, action.yards)
            whose = f"{draft.name(actor)}'s reach for {action.tactic}"
            yield from beyond(draft, actor, action, earlier, reach, whose)

    def describe(self, action: Action, name: Namer) -> str:
        if action.text:
            return f"{action.tactic} against {action.text}" if action.tactic else action.text
        on = "" if action.target is None else f" on {name(action.target)}"
        return f"{action.tactic}{on}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        if actor != action.leader:
            draft.change_turn(actor, in_place=True)
            draft.note(Note.IN_PLACE, actor, action.leader, text=action.tactic)


def leaderless(draft: FightDraft, actor: int, action: Action) -> list[str]:
    """Asked at a secondary's slot, since they may declare before the primary does."""
    if action.kind is not Kind.TACTIC or actor == action.leader or _is_coming(draft, action):
        return []
    return [f"{draft.name(action.leader)} is not leading it this round."]


def part_in(draft: FightDraft, fighter: int, tactic: Action) -> int | None:
    """Which of their actions is a part in this same attempt, if any is."""
    same = attempt_of(tactic)
    found = (at for at, action in enumerate(draft.actions(fighter)) if attempt_of(action) == same)
    return next(found, None)


def _is_coming(draft: FightDraft, action: Action) -> bool:
    if action.leader is None or action.leader not in draft.fighters:
        return False
    index = part_in(draft, action.leader, action)
    return index is not None and draft.actions(action.leader)[index].pending


def driven_out(fight: FightState, context: Context, fighter: int) -> StepResult:
    """A Tactic has put them out, so whatever they had yet to do this round is lost."""
    draft = FightDraft(fight, context)
    draft.break_grips(fighter)
    draft.change_turn(fighter, actions=(), declared=True, had_slot=True)
    return draft.result()


def cue_in(events: Sequence[Event]) -> Cued | None:
    return next((event for event in reversed(events) if isinstance(event, Cued)), None)
