"""The shape of the tables that give a creature a way of working magic.

A row of `powers` is worked in one of these ways by naming the creature in `cast_as`:

    [powers."Ball of Fire"]         # A spell. Its roll and difficulty follow from its needs.
    cast_as = "mage"
    needs = { Forces = 3, Prime = 2 }
    vulgar = true                   # It can never pass for coincidence.
    reach = "sight"
    on_target = ["2 per success aggravated, fire"]

    [powers."Mend Flesh"]           # An evocation. It gives its own roll.
    cast_as = "demon"
    needs = { "Lore of Awakening" = 3 }
    reach = "touch"
    roll = "Stamina + Medicine"
    on_target = ["heal 1 per success"]
    on_tainted_target = ["-1 die for the scene"]    # As well, if it is high-Torment.
    on_tainted_self = []

    [powers.Hopscotch]              # A cantrip. Its roll and difficulty follow from its needs.
    cast_as = "changeling"
    needs = { Wayfare = 1 }
    realms = ["Actor Realm", "Prop Realm"]          # The user's best, unless they name some.
    cost = { Glamour = 1 }
    reach = "sight"
    on_target = ["+1 die per success to Athletics for 1 turn"]
"""

from msgspec import Struct

from maple_shade.rules.tables import Count, Difficulty, Positive


class _Way(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    section: str
    """The section of the sheet that holds its powers."""
    pool: str = ""
    """What its user can put points of into a casting."""


class Spells(_Way, frozen=True, kw_only=True):
    """One trait is rolled, at a difficulty that rises with the highest level used."""

    roll: str
    coincidental: Count = 3
    vulgar: Count = 4
    witnessed: Count = 5
    most_points: Count = 3
    """Each lowers the difficulty by 1."""
    backlash: str = ""
    """The trait that vulgar spells and botches raise."""
    told_at: Positive = 5
    """Storytellers are told of so much backlash from one casting."""


class Evocations(_Way, frozen=True, kw_only=True):
    """Each has a roll of its own, which its user's worse nature can taint."""

    taint: str


class Cantrips(_Way, frozen=True, kw_only=True):
    """A power is rolled with the lowest of the realms through which it works."""

    realms: str
    """The section that holds them."""
    usual_realms: tuple[str, ...] = ()
    """The user's best of these serves, where neither they nor the row name any."""
    difficulty: Difficulty = 8
    most_bunk: Count = 5


type Magic = Spells | Evocations | Cantrips
