"""A fight as plain data. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from enum import StrEnum

from maple_shade.rules.castings import Casting
from maple_shade.rules.plans import Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term

CLOSE = 2
"""The yards within which fighters can touch, and at which they start."""
NEAR = 20
"""From beyond this many yards, an attack that opens a fight is a ranged ambush."""
FARTHEST = 20_000
MOST_FIGHTERS = 100
MOST_ACTIONS = 10
NO_SWITCHES = Switches()


class Kind(StrEnum):
    """A kind of action. Each value is the verb that declares it."""

    ATTACK = "attack"
    SHOOT = "shoot"
    THROW = "throw"
    KICK = "kick"
    TACKLE = "tackle"
    SWEEP = "sweep"
    DISARM = "disarm"
    STAKE = "stake"
    BURST = "burst"
    FULL_AUTO = "full auto"
    RELOAD = "reload"
    AIM = "aim"
    DODGE = "dodge"
    BLOCK = "block"
    PARRY = "parry"
    DESPERATE = "desperate"
    GRAPPLE = "grapple"
    HOLD = "hold"
    CLINCH = "clinch"
    JOINT_LOCK = "joint lock"
    BREAK_FREE = "break free"
    LET_GO = "let go"
    DRAIN = "drain"
    SHIFT = "shift"
    TOUCH = "touch"
    USE = "use"
    CAST = "cast"
    TACTIC = "tactic"
    FIRST_AID = "first aid"
    UNSTAKE = "unstake"
    STAND = "stand"
    WEAR = "wear"
    WIELD = "wield"
    STOW = "stow"
    MOVE = "move"
    FLEE = "flee"
    PASS = "pass"
    OTHER = "other"


SINGLE_DEFENSES = (Kind.DODGE, Kind.BLOCK, Kind.PARRY)
DEFENSES = (*SINGLE_DEFENSES, Kind.DESPERATE)
GRABS = (Kind.GRAPPLE, Kind.HOLD, Kind.CLINCH)
STRIKES = (Kind.ATTACK, Kind.KICK, Kind.TACKLE, Kind.SWEEP, Kind.DISARM, Kind.STAKE)
SHOTS = (Kind.SHOOT, Kind.BURST, Kind.FULL_AUTO)
CLOSE_ATTACKS = (*STRIKES, *GRABS, Kind.JOINT_LOCK, Kind.DRAIN, Kind.TOUCH)
ATTACKS = (*CLOSE_ATTACKS, *SHOTS, Kind.THROW)
TENDING = (Kind.FIRST_AID, Kind.UNSTAKE)
GEAR_CHANGES = (Kind.WEAR, Kind.WIELD, Kind.STOW)


class Cover(StrEnum):
    NONE = "in the open"
    PRONE = "prone"
    COVER = "behind cover"


class Spot(StrEnum):
    """Where a called shot is to land."""

    HEAD = "head"
    HEART = "heart"
    EYE = "eye"
    HAND = "hand"
    ARM = "arm"
    LEG = "leg"
    LIMB = "limb"


class Way(StrEnum):
    """How a move relates to its target."""

    TOWARD = "toward"
    AWAY = "away from"
    BEHIND = "behind"
    FACING = "to face"


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    target: int | None = None
    weapon: str = ""
    """Or the item to wear, wield or stow."""
    natural: str = ""
    """A natural weapon."""
    any_natural: bool = False
    """No means was named, so it takes the best natural weapon that is bared by then, if any."""
    points: int | None = None
    """The most to drain."""
    form: str = ""
    instant: bool = False
    """A shift that takes no action."""
    ability: str = ""
    """Chosen in place of the better one."""
    switches: Switches = NO_SWITCHES
    dice: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    undefended: bool = False
    mix: tuple[Kind, ...] = ()
    """The defenses that a desperate defense prefers, in order."""
    power: Pool | None = None
    power_difficulty: int | None = None
    uses: str = ""
    """A power from the tables. Where it must first touch, the kind is TOUCH."""
    casting: Casting | None = None
    """How that power is cast, if it is magic; or, with no such power, what is cast."""
    benign: bool = False
    """That power or Tactic means its target no harm."""
    tactic: str = ""
    leader: int | None = None
    """That Tactic's primary actor."""
    way: Way | None = None
    yards: int | None = None
    cover: Cover | None = None
    text: str = ""
    extra: bool = False
    rage: bool = False
    """An extra action that was paid for with Rage."""
    retarget_tried: bool = False
    spent: bool = False
    spot: Spot | None = None

    @property
    def is_hostile(self) -> bool:
        aimed = (
            self.kind in (*ATTACKS, Kind.USE, Kind.CAST, Kind.TACTIC) and self.target is not None
        )
        return aimed and not self.benign

    @property
    def can_be_called(self) -> bool:
        """Whether it can have a `spot`: it rolls to hit, and then does damage."""
        return self.kind in (*STRIKES, *SHOTS, Kind.THROW, Kind.JOINT_LOCK)

    @property
    def is_a_power(self) -> bool:
        return bool(self.uses or self.casting)

    @property
    def pending(self) -> bool:
        """Still to come at a slot. A defense waits for an attack instead."""
        return not self.spent and self.kind not in DEFENSES


