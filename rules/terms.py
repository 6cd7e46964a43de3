"""Sums that remember where each part came from."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct


class Topic(StrEnum):
    """A page of the rules. The values are stored with every roll."""

    DICE = "dice"
    THRESHOLD = "threshold"
    CHRONICLES = "chronicles"
    TRAITS = "traits"
    CREATURES = "creatures"
    HEALTH = "health"
    MERITS = "merits"
    CONDITIONS = "conditions"
    CREATION = "creation"
    EXPERIENCE = "experience"
    TIME = "time"
    TURNS = "turns"
    RESOURCES = "resources"
    GEAR = "gear"
    INITIATIVE = "initiative"
    ATTACKS = "attacks"
    DAMAGE = "damage"
    SOAK = "soak"
    STUN = "stun"
    DEFENSE = "defense"
    OPPONENTS = "opponents"
    SHIELDS = "shields"
    GRAPPLE = "grapple"
    RETARGET = "retarget"
    TASER = "taser"
    TOUCH = "touch"
    MANEUVERS = "maneuvers"
    FAIR_PLAY = "fair play"
    AMBUSH = "ambush"
    SNIPER = "sniper"
    DANGERSENSE = "dangersense"
    TACTICS = "tactics"
    ABJURATION = "abjuration"
    EXORCISM = "exorcism"
    WARDING = "warding"
    MORAL_SUPPORT = "moral support"
    EFFECTS = "effects"
    RESULTS = "results"
    POWERS = "powers"
    SPLATS = "splats"
    BLOOD = "blood"
    FRENZY = "frenzy"
    FORMS = "forms"
    MAGIC = "magic"


KIND_COVER = "for their kind"
"""What onlookers read in place of a label that names a creature."""


class Term(Struct, frozen=True, omit_defaults=True):
    """A Struct, since every roll makes and stores many."""

    amount: int
    label: str
    rule: Topic
    secret: bool = False
    """Only storytellers may see the amount."""
    private: bool = False
    """It comes of a trait that the pool does not name, so onlookers learn nothing of it."""
    unseen: bool = False
    """Not even the roller may know where it comes from."""
    cover: str = ""
    """What onlookers read in place of its label."""


@dataclass(frozen=True, slots=True)
class Tally:
    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, *terms: Term) -> "Tally":
        return cls().plus(*terms)

    @property
    def total(self) -> int:
        return sum([term.amount for term in self.terms])  # A list is the faster, and this is hot.

    def plus(self, *terms: Term) -> "Tally":
        """With these terms as well, leaving out those that come to nothing."""
        return Tally((*self.terms, *[term for term in terms if term.amount]))

    def at_least(self, floor: int, rule: Topic) -> "Tally":
        short = floor - self.total
        return self.plus(Term(short, f"as it stops at {floor}", rule)) if short > 0 else self
