"""What an attempt came to: its rolls, the sheets it leaves, and what the world must do."""

from dataclasses import dataclass, field

from maple_shade.rules import conditions, health, traits
from maple_shade.rules.character import Character, Harm, HeldCondition
from maple_shade.rules.limits import refill_from
from maple_shade.rules.plans import Roll, Verdict
from maple_shade.rules.results import Result


@dataclass(frozen=True, slots=True)
class Gained:
    who: int
    condition: HeldCondition


@dataclass(frozen=True, slots=True)
class Harmed:
    who: int
    harm: Harm
    levels: int


@dataclass(frozen=True, slots=True)
class WillpowerChanged:
    who: int
    points: int


@dataclass(frozen=True, slots=True)
class Supported:
    who: int
    points: int
    defends: bool


@dataclass(frozen=True, slots=True)
class Banished:
    days: int
    living_bane_days: int = 0


@dataclass(frozen=True, slots=True)
class Warded:
    days: int


@dataclass(frozen=True, slots=True)
class Enraged:
    """The world knows which entity is nearest, and sets it hunting the actors."""


@dataclass(frozen=True, slots=True)
class SupportTried:
    pass


@dataclass(frozen=True, slots=True)
class Befalls:
    """A result that the world applies as it does a power's, since it may take a soak or a fight."""

    who: int
    result: Result


@dataclass(frozen=True, slots=True)
class Revealed:
    readers: tuple[int, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Withheld:
    """They have had all the rewards that the Tactic gives for now."""

    who: int
    until: str


type Consequence = (
    Gained
    | Harmed
    | WillpowerChanged
    | Supported
    | Banished
    | Warded
    | Enraged
    | SupportTried
    | Befalls
    | Revealed
    | Withheld
)


@dataclass(frozen=True, slots=True)
class Contribution:
    who: int
    roll: Roll
    dice: int


@dataclass(slots=True)
class Outcome:
    """Built up as the attempt is played out."""

    people: dict[int, Character]
    now: int
    helpers: list[Contribution] = field(default_factory=list)
    lead: Roll | None = None
    opposing: Roll | None = None
    verdict: Verdict = Verdict.FAILURE
    penalty: int = 0
    """How new the Tactic is afterwards."""
    effects: list[Consequence] = field(default_factory=list)
    rewarded: dict[int, bool] = field(default_factory=dict)
    """For each who was due a reward, whether the limit let them have it."""
    tactic: str = ""
    refilled: dict[int, bool] = field(default_factory=dict)
    """The same, for Willpower, which has a limit that no table can lift."""

    @property
    def successes(self) -> int:
        return self.lead.successes if self.lead else 0

    @property
    def against(self) -> int:
        return self.opposing.successes if self.opposing else 0

    @property
    def succeeded(self) -> bool:
        return self.verdict in (Verdict.SUCCESS, Verdict.EXCEPTIONAL)

    def give(self, who: int, condition: HeldCondition) -> None:
        self.people[who] = conditions.gain(self.people[who], condition, self.now)
        self.effects.append(Gained(who, condition))

    def hurt(self, who: int, harm: Harm, levels: int) -> None:
        self.people[who] = health.hurt(self.people[who], harm, levels)
        self.effects.append(Harmed(who, harm, levels))

    def change_willpower(self, who: int, points: int) -> None:
        """As far as the pool allows. A Tactic gives it to someone only once in an IC day."""
        before = self.people[who].points("Willpower")
        if points > 0 and not (self.people[who].spent.get("Willpower") and self._may_refill(who)):
            return
        self.people[who] = traits.regain(self.people[who], "Willpower", max(points, -before))
        if change := self.people[who].points("Willpower") - before:
            self.effects.append(WillpowerChanged(who, change))

    def _may_refill(self, key: int) -> bool:
        limit, who = refill_from(self.tactic), self.people[key]
        if key not in self.refilled:
            self.refilled[key] = limit.left(who, self.now) > 0
            if self.refilled[key]:
                self.people[key] = limit.use(who, self.now)
            else:
                self.effects.append(Withheld(key, limit.next_use(who, self.now)))
        return self.refilled[key]

    def refill_willpower(self, who: int) -> None:
        self.change_willpower(who, self.people[who].rating("Willpower"))
