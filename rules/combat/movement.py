"""Moving and fleeing, and the actions that the game only records."""

from collections.abc import Iterator, Sequence

from maple_shade.rules.character import Character
from maple_shade.rules.combat import positions, roster
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer, follows
from maple_shade.rules.combat.state import CLOSE, Action, Cover, Kind, Way
from maple_shade.rules.phrases import counted

RUN_YARDS = 20
RUN_YARDS_PER_DEXTERITY = 3
_STANCES = {Cover.COVER: "to cover", Cover.PRONE: "prone", Cover.NONE: "into the open"}


def run_yards(who: Character) -> int:
    return RUN_YARDS + RUN_YARDS_PER_DEXTERITY * max(0, who.value("Dexterity"))


def beyond(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action], reach: int, what: str
) -> Iterator[str]:
    """Objects if the target is too far, even after the moves declared before this action."""
    assert action.target is not None
    closing = sum(
        other.yards or run_yards(draft.who(actor))
        for other in earlier
        if other.way is Way.TOWARD and other.target == action.target
    )
    if draft.yards(actor, action.target) - closing > reach:
        yards = draft.public_yards(actor, action.target)
        away = "" if yards is None else f" {counted(yards, 'yard')} away,"
        name = draft.name(action.target)
        yield f"{name} is{away} out of {what}. It takes a move toward {name} first."


def _holding_on(draft: FightDraft, actor: int, earlier: Sequence[Action]) -> Iterator[str]:
    held = draft.fighters[actor].holding
    if held is not None and not follows(earlier, Kind.LET_GO):
        yield f"{draft.name(actor)} must let go of {draft.name(held)} first."


class Reposition(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from _holding_on(draft, actor, earlier)
        if action.way is Way.BEHIND:
            yield from beyond(draft, actor, action, earlier, CLOSE, "reach")
        if (action.yards or 0) > (most := run_yards(draft.who(actor))):
            yield f"{draft.name(actor)} can cover at most {most} yards with one action."

    def describe(self, action: Action, name: Namer) -> str:
        if action.cover:
            return f"move {_STANCES[action.cover]}"
        if action.way is None:
            return f"move {action.text}"
        whom = "everyone" if action.target is None else name(action.target)
        far = f" {counted(action.yards, 'yard')}" if action.yards else ""
        return f"move{far} {action.way} {whom}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        target = action.target
        if action.cover:
            positions.take_cover(draft, actor, action.cover)
        elif action.way is None:
            draft.note(Note.MOVED, actor, text=action.text)
        elif target is not None and action.way is Way.BEHIND:
            positions.get_behind(draft, actor, target)
        elif target is not None and action.way is Way.FACING:
            positions.face(draft, actor, target)
        else:
            yards = action.yards or run_yards(draft.who(actor))
            positions.run(draft, actor, target, yards if action.way is Way.AWAY else -yards)


class Flee(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from _holding_on(draft, actor, earlier)

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        deeds = [one for one in draft.actions(actor) if one.kind not in (Kind.FLEE, Kind.LET_GO)]
        if deeds and draft.round:
            draft.change_turn(actor, fleeing=True)
            draft.note(Note.FLEEING, actor)
        else:
            get_away(draft, actor)


def get_away(draft: FightDraft, fighter: int) -> None:
    draft.note(Note.FLED, fighter)
    roster.depart(draft, fighter)


class Pass(Maneuver):
    while_held = True

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.PASSED, actor)


class Other(Maneuver):
    def describe(self, action: Action, name: Namer) -> str:
        return f"other: {action.text}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.OTHER, actor, text=action.text)
