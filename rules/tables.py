"""The shape of every setting and table that house_rules.toml can change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from maple_shade.rules.plans import System
from maple_shade.rules.results import Harm
from maple_shade.rules.terms import Topic

Count = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Modifier = Annotated[int, Meta(ge=-20, le=20)]
Difficulty = Annotated[int, Meta(ge=2, le=30)]
Dollars = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Hours = Annotated[float, Meta(ge=0.01, le=100_000)]

TraitKind = Literal[
    "attribute",
    "talent",
    "skill",
    "knowledge",
    "background",
    "merit",
    "flaw",
    "power",
    "core",
    "pool",
    "ephemeral",
    "learned",
]
Domain = Literal["physical", "social", "mental"]
ABILITIES = ("talent", "skill", "knowledge")
UNROLLED = ("merit", "flaw", "learned")
HIGHEST_RATIO = 1000


class Row(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """An entry of a table. Its name is the key that it has in the file."""

    name: str = ""


class Part(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A table within a row."""


class Bearer(Row, frozen=True, kw_only=True):
    """A row that can change its holder's rolls."""

    effects: tuple[str, ...] = ()
    """Phrases, which the loader reads into `Rulebook.sources` and leaves in standard form."""


class Settings(Row, frozen=True, kw_only=True):
    default_system: System
    threshold_from: Annotated[int, Meta(ge=10, le=31)]
    time_ratio: Annotated[float, Meta(ge=0.001, le=HIGHEST_RATIO)]
    paycheck_days: Positive
    ones_cancel_damage: bool
    taser_penalty: Literal["per_level", "flat"]
    count_rounds: bool
    most_characters: Annotated[int, Meta(ge=1, le=20)]
    tactic_cost: Count
    support_reaches: Literal["cell", "actors"]
    terrains: tuple[str, ...]
    entity_kinds: tuple[str, ...]
    xp_approval: tuple[
        Literal["attribute", "ability", "background", "merit", "power", "core", "pool"], ...
    ]


class Trait(Bearer, frozen=True, kw_only=True):
    kind: TraitKind
    domain: Domain | None = None
    start: Count = 0
    lowest: Count = 0
    highest: Count = 10
    short: str = ""
    cost: Count | None = None
    """A Merit's price, which is also its rating."""
    health_levels: Count = 0
    licenses_firearms_at: Positive | None = None
    rule: Topic | None = None
    """The page that +why cites for its effects, if not `merits` or `traits`."""
    group: str = ""
    """It stands in each creature's section of this name, and only those creatures can take it."""
    for_anyone: bool = False
    """Any creature can take it, whichever name it as their own."""
    granted_above: Count | None = None
    """Only a storyteller can set it higher."""
    creation_only: bool = False
    """Experience cannot raise it."""
    titles: tuple[str, ...] = ()
    """What each rating is called, from 0 up."""
    extra_actions_cost: dict[str, Count] = {}
    """Points for a round in which it gives any, from those of these pools that its bearer has."""


class HealthLevel(Row, frozen=True, kw_only=True):
    place: Count
    penalty: Count
    bashing_hours: Hours
    lethal_hours: Hours


class Condition(Bearer, frozen=True, kw_only=True):
    effect: str
    ends: str
    dice: Modifier = 0
    """This, and any dice or difficulty in `effects`, count in rolls that meet every limit below."""
    domains: tuple[Domain, ...] = ()
    traits: tuple[str, ...] = ()
    against_source: bool = False
    same_tactic: bool = False
    unless_willpower: bool = False
    resisting: Modifier = 0
    """Applies to Resolve and to Composure in a roll to resist."""
    initiative: Modifier = 0
    attack_willpower_dice: Count | None = None
    needs_source: bool = False
    stacks: bool = False
    days: Positive | None = None
    for_the_scene: bool = False
    """In place of `days`."""
    ended_by: tuple[Literal["roll", "success", "intimidating", "injuring", "winning"], ...] = ()
    tells_storytellers: bool = False


class Income(Row, frozen=True, kw_only=True):
    starting: Dollars
    paycheck: Dollars


