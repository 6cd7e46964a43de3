"""One character as the rules see it. Times are IC seconds since 1970."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from maple_shade.rules.book import Rulebook
from maple_shade.rules.tables import Creature, Gear
from maple_shade.rules.terms import Term, Topic


class Harm(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class Fate(StrEnum):
    ALIVE = "alive"
    DYING = "dying"
    TORPOR = "in torpor"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Wounds:
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated


@dataclass(frozen=True, slots=True)
class HeldCondition:
    """A Condition that someone has."""

    name: str
    source_id: int | None = None
    source: str = ""
    tactic: str = ""
    until: int | None = None


Held = HeldCondition
"""Its name in release 0.1.0, which Tactics of a host's own still import."""


class PowerEffect(StrEnum):
    NONE = "none"
    INVISIBILITY = "invisibility"
    BLUR = "blur"
    DANGER_SENSE = "danger sense"
    TRAIT = "trait"


@dataclass(frozen=True, slots=True)
class Power:
    """A running power. The clock ends it at `until`; in a fight only `turns` counts."""

    name: str
    turns: int
    until: int | None
    effect: PowerEffect = PowerEffect.NONE
    amount: int = 0
    trait: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    of: str = ""
    in_use: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} of {self.of}" if self.of else self.name


@dataclass(frozen=True, slots=True)
class Character:
    book: Rulebook
    id: int = 0
    name: str = ""
    creature: str = "human"
    form: str = ""
    breed: str = ""
    virtue: str = ""
    vice: str = ""
    ratings: Mapping[str, int] = field(default_factory=dict)
    specialties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    spent: Mapping[str, int] = field(default_factory=dict)
    """Points gone from Willpower and the other pools."""
    wounds: Wounds = Wounds()
    fate: Fate = Fate.ALIVE
    conditions: tuple[HeldCondition, ...] = ()
    beats: int = 0
    experience: int = 0
    powers: tuple[Power, ...] = ()
    gear: tuple[Item, ...] = ()
    uses: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """When each thing with a limit was lately used."""
    heals_at: int | None = None
    willpower_at: int | None = None
    fighting: bool = False
    stunned_until: int | None = None
    """A stun that has outlasted its fight."""
    support: int = 0
    """Moral Support points."""
    support_defends: bool = False
    guard: int = 0
    """Moral Support points put on Defense against the next attack."""

    @property
    def kind(self) -> Creature:
        return self.book.creatures[self.creature]

    def rating(self, trait: str) -> int:
        """The dots on the sheet, before form and powers."""
        if trait in self.ratings:
            return self.ratings[trait]
        if trait in ("Resolve", "Composure"):
            return max(1, (self.rating("Willpower") + (trait == "Resolve")) // 2)
        return self.kind.pools.get(trait, self.book.traits[trait].start)

    def boosts(self, trait: str) -> list[Term]:
        """What form and running powers add to a trait."""
        from_form = self.book.forms[self.form].attributes.get(trait, 0) if self.form else 0
        terms = [Term(from_form, f"{self.form} form", Topic.CREATURES)] if from_form else []
        return terms + [
            Term(power.amount, power.name, Topic.TURNS)
            for power in self.powers
            if power.trait == trait
        ]

    def value(self, trait: str) -> int:
        return max(0, self.rating(trait) + sum(term.amount for term in self.boosts(trait)))

    def points(self, pool: str) -> int:
        return max(0, self.rating(pool) - self.spent.get(pool, 0))

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions)

    def using(self, *kinds: str) -> Gear | None:
        """What is wielded or worn of these kinds."""
        used = (self.book.gear[item.name] for item in self.gear if item.in_use)
        return next((gear for gear in used if gear.kind in kinds), None)

    def carries(self, name: str) -> bool:
        return any(item.name == name for item in self.gear)
