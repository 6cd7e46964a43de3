"""Where faces come from."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    @property
    def loaded(self) -> bool:
        """Whether the next face was chosen beforehand."""

    def throw(self, count: int) -> tuple[int, ...]: ...


def fair_faces(count: int, sides: int) -> tuple[int, ...]:
    """From the operating system's generator."""
    return tuple(secrets.randbelow(sides) + 1 for _ in range(count))


class FairDice:
    """Ten-sided."""

    loaded = False

    def throw(self, count: int) -> tuple[int, ...]:
        return fair_faces(count, 10)


class LoadedDice:
    """Shows the given faces in order, and is fair after that."""

    def __init__(self, faces: Iterable[int], fair_thrown: int = 0) -> None:
        self.faces = deque(faces)
        self.fair_thrown = fair_thrown

    @property
    def loaded(self) -> bool:
        return bool(self.faces)

    def throw(self, count: int) -> tuple[int, ...]:
        chosen = [self.faces.popleft() for _ in range(min(count, len(self.faces)))]
        self.fair_thrown += count - len(chosen)
        return (*chosen, *FairDice().throw(count - len(chosen)))
