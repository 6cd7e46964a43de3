"""A roll before and after it is thrown.

These are stored as JSON with every roll, so a new field needs a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from maple_shade.rules.terms import Tally, Term

MOST_DICE = 100
HIGHEST_DIFFICULTY = 30


class System(StrEnum):
    CLASSIC = "classic"
    CHRONICLES = "chronicles"


class Verdict(StrEnum):
    BOTCH = "botch"
    DRAMATIC_FAILURE = "dramatic failure"
    FAILURE = "failure"
    SUCCESS = "success"
    EXCEPTIONAL = "exceptional success"


@dataclass(frozen=True, slots=True)
class Switches:
    """What the roller chose."""

    willpower: bool = False
    specialty: bool = False
    lucky: bool = False
    steadfast: bool = False
    shaken: bool = False
    no_wound: bool = False
    again: int = 10
    """The lowest face that adds a die; 0 for none."""
    rote: bool = False
    dramatic: bool = False
    using: tuple[str, ...] = ()
    """The sources whose effects they claim."""

    def setting(self, names: Iterable[str], chosen: bool) -> "Switches":
        changes: dict[str, Any] = dict.fromkeys(names, chosen)
        return replace(self, **changes)


@dataclass(frozen=True, slots=True)
class Plan:
    """All that decides a roll but the faces. Throwing it and its odds both start here."""

    system: System
    title: str
    dice: Tally
    difficulty: Tally = field(default_factory=Tally)
    threshold: int = 0
    switches: Switches = field(default_factory=Switches)
    purpose: str = ""
    claims: tuple[str, ...] = ()
    ones_cancel: bool = True
    can_botch: bool = True
    willpower_dice: int = 0
    """The dice that Willpower bought, where it bought no success."""
    automatic: Tally = field(default_factory=Tally)
    """Successes that effects add or take away."""
    granted: tuple[Term, ...] = ()
    """The effects that gave it 9-again, 8-again or rote."""
    taint: Term | None = None
    """The trait against which an evocation's successful dice are read."""
    cover: str = ""
    """All that onlookers learn of it, but for its verdict."""


@dataclass(frozen=True, slots=True)
class Throw:
    """One cast of a plan's dice, and the sum that gave its successes."""

    verdict: Verdict
    count: Tally = field(default_factory=Tally)
    faces: tuple[int, ...] = ()
    rerolls: tuple[int, ...] = ()
    again: tuple[int, ...] = ()

    @property
    def successes(self) -> int:
        return self.count.total


@dataclass(frozen=True, slots=True)
class Roll:
    plan: Plan
    throw: Throw
    before_luck: Throw | None = None
    """The failed throw that Lucky replaced."""
    loaded: bool = False
    spent_willpower: bool = False
    kept_willpower: bool = False
    resolved: tuple[str, ...] = ()
    """The Conditions that this roll ended, each with its source."""
    resolved_names: tuple[str, ...] = ()
    """The same without their sources, which are not for onlookers."""

    @property
    def successes(self) -> int:
        return self.throw.successes

    @property
    def verdict(self) -> Verdict:
        return self.throw.verdict
