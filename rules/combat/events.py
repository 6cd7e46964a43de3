"""What happened in a step, for the referee's account.

All present may be told it, but for an Aside, a Cast and what is Told.
"""

from dataclasses import dataclass
from enum import Enum, auto

from maple_shade.rules.character import Harm, Lasting
from maple_shade.rules.combat.state import Action, Kind, Shock
from maple_shade.rules.plans import Roll
from maple_shade.rules.resulting import Settled


@dataclass(frozen=True, slots=True)
class Rolled:
    index: int
    """Its place in the step's rolls."""
    roller: int
    roll: Roll
    target: int | None = None
    veiled: bool = False
    """The roller is unlocated, and the dice or difficulty could give them away."""

    @property
    def successes(self) -> int:
        return self.roll.successes


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    order: tuple[tuple[int, int], ...]
    """Each fighter who rolled, with their initiative."""


@dataclass(frozen=True, slots=True)
class Declared:
    actor: int
    actions: tuple[Action, ...]
    """Empty if the actor is unlocated."""
    by_default: bool = False


@dataclass(frozen=True, slots=True)
class Lapsed:
    """Declared actions that had become impossible by their slot."""

    actor: int
    actions: tuple[Action, ...] = ()
    """Empty if anyone involved is unlocated."""
    reason: str = ""
    unable: bool = False
    """They could have done nothing at all."""


@dataclass(frozen=True, slots=True)
class Defended:
    kind: Kind
    rolled: Rolled


@dataclass(frozen=True, slots=True)
class Attacked:
    actor: int
    target: int
    action: Action
    rolled: Rolled
    defense: Defended | None
    net: int


@dataclass(frozen=True, slots=True)
class Damaged:
    """As onlookers see it."""

    target: int
    harm: Harm
    rolled: Rolled | None
    """None where the damage is fixed, as a taser's is."""
    dealt: int
    soaks: tuple[Rolled, ...]
    taken: int
    state: str
    down: bool
    stunned_through: int | None
    shock: Shock | None
    soak_botched: bool = False


@dataclass(frozen=True, slots=True)
class Balanced:
    """A roll to stay up after a tackle or a sweep. With no success, they are prone."""

    who: int
    rolled: Rolled


@dataclass(frozen=True, slots=True)
class Disarmed:
    """What came of a disarm that hit."""

    target: int
    weapon: str
    rolled: Rolled
    dropped: bool


@dataclass(frozen=True, slots=True)
class Treated:
    """First aid, as onlookers see it."""

    actor: int
    patient: int
    rolled: Rolled
    healed: bool
    state: str
    dying: bool
    """They seem so. Whether they are stabilized would tell if they are mortal."""


@dataclass(frozen=True, slots=True)
class Wounded:
    """What damage truly did, where someone's nature changed it."""

    who: int
    harm: Harm
    taken: int
    halved: bool


@dataclass(frozen=True, slots=True)
class Contested:
    """A contest of Strength, to take hold of someone or to break free of them."""

    actor: int
    other: int
    struggle: Rolled | None
    """The Strength + Brawl roll of one breaking free."""
    carried: int
    strength: Rolled
    resistance: Rolled | None
    won: bool


@dataclass(frozen=True, slots=True)
class Switched:
    """An abort or a change of target."""

    actor: int
    action: Action
    rolled: Rolled | None
    succeeded: bool
    paid: bool = False


@dataclass(frozen=True, slots=True)
class PowerRolled:
    rolled: Rolled


@dataclass(frozen=True, slots=True)
class PowerUsed:
    user: int
    target: int | None
    power: str
    rolled: Rolled | None
    resisted: Rolled | None
    net: int
    ritual: tuple[Rolled, ...] = ()
    """All of its rolls, if it is one."""
    goal: int = 0


@dataclass(frozen=True, slots=True)
class Cast:
    """What a casting really was. It is for the caster and storytellers."""

    actor: int
    name: str
    rolls: tuple[Rolled, ...]
    backlash: str
    earned: int
    held: int
    alarming: bool


@dataclass(frozen=True, slots=True)
class Shifted:
    """A change of form, or a try at one."""

    who: int
    form: str
    """Empty for those from whom they are hidden."""
    rolled: Rolled | None
    needed: int
    instant: bool

    @property
    def worked(self) -> bool:
        return self.rolled is None or self.rolled.successes >= self.needed


@dataclass(frozen=True, slots=True)
class WoreOff:
    who: int
    lasting: Lasting


@dataclass(frozen=True, slots=True)
class Aside:
    """Only for the one whom it is about, and for storytellers."""

    about: Settled | WoreOff | Wounded | Shifted


@dataclass(frozen=True, slots=True)
class Told:
    """What only people can judge. It is for the user and storytellers."""

    user: int
    target: int
    source: str
    text: str


@dataclass(frozen=True, slots=True)
class Cued:
    """A Tactic's moment has come. The round waits there, while the world performs it."""

    action: Action
    actors: tuple[int, ...]
    """The primary, and the secondaries who can still do their part."""


class Note(Enum):
    JOINED = auto()
    LEFT = auto()
    FLED = auto()
    FLEEING = auto()
    RETURNED = auto()
    AIMED = auto()
    CLINCHED = auto()
    CLINCH_TOO_SOON = auto()
    DRANK = auto()
    KEPT_HOLD = auto()
    LET_GO = auto()
    GRIP_LOST = auto()
    WORE = auto()
    WIELDED = auto()
    STOWED = auto()
    RELOADED = auto()
    STOOD = auto()
    STAKED = auto()
    UNSTAKED = auto()
    STAKE_OUT = auto()
    MOVED = auto()
    RAN = auto()
    RANGE = auto()
    COVER = auto()
    BEHIND = auto()
    FACING = auto()
    LOCATED = auto()
    PASSED = auto()
    GUARDED = auto()
    OTHER = auto()
    IN_PLACE = auto()
    REFLEX = auto()
    NO_REFLEX = auto()
    CONSENTED = auto()
    CONSENT_WITHDRAWN = auto()
    WAIVED = auto()
    REGENERATED = auto()
    RECOVERED = auto()
    POWER_ENDED = auto()
    CONDITION_RESOLVED = auto()
    STILL_STUNNED = auto()
    STUNNED = auto()
    STUNNED_AWHILE = auto()


@dataclass(frozen=True, slots=True)
class Noted:
    """Something that took no roll."""

    note: Note
    actor: int
    other: int | None = None
    number: int = 0
    text: str = ""


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[int, ...] = ()


type Event = (
    RoundBegan
    | Declared
    | Lapsed
    | Attacked
    | Damaged
    | Balanced
    | Disarmed
    | Treated
    | Contested
    | Switched
    | PowerRolled
    | PowerUsed
    | Shifted
    | Cast
    | Settled
    | WoreOff
    | Aside
    | Told
    | Cued
    | Noted
    | Ended
)
