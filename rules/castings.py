"""What a caster chooses for one casting. A fight stores it, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum

from maple_shade.rules.pools import Pool


class Manner(StrEnum):
    COINCIDENTAL = "coincidental"
    VULGAR = "vulgar"
    WITNESSED = "vulgar before witnesses"


@dataclass(frozen=True, slots=True)
class Rank:
    """A power at one level, such as Forces 3."""

    trait: str
    level: int

    def __str__(self) -> str:
        return f"{self.trait} {self.level}"


@dataclass(frozen=True, slots=True)
class Casting:
    ranks: tuple[Rank, ...] = ()
    """What is cast, where no row of `powers` says."""
    manner: Manner = Manner.COINCIDENTAL
    points: int = 0
    """From the pool of that magic, beyond any row's cost."""
    realms: Pool | None = None
    """All that a cantrip works through."""
    bunk: int = 0
    roll: Pool | None = None
    """For an evocation that has no row."""
    difficulty: int | None = None
    """Of that roll."""
    modifier: int = 0
    """To the difficulty, for whatever the game cannot see."""
    goal: int = 0
    """The successes that a ritual is to reach."""
    most_rolls: int = 1
    description: str = ""
    openly: bool = False
    """The caster lets everyone see what it is."""
