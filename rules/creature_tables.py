"""The shape of the tables that say what a creature is, and how one is made."""

from typing import Annotated, Literal

from msgspec import Meta

from maple_shade.rules.blood_tables import Boosting, Degeneration, Feeding, Frenzy
from maple_shade.rules.magic_tables import Cantrips, Evocations, Magic, Spells
from maple_shade.rules.tables import (
    Bearer,
    Count,
    Difficulty,
    Modifier,
    NaturalWeapon,
    Part,
    Positive,
    Row,
    Trait,
)

BREED = "Breed"
"""The choice whose options a creature's `breeds` limit."""


class Sum(Part, frozen=True, kw_only=True):
    sum: Annotated[tuple[str, ...], Meta(min_length=1)]
    best: Positive | None = None
    """Only so many of the highest count."""


class Scale(Part, frozen=True, kw_only=True):
    """A figure for each rating of a trait, from 0 up. The last serves for any higher."""

    by: str
    table: Annotated[tuple[Count, ...], Meta(min_length=1)]

    def at(self, rating: int) -> int:
        return self.table[min(rating, len(self.table) - 1)]


class Prices(Part, frozen=True, kw_only=True):
    """As a budget's, by the name of a trait, of a section or of a kind."""

    prices: dict[str, Count] = {}
    first_dot: dict[str, Count] = {}
    times_rating: dict[str, Count] = {}


class Section(Part, frozen=True, kw_only=True):
    """A heading on one creature's sheet. It holds `traits`, and all whose `group` is its name."""

    traits: tuple[str, ...] = ()
    dots: Count = 0
    """Free at creation."""
    favoured_only: bool = False
    """The free dots go only on what its choices favour."""
    led_by: str = ""
    """The highest of them rises free as far as this trait."""
    at_most: str = ""
    """No rating or level in it may pass this trait's."""
    highest: Count | None = None
    """The most that a player can buy, in place of the budget's figure."""
    highest_at_start: Count | None = None
    written_in: bool = False
    """It takes powers by name and level, even those that no table has."""


class Form(Bearer, frozen=True, kw_only=True):
    attributes: dict[str, Modifier] = {}
    regenerates: bool = False
    weapons: dict[str, NaturalWeapon] = {}
    shift_difficulty: Difficulty = 6
    """Of a shift out of it, in a fight."""


class Shifting(Part, frozen=True, kw_only=True):
    """How a creature changes form in a fight."""

    roll: Annotated[tuple[str, ...], Meta(max_length=5)] = ()
    """With none, it takes only the action."""
    per_step: Count = 1
    """Successes beyond the first, for each step along its list of forms."""
    instant_with: str = ""
    """The pool of which a point makes it instant."""
    free_to: tuple[str, ...] = ()
    """Forms that are always instant and free, as a breed's own is."""


class Option(Part, frozen=True, kw_only=True):
    """One Clan, Auspice or the like."""

    note: Annotated[str, Meta(max_length=300)] = ""
    favours: tuple[str, ...] = ()
    starts: dict[str, Count] = {}
    effects: tuple[str, ...] = ()
    costs: Prices = Prices()
    # Any of these that is given takes the place of the creature's own.
    forms: tuple[str, ...] | None = None
    breeds: dict[str, str] | None = None
    silver_bane: bool | None = None


class Choice(Row, frozen=True, kw_only=True):
    options: dict[str, Option] = {}
    any_text: bool = False
    """Its options are only suggestions, and a sheet is whole without it."""
    everyone: bool = False


class Creature(Bearer, frozen=True, kw_only=True):
    body: Literal["mortal", "supernatural"]
    about: Annotated[str, Meta(max_length=300)] = ""
    forms: tuple[str, ...] = ()
    lethal_soak: Difficulty | None = None
    lethal_soak_in: dict[str, Difficulty] = {}
    stun_margin: Modifier | None = None
    aggravated_soak: str = "none"
    """The trait that soaks aggravated damage, in any letter case."""
    aggravated_soak_forms: tuple[str, ...] = ()
    """If given, the only forms that soak aggravated damage."""
    breeds: dict[str, str] = {}
    """Each breed's own form, in which it soaks no aggravated damage."""
    silver_bane: bool = False
    undead: bool = False
    staked_by: Count = 0
    """The levels from a stake in the heart that paralyse it. With 0, none do."""
    healing: Literal["mortal", "shapeshifter", "none"] = "mortal"
    heals_with: str = ""
    weapons: dict[str, NaturalWeapon] = {}
    """Those that it has in any form."""
    shifting: Shifting = Shifting()

    boost: Boosting = Boosting()
    feeding: Feeding = Feeding()
    frenzy: Frenzy = Frenzy()
    degeneration: Degeneration = Degeneration()

    choices: tuple[str, ...] = ()
    inherits: tuple[str, ...] = ()
    """Those of its choices that are a master's, and grant only what they favour."""
    sections: dict[str, Section] = {}
    traits: tuple[str, ...] = ()
    """Pools and Backgrounds of its own."""
    pools: dict[str, Count] = {}
    """The size of each, until the sheet says otherwise."""
    maxima: dict[str, Scale] = {}
    """Pools that grow with a trait. A figure in `pools` moves the whole scale."""
    a_turn: dict[str, Scale] = {}
    """The most points of a pool that it can spend in one turn of a fight."""
    starts: dict[str, Count | Sum] = {}

    budget: str = ""
    """The budget of its body, unless it names another."""
    powers: str = ""
    """The section that gets the budget's dots of powers. With none, it can take any power."""
    free_powers: Count = 0
    """Dots of powers beyond its budget's."""
    free_backgrounds: Count = 0
    abilities_free_to: Count | None = None
    """An Ability's dots above this take freebies."""
    favours: tuple[str, ...] = ()
    costs: Prices = Prices()
    """Where they differ from its budget's."""
    favoured_costs: Prices = Prices()

    spells: Spells | None = None
    evocations: Evocations | None = None
    cantrips: Cantrips | None = None

    @property
    def magic(self) -> Magic | None:
        return self.spells or self.evocations or self.cantrips

    def holds(self, section: str, trait: Trait) -> bool:
        """Whether a trait belongs in that section. A power of no group goes with its others."""
        if section not in self.sections:
            return False
        ungrouped = trait.kind == "power" and not trait.group and section == self.powers
        return ungrouped or trait.group == section or trait.name in self.sections[section].traits


class Budget(Row, frozen=True, kw_only=True):
    attributes: tuple[Count, Count, Count]
    abilities: tuple[Count, Count, Count]
    backgrounds: Count
    freebies: Count
    willpower: Count
    """The rating that costs nothing."""
    powers: Count
    potency: Count = 0
    highest: Count = 5
    most_from_flaws: Count = 7
    prices: dict[str, Count]
    """Freebie points for a dot."""
    first_dot: dict[str, Count]
    """Experience for a trait's first dot."""
    times_rating: dict[str, Count]
    """Experience for a later dot, as a multiple of the present rating or of a Merit's cost."""


class Template(Row, frozen=True, kw_only=True):
    creature: str = "human"
    choices: dict[str, str] = {}
    traits: dict[str, Count] = {}
    gear: tuple[str, ...] = ()
    amends: bool = False
    """Changes the template that a creature's file gives, where it would otherwise replace it."""


class ReadyMade(Row, frozen=True, kw_only=True):
    about: str
    creature: str
    choices: dict[str, str] = {}
    traits: dict[str, Count]
    virtue: str = ""
    vice: str = ""
    specialties: dict[str, str] = {}
    shopping: tuple[str, ...] = ()
