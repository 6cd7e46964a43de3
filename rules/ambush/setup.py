"""How an ambush is laid. It is stored as JSON, so a new field needs a default."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from maple_shade.rules.ambush.directions import read_direction
from maple_shade.rules.combat.state import CLOSE, FARTHEST
from maple_shade.rules.names import choose, whole_number
from maple_shade.rules.refusal import Refusal, refuse_if_any

NEAR = 20
"""From beyond this many yards, an ambush is a ranged one."""
LUNGE = 5
_YARDS = re.compile(r"(?:at )?([+-]?[0-9][0-9.]*) *(?:y|yds?|yards?)?", re.IGNORECASE)
_OPTIONS = ("prone", "half cover", "behind", "camouflage", "lunging", "knows", "grapple")
_HINT = (
    "The options are <n> yards, a direction, prone, half cover, behind, camouflage <1 or 2>, "
    "lunging, knows and grapple."
)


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

    @property
    def ranged(self) -> bool:
        return self.yards > NEAR


def read_yards(typed: str) -> int | None:
    found = _YARDS.fullmatch(typed)
    return whole_number(found[1], "The yards", 1, FARTHEST) if found else None


def options_in(typed: str) -> list[str]:
    """Split at commas, other than the one in 1,000 yards."""
    pieces = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", typed).split(",")
    return [piece.strip() for piece in pieces if piece.strip()]


def with_options(given: Setup, typed: str) -> Setup:
    setup, problems = given, list[str]()
    for option in options_in(typed):
        try:
            setup = _with_option(setup, option)
        except Refusal as refusal:
            problems += refusal.reasons
    if given.ranged and not setup.ranged:
        problems.append(f"The line of fire is {given.yards} yards. To be closer, go there.")
    if setup.lunging and setup.yards > LUNGE:
        problems.append(f"A lunge is made from within {LUNGE} yards.")
    if setup.grapple and setup.ranged:
        problems.append(f"A grapple cannot come from beyond {NEAR} yards.")
    if setup.posture is not Posture.OPEN and not setup.ranged:
        problems.append(f"Cover and lying prone count only from beyond {NEAR} yards.")
    refuse_if_any(problems)
    return setup


def _with_option(setup: Setup, option: str) -> Setup:
    if yards := read_yards(option):
        return replace(setup, yards=yards)
    if direction := read_direction(option):
        return replace(setup, direction=direction)
    word, number = re.split(r" *(?=[-+0-9]|$)", option.lower().removeprefix("from "), maxsplit=1)
    name = choose("half cover" if word == "cover" else word, _OPTIONS, "option", _HINT)
    if name == "camouflage":
        return replace(setup, camouflage=whole_number(number or "1", "Camouflage", 1, 2))
    if number:
        raise Refusal(f"The option {name} takes no number.")
    if name in ("prone", "half cover"):
        # They do not stack, so the better holds.
        prone = name == "prone" or setup.posture is Posture.PRONE
        return replace(setup, posture=Posture.PRONE if prone else Posture.HALF_COVER)
    return replace(
        setup,
        behind=setup.behind or name == "behind",
        lunging=setup.lunging or name == "lunging",
        knows=setup.knows or name == "knows",
        grapple=setup.grapple or name == "grapple",
    )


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
