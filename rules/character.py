"""One character as the rules see it. Times are IC seconds since 1970."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain

from msgspec import Struct, structs

from maple_shade.rules.book import Rulebook
from maple_shade.rules.creature_tables import BREED, Creature, Option
from maple_shade.rules.effects import Affects, Effect, KnownTo, Origin, Source
from maple_shade.rules.names import fold
from maple_shade.rules.results import Harm as Harm
from maple_shade.rules.tables import Gear
from maple_shade.rules.terms import Topic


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
    for_the_scene: bool = False
    """As for a Lasting."""
    room_id: int | None = None
    """Where that Tactic was tried, if it was on a place."""
    entity_type: str = ""
    """What that place was to be closed to. It is never shown, since it names a bane."""


Held = HeldCondition
"""Its name in release 0.1.0, which Tactics of a host's own still import."""


class PowerEffect(StrEnum):
    NONE = "none"
    INVISIBILITY = "invisibility"
    BLUR = "blur"
    DANGER_SENSE = "danger sense"
    TRAIT = "trait"


@dataclass(frozen=True, slots=True)
class RunningPower:
    """A running power. The clock ends it at `until`; in a fight only `turns` counts."""

    name: str
    turns: int
    until: int | None
    effect: PowerEffect = PowerEffect.NONE
    amount: int = 0
    trait: str = ""

    @property
    def source(self) -> Source:
        effects = []
        if self.effect is not PowerEffect.NONE:
            amount = self.amount if self.effect is PowerEffect.TRAIT else self.amount or 1
            effects.append(Effect(Affects[self.effect.name], amount, self.trait))
        return Source(self.name, Origin.POWER, Topic.TURNS, tuple(effects))


@dataclass(frozen=True, slots=True)
class Lasting:
    """Effects that a ruling, a power or a Tactic has left on someone, or on a room."""

    name: str
    effects: tuple[Effect, ...]
    turns: int = 0
    """If it is counted in turns. Like a running power, it is then off the clock in a fight."""
    until: int | None = None
    for_the_scene: bool = False
    """After its hour it has no `until`, and waits for the scene or the fight to end."""
    stacks: bool = False
    rule: Topic = Topic.EFFECTS
    known_to: KnownTo = KnownTo.ALL

    @property
    def source(self) -> Source:
        return Source(self.name, Origin.POWER, self.rule, self.effects, self.known_to)


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    of: str = ""
    in_use: bool = False
    fired: int = 0
    """The rounds gone from a gun since it was loaded."""

    @property
    def label(self) -> str:
        return f"{self.name} of {self.of}" if self.of else self.name


@dataclass(frozen=True, slots=True)
class WrittenIn:
    """A power that no table has, bought by its name and level."""

    name: str
    section: str
    level: int


class ActiveEffect(Struct, frozen=True):
    """An effect that someone is under."""

    effect: Effect
    source: Source
    held: HeldCondition | None = None

    @property
    def lends_dots(self) -> bool:
        """Whether it adds its trait's dots to a pool."""
        effect = self.effect
        return effect.affects is Affects.DICE and effect.per_dot and effect.amount > 0


def _active(*rows: Iterable[Source], held: HeldCondition | None = None) -> list[ActiveEffect]:
    return [ActiveEffect(one, source, held) for source in chain(*rows) for one in source.effects]


