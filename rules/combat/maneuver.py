"""What every kind of action can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action, Kind

type Namer = Callable[[int | None], str]


class Maneuver(ABC):
    rolled = False
    """Roll switches apply to it."""
    while_held = False
    once = False
    """It throws no pool to be split, so it can be only one of a round's ordinary actions."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        """Why it cannot be done. `earlier` is what the actor will have done first."""
        yield from ()

    def describe(self, action: Action, name: Namer) -> str:
        target = f" {name(action.target)}" if action.target is not None else ""
        means = action.weapon or action.ability
        return f"{self.kind}{target} with {means}" if means else f"{self.kind}{target}"

    @abstractmethod
    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None: ...


def follows(earlier: Sequence[Action], *kinds: Kind, at: int | None = None) -> bool:
    return any(action.kind in kinds and at in (None, action.target) for action in earlier)
