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


class FairDice:
    """Ten-sided dice from the operating system's generator."""

    loaded = False

    def throw(self, count: int) -> tuple[int, ...]:
        return tuple(secrets.randbelow(10) + 1 for _ in range(count))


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
