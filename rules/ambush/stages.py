"""What is kept between the steps of an ambush. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, replace

from maple_shade.rules.ambush.contest import Result, result
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.combat.state import Cover, Fighter
from maple_shade.rules.plans import Roll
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
    known_as: str = ""
    """The name that the target went by when it was rolled."""
    hiding: Roll | None = None
    noticing: Roll | None = None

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
class Readiness:
    """What free turns taken outside a fight have gained, for the fight to come."""

    cover: Cover = Cover.NONE
    aiming_at: int | None = None
    aimed_turns: int = 0

    @classmethod
    def of(cls, fighter: Fighter) -> "Readiness":
        return cls(fighter.cover, fighter.aiming_at, fighter.aimed_turns)

    def given_to(self, fighter: Fighter) -> Fighter:
        return replace(
            fighter, cover=self.cover, aiming_at=self.aiming_at, aimed_turns=self.aimed_turns
        )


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