class Gear(Bearer, frozen=True, kw_only=True):
    kind: Literal["melee", "firearm", "taser", "shield", "armor", "clothing", "tool"]
    price: Dollars | None = None
    unique: bool = False
    """There is one in the game, which no shop sells and no list shows to players."""
    about: str = ""
    damage: Count = 0
    bashing: bool = False
    silver: bool = False
    """A tool that is silver is ammunition, for every firearm of its carrier's."""
    stake: bool = False
    """It can paralyse, in the heart of a creature that has `staked_by`."""
    magazine: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The rounds that it holds. With 0, none are counted."""
    automatic: bool = False
    yards: Annotated[int, Meta(ge=0, le=10_000)] = 0
    rating: Count = 0
    """Soak dice of armor, or the Rating of a shield."""
    dexterity_penalty: Count = 0
    close_difficulty: Count = 1
    """What a shield adds for attackers in front of it."""
    camouflage_in: tuple[str, ...] = ()
    """The terrains, or "night", in which it hides its wearer."""
    camouflage_dice: Count = 0
    camouflage_difficulty: Modifier = 0
    scope: bool = False
    silencer: bool = False
    sees_through: tuple[str, ...] = ()
    """The kinds of poor visibility that do not hinder its carrier's shots."""
    sample: bool = False
    """Bought and carried as `<name> of <anything>`."""


class ManeuverRow(Row, frozen=True, kw_only=True):
    """The figures of a maneuver, or of a called shot."""

    difficulty: Modifier = 0
    dice: Modifier = 0
    damage: Modifier = 0
    knockdown: Difficulty = 6
    """For a tackle or a sweep, the difficulty of staying up."""
    unarmed_dice: Modifier = 0
    """For a disarm made with no weapon."""
    rounds: Positive = 1
    """Those that a burst uses."""


class Drain(Struct, frozen=True, forbid_unknown_fields=True):
    """What a natural weapon can draw from its victim, in place of its damage."""

    pool: str
    points: Positive = 3
    """The most in one turn."""


