"""Dice of any size, added up. No rule calls for them: they are for a table's own use."""

from collections.abc import Sequence
from dataclasses import dataclass

from maple_shade.rules.dice import fair_faces

MOST_SIDES = 1000
LARGEST_BONUS = 1000


@dataclass(frozen=True, slots=True)
class Handful:
    """Dice of one size, as in 2d6. A negative count takes them from the total."""

    count: int
    sides: int


@dataclass(frozen=True, slots=True)
class PlainDice:
    handfuls: Sequence[Handful]
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class PlainThrow:
    dice: PlainDice
    faces: Sequence[Sequence[int]]
    """For each handful."""

    @property
    def total(self) -> int:
        signs = (1 if handful.count > 0 else -1 for handful in self.dice.handfuls)
        sums = (sign * sum(faces) for sign, faces in zip(signs, self.faces, strict=True))
        return sum(sums) + self.dice.bonus


def throw(dice: PlainDice) -> PlainThrow:
    return PlainThrow(dice, [fair_faces(abs(one.count), one.sides) for one in dice.handfuls])
