"""What a power, a Tactic or a ruling does once, as typed values."""

from dataclasses import dataclass, replace
from enum import StrEnum

from maple_shade.rules.effects import Effect


class Harm(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class Quality(StrEnum):
    """What damage is, besides how bad."""

    FIRE = "fire"
    SILVER = "silver"
    BULLET = "bullet"
    UNSOAKABLE = "unsoakable"


@dataclass(frozen=True, slots=True)
class Amount:
    number: int
    per_success: bool = False

    def at(self, successes: int) -> int:
        return self.number * successes if self.per_success else self.number


@dataclass(frozen=True, slots=True)
class Span:
    """How long an effect lasts. With no unit it is for the scene."""

    amount: Amount = Amount(1)
    unit: str = ""
    """"turn", or one of durations.UNITS."""


@dataclass(frozen=True, slots=True)
class Damage:
    amount: Amount
    harm: Harm
    rolled: bool = False
    """The amount is dice, and not levels."""
    qualities: tuple[Quality, ...] = ()


@dataclass(frozen=True, slots=True)
class Healing:
    amount: Amount
    harm: Harm | None = None
    """With none, lethal and then bashing."""


@dataclass(frozen=True, slots=True)
class PoolChange:
    amount: Amount
    pool: str
    gained: bool


@dataclass(frozen=True, slots=True)
class Stunning:
    turns: Amount


@dataclass(frozen=True, slots=True)
class Affliction:
    condition: str


@dataclass(frozen=True, slots=True)
class Relief:
    condition: str


@dataclass(frozen=True, slots=True)
class Lasts:
    effect: Effect
    span: Span | None
    """With none, it lasts until a storyteller ends it."""
    per_success: bool = False
    stacks: bool = False


@dataclass(frozen=True, slots=True)
class Telling:
    text: str


type Result = Damage | Healing | PoolChange | Stunning | Affliction | Relief | Lasts | Telling


def scaled(result: Result, successes: int) -> Result:
    """With each `per success` worked out."""
    match result:
        case Damage() | Healing() | PoolChange():
            return replace(result, amount=Amount(result.amount.at(successes)))
        case Stunning(turns):
            return Stunning(Amount(turns.at(successes)))
        case Lasts(effect, span, per_success, stacks):
            effect = replace(effect, amount=Amount(effect.amount, per_success).at(successes))
            return Lasts(
                effect, span and Span(Amount(span.amount.at(successes)), span.unit), False, stacks
            )
    return result


def is_hostile(result: Result) -> bool:
    match result:
        case PoolChange():
            return not result.gained
        case Lasts():
            return result.effect.hinders
    return isinstance(result, Damage | Stunning | Affliction)