class NaturalWeapon(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Claws, teeth or the like. Its key is the verb that declares it."""

    roll: Annotated[tuple[str, ...], Meta(min_length=1, max_length=5)] = ("Dexterity", "Brawl")
    dice: Modifier = 0
    difficulty: Difficulty = 6
    damage: Modifier = 0
    """Dice beside Strength."""
    harm: Harm = Harm.LETHAL
    needs_hold: bool = False
    drains: Drain | None = None


class Need(Struct, frozen=True, forbid_unknown_fields=True):
    """A prerequisite: any one of `traits` at `rating`."""

    traits: tuple[str, ...]
    rating: Count
    specialties: tuple[str, ...] = ()
    """With one of these, a rating one lower will do."""


class SharedNeed(Need, frozen=True):
    """A prerequisite that only so many of the actors must meet."""

    actors: Positive = 1


class Lending(Struct, frozen=True, forbid_unknown_fields=True):
    """The dice that a secondary's roll gives the primary."""

    success: Count = 1
    exceptional: Count | None = None
    """If left out, as for a success."""


class PerActor(Struct, frozen=True, forbid_unknown_fields=True):
    """Dice for the primary, for each actor beyond a number."""

    beyond: Positive = 1
    dice: Modifier = 1


class HowOften(Struct, frozen=True, forbid_unknown_fields=True):
    """So many times for each character in so many IC hours. With 0 hours there is no limit."""

    times: Positive = 1
    hours: Annotated[int, Meta(ge=0, le=100_000)] = 24


class ByVerdict(Struct, frozen=True, forbid_unknown_fields=True):
    """Results for a secondary, by their own roll."""

    dramatic_failure: tuple[str, ...] = ()
    failure: tuple[str, ...] = ()
    success: tuple[str, ...] = ()
    exceptional: tuple[str, ...] = ()


class Shares(Struct, frozen=True, forbid_unknown_fields=True):
    """The results of one verdict, by whom they fall on."""

    target: tuple[str, ...] = ()
    primary: tuple[str, ...] = ()
    secondaries: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()
    cell: tuple[str, ...] = ()


class Tactic(Bearer, frozen=True, kw_only=True):
    """A Tactic as it is written. The loader reads it into `Rulebook.read_tactics`."""

    about: Annotated[str, Meta(max_length=1000)] = ""
    replaces: bool = False
    """It takes nothing from a built-in row of the same name."""
    all_need: tuple[Need, ...] = ()
    primary_needs: tuple[Need, ...] = ()
    some_need: tuple[SharedNeed, ...] = ()
    needs_gear: tuple[str | tuple[str, ...], ...] = ()
    """Some actor must carry each item, or one from each inner list."""
    primary_pool: tuple[tuple[str, ...], ...]
    """The best trait of each group is rolled."""
    secondary_pool: tuple[tuple[str, ...], ...] = ()
    """If left out, the primary's."""
    opposed_by: str = ""
    entities_roll: str = ""
    """In place of `opposed_by`, for a target that is an entity."""
    yards: Annotated[int, Meta(ge=0, le=20_000)] = 0
    """In a fight, how near its target each actor must be. With 0, any range will do."""
    minutes: Annotated[int, Meta(ge=0, le=100_000)] = 0
    """How long it takes; 0 is one turn."""
    fewest_actors: Positive = 1
    most_actors: Positive | None = None
    per_actor: PerActor = PerActor(dice=0)
    lends: Literal["successes"] | Lending = "successes"
    secondary: ByVerdict = ByVerdict()
    dramatic_failure: Shares = Shares()
    failure: Shares = Shares()
    success: Shares = Shares()
    exceptional: Shares = Shares()
    try_limit: HowOften = HowOften(hours=0)
    reward_limit: HowOften | None = None
    """On gaining points, healing or a helpful Condition from it. Whatever it says, Willpower
    comes at most once a day."""
    new_penalty: Count = 3
    primary_gear: dict[str, Modifier] = {}
    """The best that any actor carries counts for the primary."""
    shared_gear: dict[str, Modifier] = {}
    """The best that any actor carries counts for every roller."""
    secondary_willpower: Count = 0
    free_secondaries: Count = 100
    crowd_dice: Modifier = 0
    integrity_dice: Annotated[tuple[Modifier, ...], Meta(min_length=10, max_length=10)] = (0,) * 10
    """For Integrity 1 to 10."""
    ritual_dice: Count = 0
    association: tuple[tuple[Positive, Modifier], ...] = ()
    """More than so many days together gives so many dice."""
    last_hunt_dice: Count = 0
    death_dice: Modifier = 0
    betrayal_dice: Modifier = 0
    leader_dice: Count = 0
    lapse_days: Positive = 7

    @property
    def helpers_pool(self) -> tuple[tuple[str, ...], ...]:
        return self.secondary_pool or self.primary_pool

    @property
    def gear_needed(self) -> list[tuple[str, ...]]:
        return [(one,) if isinstance(one, str) else one for one in self.needs_gear]


class PowerRow(Row, frozen=True, kw_only=True):
    """A power as it is written. The loader reads it into `Rulebook.read_powers`."""

    about: str = ""
    needs: dict[str, Count] = {}
    learned: bool = False
    """It is bought by name too, and stands on a sheet as a trait of that name."""
    price: Count = 5
    """In experience, if it is learned and has no level."""
    group: str = ""
    """As for a trait, if it is learned."""
    level: Annotated[int, Meta(ge=0, le=10)] = 0
    ruling: bool = False
    """Its figures are this game's own, and not a book's."""
    cost: dict[str, Count] = {}
    reach: Literal["self", "touch", "sight"] | Annotated[int, Meta(ge=1, le=20_000)] = "self"
    roll: str = ""
    difficulty: Difficulty | str = 6
    resisted_by: str = ""
    mental: bool = False
    reflexive: bool = False
    stacks: bool = False
    on_self: tuple[str, ...] = ()
    on_target: tuple[str, ...] = ()
    on_botch: tuple[str, ...] = ()
    cast_as: str = ""
    """The creature whose spells, evocations or cantrips it is among."""
    vulgar: bool = False
    realms: tuple[str, ...] = ()
    on_tainted_self: tuple[str, ...] = ()
    on_tainted_target: tuple[str, ...] = ()
    weapons: dict[str, NaturalWeapon] = {}
    """They last for the scene, unless a result such as "natural weapons for 3 turns" says."""


class AreaSize(Row, frozen=True, kw_only=True):
    dice: Modifier
    minutes: Annotated[int, Meta(ge=0, le=100_000)]
    """How long the ward takes to lay; 0 is one turn."""
    rooms: Count
    """The most that it covers; 0 is a circle within a room."""


class Manifestation(Row, frozen=True, kw_only=True):
    needs_host: bool = False


class VisibilityKind(Row, frozen=True, kw_only=True):
    """A kind of visibility."""

    difficulty: Count


class Threat(Row, frozen=True, kw_only=True):
    difficulty: Difficulty
    nature: str
