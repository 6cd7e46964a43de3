"""What is kept between the steps of an ambush. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass

from maple_shade.rules.ambush.contest import Result, result
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.terms import Tally, Term


@dataclass(frozen=True, slots=True)
class AmbushState:
    """The contest has been rolled, and the attack has yet to come."""

    setup: Setup
    stealth: int
    detection: int
    difficulty: Tally
    """The defender's, uncapped."""
    alert: bool = False
    """Danger Sense gave one success."""
    aimed: int = 0
    cancelled: bool = False

    @property
    def result(self) -> Result:
        return result(self.stealth, self.detection)

    @property
    def margin(self) -> int:
        return max(0, self.stealth - self.detection)

    @property
    def turns_left(self) -> int:
        return self.margin - self.aimed

    @property
    def defended(self) -> bool:
        return self.alert or self.result is Result.TIE


@dataclass(frozen=True, slots=True)
class Trace:
    """A shot that its target may try to follow back."""

    target: int
    loud: bool


@dataclass(frozen=True, slots=True)
class Sniping:
    """What a fight needs to know of the ranged ambush that opened it."""

    sniper: int
    setup: Setup
    shot_terms: tuple[Term, ...] = ()
    stealth: int = 0
    difficulty: Tally = Tally()  # noqa: RUF009 (it is frozen)
    traces: tuple[Trace, ...] = ()