@dataclass(frozen=True)
class Character:
    book: Rulebook
    id: int = 0
    name: str = ""
    creature: str = "human"
    form: str = ""
    breed: str = ""
    virtue: str = ""
    vice: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    """All but the breed. Read one with `chose`."""
    written_in: tuple[WrittenIn, ...] = ()
    ratings: Mapping[str, int] = field(default_factory=dict)
    specialties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    spent: Mapping[str, int] = field(default_factory=dict)
    """Points gone from Willpower and the other pools."""
    spent_this_turn: Mapping[str, int] = field(default_factory=dict)
    """In a fight, those of them that count against a limit a turn."""
    wounds: Wounds = Wounds()
    fate: Fate = Fate.ALIVE
    stabilized: bool = False
    """They are dying, and have had first aid."""
    staked: bool = False
    """They are paralysed until the stake is pulled out."""
    conditions: tuple[HeldCondition, ...] = ()
    beats: int = 0
    experience: int = 0
    powers: tuple[RunningPower, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    gear: tuple[Item, ...] = ()
    uses: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """When each thing with a limit was lately used."""
    heals_at: int | None = None
    willpower_at: int | None = None
    fighting: bool = False
    stunned_until: int | None = None
    """A stun outside a fight."""
    brief_stun: bool = False
    """That stun is not a taser's, and so will not outlast a fight."""
    support: int = 0
    """Moral Support points."""
    support_defends: bool = False
    guard: int = 0
    """Moral Support points put on Defense against the next attack."""
    resists_with: int = 0
    """The most Moral Support points to spend on each mental power, unasked."""
    # The rest are kept elsewhere than on the sheet.
    imposed: tuple[Source, ...] = field(default=(), compare=False)
    """What a fight does to their rolls."""
    ambient: tuple[Lasting, ...] = field(default=(), compare=False)
    """What lies on the room where they are."""
    surroundings: tuple[str, ...] = field(default=(), compare=False)
    """The terrain and the visibility where they are."""
    entity_kind: str = field(default="", compare=False)

    def chose(self, choice: str) -> str:
        return self.breed if choice == BREED else self.choices.get(choice, "")

    @cached_property
    def options(self) -> dict[str, Option]:
        """What their creature's choices grant them, by choice."""
        creature, found = self.book.creatures[self.creature], {}
        for name in creature.choices:
            if option := self.book.choices[name].options.get(self.chose(name)):
                found[name] = (
                    Option(favours=option.favours) if name in creature.inherits else option
                )
        return found

    @cached_property
    def kind(self) -> Creature:
        """Their creature, as their choices change it."""
        changes = {
            key: value
            for option in self.options.values()
            for key in ("forms", "breeds", "silver_bane")
            if (value := getattr(option, key)) is not None
        }
        return structs.replace(self.book.creatures[self.creature], **changes)

    def rating(self, trait: str) -> int:
        """The dots on the sheet, before form and powers."""
        if trait in self.ratings:
            return self.ratings[trait]
        if trait in ("Resolve", "Composure"):
            return max(1, (self.rating("Willpower") + (trait == "Resolve")) // 2)
        return self.unset_rating(trait)

    def unset_rating(self, trait: str) -> int:
        """What a trait is while the sheet has no figure for it."""
        usual = self.kind.pools.get(trait)
        if scale := self.kind.maxima.get(trait):
            moved = 0 if usual is None else usual - scale.at(0)
            return max(0, scale.at(self.rating(scale.by)) + moved)
        return self.book.traits[trait].start if usual is None else usual

    @cached_property
    def borne(self) -> tuple[ActiveEffect, ...]:
        """Every effect from every source, even those that wait for another form or place."""
        others = list(_active(self._sources()))
        for held in self.conditions:
            others += _active(self.book.sources.conditions.get(held.name, ()), held=held)
        by_trait, index = self.book.sources.traits, self.book.trait_index
        own = {
            name for name in (*self.ratings, *self.kind.pools, *index.innate) if name in by_trait
        }
        rated = [
            *_active(
                *(by_trait[name] for name in self.book.traits.in_order(own) if self.rating(name))
            )
        ]
        # A trait has its effects too when its only dots are lent by something else.
        changed = dict.fromkeys(on.effect.trait for on in (*rated, *others) if on.effect.trait)
        lent = (by_trait[name] for name in changed if name in by_trait and not self.rating(name))
        return (*rated, *_active(*lent), *others)

    @cached_property
    def effects(self) -> tuple[ActiveEffect, ...]:
        """Those that they are under just now. Rules look nowhere else."""
        return tuple([active for active in self.borne if self.meets(active.effect)])

    def _sources(self) -> Iterator[Source]:
        tables = self.book.sources
        yield from tables.creatures.get(self.creature, ())
        for choice, option in self.options.items():
            if option.effects:
                yield tables.options[choice, self.chose(choice)]
        yield from tables.forms.get(self.form, ())
        yield from (power.source for power in self.powers)
        yield from (lasting.source for lasting in (*self.lasting, *self.ambient))
        yield from self.imposed
        to_hand = (
            item.name
            for item in self.gear
            if item.name in tables.gear
            and (item.in_use or self.book.gear[item.name].kind == "tool")
        )
        for name in dict.fromkeys(to_hand):
            yield from tables.gear[name]

    def meets(self, effect: Effect) -> bool:
        """Whether they are in the form, the fight and the place that it asks for."""
        if effect.form not in ("", self.form) or (effect.in_a_fight and not self.fighting):
            return False
        wanted = effect.surroundings
        return not wanted or {*map(fold, wanted)} <= {*map(fold, self.surroundings)}

    def effects_on(self, affects: Affects) -> list[ActiveEffect]:
        return [active for active in self.effects if active.effect.affects is affects]

    def amount_of(self, active: ActiveEffect) -> int:
        effect, source = active.effect, active.source
        if source.origin is not Origin.TRAIT:
            return effect.amount
        # Only the sheet's dots raise another trait, so that two cannot feed each other.
        dots = self.rating(source.name) if effect.trait else self.value(source.name)
        return effect.amount * (dots if effect.per_dot else min(dots, 1))

    def total_of(self, affects: Affects) -> int:
        return sum(map(self.amount_of, self.effects_on(affects)))

    def boosts(self, trait: str) -> list[ActiveEffect]:
        """What changes a trait for every purpose, as a form or a running power does."""
        return [on for on in self._on_traits.get(trait, ()) if on.effect.affects is Affects.TRAIT]

    def fixing(self, trait: str) -> ActiveEffect | None:
        """What says what a trait is, whatever else changes it. Of several, the lowest holds."""
        found = (
            on for on in self._on_traits.get(trait, ()) if on.effect.affects is not Affects.TRAIT
        )
        return min(found, key=lambda on: on.effect.amount, default=None)

    @cached_property
    def _on_traits(self) -> dict[str, list[ActiveEffect]]:
        found: dict[str, list[ActiveEffect]] = {}
        for active in self.effects:
            effect, source = active.effect, active.source
            if not effect.trait or effect.depends_on_the_roll:
                continue
            if source.origin is not Origin.TRAIT or self.rating(source.name):
                found.setdefault(effect.trait, []).append(active)
        return found

    def value(self, trait: str) -> int:
        if trait not in self._on_traits:
            return self.rating(trait)
        if fixed := self.fixing(trait):
            return fixed.effect.amount
        return max(0, self.rating(trait) + sum(map(self.amount_of, self.boosts(trait))))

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
