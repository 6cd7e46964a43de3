"""How an ambush is laid. It is stored as JSON, so a new field needs a default."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from maple_shade.rules.combat.state import CLOSE, NEAR

LUNGE = 5


class Posture(StrEnum):
    OPEN = "in the open"
    HALF_COVER = "in half cover"
    PRONE = "prone"


@dataclass(frozen=True, slots=True)
class Visibility:
    name: str = "clear"
    difficulty: int = 0


@dataclass(frozen=True, slots=True)
class Setup:
    yards: int = CLOSE
    direction: str = ""
    """Where the ambusher is, from the target."""
    posture: Posture = Posture.OPEN
    behind: bool = False
    camouflage: int = 0
    lunging: bool = False
    knows: bool = False
    """The ambusher knows of the target's Danger Sense."""
    grapple: bool = False
    visibility: Visibility = Visibility()
    surroundings: tuple[str, ...] = ()
    """What the ambusher's camouflage may fit: a terrain, or the night."""
    thrown: bool = False

    @property
    def ranged(self) -> bool:
        return self.yards > NEAR


def objections(setup: Setup, given: Setup) -> Iterator[str]:
    """Why an ambush cannot be laid so, where the ground gives it `given`."""
    if setup.yards < given.yards and given.yards > CLOSE:
        yield f"The line of fire is {given.yards} yards. To be closer, go there."
    if setup.lunging and setup.yards > LUNGE:
        yield f"A lunge is made from within {LUNGE} yards."
    if setup.grapple and setup.ranged:
        yield f"A grapple cannot come from beyond {NEAR} yards."
    if setup.grapple and setup.thrown:
        yield "Choose one of grapple or throw."
    if setup.posture is not Posture.OPEN and not setup.ranged:
        yield f"Cover and lying prone count only from beyond {NEAR} yards."


def claims(setup: Setup, given: Setup) -> tuple[str, ...]:
    """What the ambusher says, beyond what the room and its sightlines give."""
    said = {
        f"the range is {setup.yards} yards": setup.yards != given.yards,
        f"the direction is {setup.direction}": setup.direction != given.direction,
        f"is {setup.posture}": setup.posture is not Posture.OPEN,
        "the target faces away": setup.behind,
        f"has camouflage {setup.camouflage}": setup.camouflage,
        "lunges": setup.lunging,
        "knows of the target's Danger Sense": setup.knows,
    }
    return tuple(words for words, applies in said.items() if applies)
