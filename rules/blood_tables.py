"""The shape of the tables that give a creature blood to spend and win back, and a Beast to fight.

Each does nothing until it names a trait, and a house turns one off by naming none.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from maple_shade.rules.tables import Count, Difficulty, Part, Positive


class _Table(Part, frozen=True, kw_only=True):
    def traits_named(self) -> Iterator[str]:
        raise NotImplementedError


class Boosting(_Table, frozen=True, kw_only=True):
    """A point of `pool` raises one of `traits` by a dot, for the scene."""

    pool: str = ""
    traits: tuple[str, ...] = ("Strength", "Dexterity", "Stamina")
    highest: Annotated[int, Meta(ge=1, le=20)] = 6

    def traits_named(self) -> Iterator[str]:
        if self.pool:
            yield from (self.pool, *self.traits)


class Feeding(_Table, frozen=True, kw_only=True):
    """How `pool` drains by night, and is filled by hunting."""

    pool: str = ""
    nightly: Count = 1
    night_begins: Annotated[int, Meta(ge=0, le=23)] = 18
    """The IC hour at which one night gives way to the next."""
    difficulty: Difficulty = 6
    """Unless the room has its own."""
    per_success: Count = 2
    hours: Count = 1
    """From one hunt to the next."""
    ways: tuple[tuple[str, str], ...] = ()
    """The best of these pools is rolled when the player names none."""
    herd: str = ""
    """The trait that gives its rating in points, once a day."""

    def traits_named(self) -> Iterator[str]:
        yield from filter(None, (self.pool, self.herd))
        yield from (trait for way in self.ways for trait in way)


class Frenzy(_Table, frozen=True, kw_only=True):
    roll: str = ""
    fear: str = ""
    """What is rolled against fear, if it is something else."""
    resisted: bool = True
    """Then `successes` in all keep a frenzy off. Otherwise so many in one roll bring it on."""
    successes: Positive = 5
    difficulty: Difficulty = 6
    """When none is given."""
    at_most: dict[str, tuple[str, ...]] = {}
    """For a trait that is rolled, those that its dice cannot pass. A pool counts as it stands."""
    condition: str = "Frenzied"

    def traits_named(self) -> Iterator[str]:
        yield from filter(None, (self.roll, self.fear, *self.at_most))
        yield from (trait for caps in self.at_most.values() for trait in caps)


class Degeneration(_Table, frozen=True, kw_only=True):
    roll: str = ""
    difficulty: Difficulty = 8
    loses: tuple[str, ...] = ()
    """A dot of each, on a failure."""
    botch_loses: tuple[str, ...] = ()
    """As well, on a botch."""

    def traits_named(self) -> Iterator[str]:
        yield from filter(None, (self.roll, *self.loses, *self.botch_loses))
