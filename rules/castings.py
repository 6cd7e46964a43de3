"""What a caster chooses for one casting. A fight stores it, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum

from maple_shade.rules.effects import UNSEEN
from maple_shade.rules.phrases import listed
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

    @property
    def name(self) -> str:
        """Of one that has no row."""
        return listed(map(str, self.ranks))

    @property
    def is_covert(self) -> bool:
        return self.manner is Manner.COINCIDENTAL and not self.openly

    def as_shown(self, name: str) -> str:
        """What onlookers learn of a power of that name. None can miss a vulgar spell."""
        if self.is_covert:
            return UNSEEN
        return self._described("vulgar magic" if self.ranks and not self.openly else name)

    def in_full(self, name: str) -> str:
        return self._described(
            name if self.manner is Manner.COINCIDENTAL else f"{name}, {self.manner}"
        )

    def _described(self, name: str) -> str:
        return f"{name} ({self.description})" if self.description else name
