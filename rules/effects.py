"""What a trait, form, item, Condition or power does to its bearer, as typed values."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

from maple_shade.rules.terms import Term, Topic


class Affects(StrEnum):
    """What an effect changes or grants. Each value is its word in a phrase."""

    DICE = "die"
    DIFFICULTY = "difficulty"
    TRAIT = "trait"
    INITIATIVE = "initiative"
    HEALTH_LEVELS = "health level"
    EXTRA_ACTIONS = "extra action"
    INVISIBILITY = "invisibility"
    BLUR = "blur"
    DANGER_SENSE = "danger sense"


class RollKind(StrEnum):
    """What a roll is for. Most rolls are of several kinds."""

    ALL = "all rolls"
    """Those that wounds hinder."""
    PHYSICAL = "physical"
    SOCIAL = "social"
    MENTAL = "mental"
    ATTACK = "attack"
    CLOSE_ATTACK = "close attack"
    SHOT = "shot"
    DEFENSE = "defense"
    DODGE = "dodge"
    DAMAGE = "damage"
    SOAK = "soak"
    AMBUSH = "ambush"
    SPOTTING = "spotting"
    DANGER_SENSE = "danger sense"
    RESISTING = "resisting"
    # No phrase names these.
    BULLET_DODGE = "dodging a bullet"
    BODY_SOAK = "soaking with the body"
    GEAR_SOAK = "soaking with gear"
    RANGED_SOAK = "soaking a ranged attack with gear"


@dataclass(frozen=True, slots=True)
class Effect:
    affects: Affects
    amount: int = 1
    trait: str = ""
    per_dot: bool = False
    rolls: tuple[RollKind | str, ...] = ()
    """It counts in any of these kinds of roll, traits or Tactics. With none it always counts."""
    form: str = ""
    in_a_fight: bool = False
    surroundings: tuple[str, ...] = ()
    """It counts in any of these terrains or visibilities."""
    if_allowed: bool = False
    """It counts only at a storyteller's word."""


class Origin(IntEnum):
    """What kind of thing a source is. A roll lists them in this order."""

    TRAIT = auto()
    BODY = auto()
    POWER = auto()
    TASER = auto()
    GEAR = auto()
    SHIELD = auto()
    CONDITION = auto()


@dataclass(frozen=True, slots=True)
class Source:
    """Something that has effects, with the name and the rule that +why gives for them."""

    name: str
    origin: Origin
    rule: Topic
    effects: tuple[Effect, ...]
    camouflage: bool = False
    """Of all that is camouflage, only the best counts."""

    def term(self, amount: int, label: str = "") -> Term:
        return Term(amount, label or self.name, self.rule, private=self.origin is Origin.TRAIT)


type Sources = dict[str, tuple[Source, ...]]
"""By the name of a row. One that has no effects is left out."""


@dataclass(frozen=True, slots=True)
class TableSources:
    traits: Sources
    creatures: Sources
    forms: Sources
    gear: Sources
    conditions: Sources

    def traits_adding(self, affects: Affects) -> list[str]:
        raising = (
            name for name, on in self._of_traits() if on.affects is affects and on.amount > 0
        )
        return list(dict.fromkeys(raising))

    def allowable(self) -> list[str]:
        """The traits that help only at a storyteller's word."""
        return list(dict.fromkeys(name for name, effect in self._of_traits() if effect.if_allowed))

    def _of_traits(self) -> list[tuple[str, Effect]]:
        sources = (source for row in self.traits.values() for source in row)
        return [(source.name, effect) for source in sources for effect in source.effects]
