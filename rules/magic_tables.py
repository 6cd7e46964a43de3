"""The shape of the tables that give a creature a way of working magic."""

from maple_shade.rules.tables import Count, Difficulty, Part, Positive


class _Way(Part, frozen=True, kw_only=True):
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