@dataclass(frozen=True, slots=True)
class Payment:
    """What a trait's extra actions have cost this round."""

    trait: str
    pool: str
    points: int


@dataclass(frozen=True, slots=True)
class Turn:
    """What a fighter has declared and used up this round."""

    actions: tuple[Action, ...] = ()
    declared: bool = False
    by_default: bool = False
    had_slot: bool = False
    acted: bool = False
    """Their slot came while they could use it."""
    opponents: int = 0
    """The close opponents who count against them."""
    desperate_defenses: int = 0
    spent_willpower: bool = False
    abort_failed: bool = False
    rolled_to_escape: bool = False
    reflexive_powers: tuple[str, ...] = ()
    paid_for_extras: tuple[Payment, ...] = ()
    drained: int = 0
    dropped: tuple[str, ...] = ()
    """The weapons knocked from their hand."""
    in_place: bool = False
    """They have given their slot to a Tactic, and wait for its primary's."""
    fleeing: bool = False
    """They have turned to run, and are gone at the round's end."""
    sitting_out: bool = False
    """They came back to the fight in this round, and so do not act in it."""


@dataclass(frozen=True, slots=True)
class Shock:
    """A taser's penalty, from one round through another."""

    dice: int
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Fighter:
    id: int
    npc: bool = False
    apart: int = 0
    """Yards from the thick of the fight."""
    cover: Cover = Cover.NONE
    unlocated_by: tuple[int, ...] = ()
    beside: int | None = None
    """The sniper at whose position they joined, and whose range theirs would give away."""
    joined: int = 0
    initiative: Tally = field(default_factory=Tally)
    quickness: int = 0
    """Dexterity + Wits when initiative was rolled, which breaks ties."""
    turn: Turn = Turn()
    stun: int = 0
    """Rounds of stun left, counting this one."""
    lasting_stun: int = 0
    """The part of the stun that would outlast the fight."""
    shocks: tuple[Shock, ...] = ()
    aiming_at: int | None = None
    aimed_turns: int = 0
    holding: int | None = None
    held_by: int | None = None
    held_since: int = 0
    owed_escape: bool = False
    """An attempt to break free, due at their next slot."""
    behind: tuple[int, ...] = ()
    thrown: tuple[str, ...] = ()
    reflex: Action | None = None
    waives: bool = False
    foes: tuple[int, ...] = ()
    """Everyone whom they have attacked or been attacked by."""
    quarry: int | None = None
    """Whom they attacked last."""
    side: str = ""
    """Empty unless one was named."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A range between two fighters that overrides how far apart each stands."""

    one: int
    other: int
    yards: int


@dataclass(frozen=True, slots=True)
class FightState:
    fighters: tuple[Fighter, ...] = ()
    """In the order in which they act."""
    gaps: tuple[Gap, ...] = ()
    round: int = 0
    """0 until initiative is first rolled."""
    under_way: bool = False
    """The round's declarations are closed."""
    staged: bool = False
    """A storyteller or an ambush started it, so its first attack may come from afar."""

    @property
    def ids(self) -> list[int]:
        return [fighter.id for fighter in self.fighters]

    @property
    def over(self) -> bool:
        return not self.fighters
