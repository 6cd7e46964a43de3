"""Moving and fleeing, and the actions that the game only records."""

import re
from collections.abc import Iterator, Sequence

from maple_shade.rules.character import Character
from maple_shade.rules.combat import positions, roster
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.maneuver import Maneuver, Namer, follows, named_target, short_text
from maple_shade.rules.combat.state import CLOSE, FARTHEST, Action, Cover, Kind, Way
from maple_shade.rules.names import fold, matching, whole_number
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal

RUN_YARDS = 20
RUN_YARDS_PER_DEXTERITY = 3
_STANCES = {
    Cover.COVER: ("to cover", "cover", "into cover", "behind cover"),
    Cover.PRONE: ("prone", "down"),
    Cover.NONE: ("into the open", "up", "stand", "stand up", "out of cover"),
}
_WAYS = {
    Way.FACING: "to face|face",
    Way.TOWARD: "towards?|closer to|to",
    Way.AWAY: "away from|back from|away|back",
    Way.BEHIND: "behind",
}
_DISTANCE = re.compile(r"(?:^| )(?:by )?(-?[0-9.]+) ?(?:yards?|yds?)\b", re.IGNORECASE)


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
    form = "<where>"
    once = True

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        if not words:
            raise Refusal(
                "Say where: move toward <name>, away [from <name>], behind <name>, "
                "to face <name>, to cover, prone or up."
            )
        for cover, phrases in _STANCES.items():
            if fold(words) in phrases:
                return Action(self.kind, cover=cover)
        distance = _DISTANCE.search(words)
        yards = whole_number(distance[1], "The yards", 1, FARTHEST) if distance else None
        rest = _DISTANCE.sub("", words, count=1).strip()
        for way, pattern in _WAYS.items():
            if found := re.fullmatch(rf"(?:{pattern})(?: (.+))?", rest, re.IGNORECASE):
                name = found[1] or ""
                if way is Way.AWAY and not name:
                    return Action(self.kind, way=way, yards=yards)
                # "to the door" is scenery, but "to Bbo" is a slip that must not cost a turn.
                scenery = re.match(r"(?i)(?:the|an?|my) ", name)
                if not scenery or matching(name, map(draft.name, draft.fighters)):
                    return Action(self.kind, named_target(draft, actor, name), way=way, yards=yards)
        return Action(self.kind, text=short_text(words))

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
            return f"move {_STANCES[action.cover][0]}"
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
        draft.note(Note.FLED, actor)
        roster.depart(draft, actor)


class Pass(Maneuver):
    while_held = True

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.PASSED, actor)


class Other(Maneuver):
    form = "<text>"

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        if not words:
            raise Refusal("Say what it is, as in: other bar the door.")
        return Action(self.kind, text=short_text(words))

    def describe(self, action: Action, name: Namer) -> str:
        return f"other: {action.text}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.note(Note.OTHER, actor, text=action.text)
