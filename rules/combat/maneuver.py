"""What every kind of action can do, and the reading of the words that follow its verb."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.names import fold, pick
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal

type Namer = Callable[[int | None], str]

LONGEST_TEXT = 200


class Maneuver(ABC):
    form = ""
    """What follows the verb."""
    rolled = False
    """Roll switches apply to it."""
    while_held = False
    once = False
    """It throws no pool to be split, so it can be only one of a round's ordinary actions."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    @property
    def usage(self) -> str:
        return f"{self.kind} {self.form}".strip()

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        if words:
            raise Refusal(f"Nothing follows {self.kind}, so {quoted(words)} has no meaning.")
        return Action(self.kind)

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        """Why it cannot be done. `earlier` is what the actor will have done first."""
        yield from ()

    def describe(self, action: Action, name: Namer) -> str:
        target = f" {name(action.target)}" if action.target is not None else ""
        means = action.weapon or action.ability
        return f"{self.kind}{target}" + f" with {means}" * bool(means)

    @abstractmethod
    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None: ...


def split_at(word: str, words: str) -> tuple[str, str]:
    """What comes before and after the last use of a word."""
    found = re.fullmatch(rf"(?:(.*) )?{word} (.*)", words, re.IGNORECASE)
    return (found[1] or "", found[2]) if found else (words, "")


def without(pattern: str, words: str) -> str:
    """Without a word that people put first, such as the `at` of `aim at Bob`."""
    return re.sub(rf"^(?:{pattern}) +", "", words, flags=re.IGNORECASE)


def named_target(draft: FightDraft, actor: int, typed: str) -> int:
    others = {draft.name(fighter): fighter for fighter in draft.fighters if fighter != actor}
    if fold(typed) in ("me", "self", fold(draft.name(actor))):
        raise Refusal(f"{draft.name(actor)} cannot be their own target.")
    if not others:
        raise Refusal("Nobody else is in this fight. Others come in with +combat/join.")
    return pick(typed, others, "fighter")


def short_text(words: str) -> str:
    if len(words) > LONGEST_TEXT:
        raise Refusal(f"Say it in at most {LONGEST_TEXT} characters, and pose the rest.")
    return words


def follows(earlier: Sequence[Action], *kinds: Kind, at: int | None = None) -> bool:
    return any(action.kind in kinds and at in (None, action.target) for action in earlier)
