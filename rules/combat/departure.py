"""How someone stood as they left a fight. It is stored as JSON, so a new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass

from maple_shade.rules.combat.state import Fighter, Gap
from maple_shade.rules.durations import MINUTE

REMEMBERED_FOR = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class Departure:
    fighter: Fighter
    round: int
    chosen: bool
    """They left, fled or agreed to stop. Otherwise the fight ended around them."""
    faced: tuple[int, ...]
    unlocated: tuple[int, ...]
    """The snipers whom they had not located."""
    gaps: tuple[Gap, ...]
    spent_this_turn: Mapping[str, int]
