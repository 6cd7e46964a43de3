"""What a trait, form, item, Condition, power or ruling does to its bearer, as typed values.

An Effect is stored as JSON with whatever lasts, so a new field needs a default.
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

from msgspec import Struct

from maple_shade.rules.terms import Term, Topic

UNSEEN = "something unseen"


class Affects(StrEnum):
    """What an effect changes or grants. Each value is its word in a phrase."""

    DICE = "die"
    DIFFICULTY = "difficulty"
    SUCCESSES = "success"
    TRAIT = "trait"
    INITIATIVE = "initiative"
    HEALTH_LEVELS = "health level"
    EXTRA_ACTIONS = "extra action"
    IGNORE_WOUNDS = "ignore wounds"
    NINE_AGAIN = "9-again"
    EIGHT_AGAIN = "8-again"
    ROTE = "rote"
    FIXED_TRAIT = "is"
    INVISIBILITY = "invisibility"
    BLUR = "blur"
    DANGER_SENSE = "danger sense"
    WEAPONS = "natural weapons"
    """Those of the power whose name its source bears."""


OF_CHRONICLES = (Affects.NINE_AGAIN, Affects.EIGHT_AGAIN, Affects.ROTE)
IN_ROLLS = frozenset(
    (Affects.DICE, Affects.DIFFICULTY, Affects.SUCCESSES, Affects.IGNORE_WOUNDS, *OF_CHRONICLES)
)
"""These mean nothing outside a roll."""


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
    FRENZY = "frenzy"
    INCOMING_ATTACK = "incoming attack"
    INCOMING_CLOSE_ATTACK = "incoming close attack"
    INCOMING_SHOT = "incoming shot"
    INCOMING_SPOTTING = "incoming spotting"
    # No phrase names these.
    BULLET_DODGE = "dodging a bullet"
    BODY_SOAK = "soaking with the body"
    GEAR_SOAK = "soaking with gear"
    RANGED_SOAK = "soaking a ranged attack with gear"


INCOMING: dict[str, RollKind] = {
    RollKind.INCOMING_ATTACK: RollKind.ATTACK,
    RollKind.INCOMING_CLOSE_ATTACK: RollKind.CLOSE_ATTACK,
    RollKind.INCOMING_SHOT: RollKind.SHOT,
    RollKind.INCOMING_SPOTTING: RollKind.SPOTTING,
}
"""For each that changes others' rolls at the bearer, what kind of roll theirs is."""


@dataclass(frozen=True, slots=True)
class Effect:
    affects: Affects
    amount: int = 1
    trait: str = ""
    per_dot: bool = False
    rolls: tuple[str, ...] = ()
    """It counts in any of these RollKinds, traits, Tactics or powers. With none, in any roll."""
    form: str = ""
    in_a_fight: bool = False
    surroundings: tuple[str, ...] = ()
    """It counts where all of these hold: a terrain, a visibility, or one of each."""
    against: tuple[str, ...] = ()
    """It counts against any of these creatures or kinds of entity."""
    if_claimed: bool = False
    if_allowed: bool = False
    """It counts only at a storyteller's word."""

    @property
    def depends_on_the_roll(self) -> bool:
        return bool(self.rolls or self.affects in IN_ROLLS or self.against or self.if_claimed)

    @property
    def hinders(self) -> bool:
        """Whether its bearer is the worse for it."""
        if self.affects is Affects.FIXED_TRAIT:
            return True
        harder = (self.amount > 0) == (self.affects is Affects.DIFFICULTY)
        return harder != any(roll in INCOMING for roll in self.rolls)


class Origin(IntEnum):
    """What kind of thing a source is. A roll lists them in this order."""

    TRAIT = auto()
    BODY = auto()
    POWER = auto()
    TASER = auto()
    GEAR = auto()
    SHIELD = auto()
    CONDITION = auto()
    OPPONENT = auto()


class KnownTo(StrEnum):
    """Who may learn a source's name. Storytellers always may."""

    ALL = "all"
    BEARER = "bearer"
    STORYTELLERS = "storytellers"


class Source(Struct, frozen=True):
    """Something that has effects, with the name and the rule that +why gives for them."""

    name: str
    origin: Origin
    rule: Topic
    effects: tuple[Effect, ...]
    known_to: KnownTo = KnownTo.ALL
    camouflage: bool = False
    """Of all that is camouflage, only the best counts."""

    def term(self, amount: int, label: str = "") -> Term:
        return Term(
            amount,
            label or self.name,
            self.rule,
            private=self.known_to is KnownTo.BEARER,
            unseen=self.known_to is KnownTo.STORYTELLERS,
        )


type Sources = dict[str, tuple[Source, ...]]
"""By the name of a row. One that has no effects is left out."""


@dataclass(frozen=True, slots=True)
class TableSources:
    traits: Sources
    creatures: Sources
    forms: Sources
    gear: Sources
    conditions: Sources
    tactics: Sources
    options: dict[tuple[str, str], Source]
    """By choice and option."""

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
