"""What a trait costs one character, and how far they can buy it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from maple_shade.rules import creatures
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Budget, Prices
from maple_shade.rules.tables import ABILITIES, Trait

type PriceList = Literal["prices", "first_dot", "times_rating"]


def budget_of(who: Character) -> Budget:
    return who.book.budgets[who.kind.budget or who.kind.body]


def price(who: Character, wanted: PriceList, trait: Trait) -> int | None:
    kind = "ability" if trait.kind in ABILITIES else trait.kind
    if level_of(who, trait):
        kind = "power"
    names = (trait.name, creatures.section_of(who, trait.name), kind)
    return price_under(who, wanted, names, trait.name in creatures.favoured(who))


def price_written_in(who: Character, wanted: PriceList, section: str) -> int | None:
    """No choice favours a power that no table has."""
    return price_under(who, wanted, (section, "power"), favoured=False)


def price_under(
    who: Character, wanted: PriceList, names: Sequence[str], favoured: bool
) -> int | None:
    """A price under the first of the names holds, wherever it is written."""
    lists: list[dict[str, int]] = [getattr(one, wanted) for one in _layers(who, favoured)]
    tiers = (names[:1], names[1:])
    found = (one[name] for tier in tiers for one in lists for name in tier if name in one)
    return next(found, None)


def traits_priced_by_name(who: Character) -> set[str]:
    """Those whose later dots have a price in experience of their own."""
    names = (name for one in _layers(who, favoured=True) for name in one.times_rating)
    return {name for name in names if name in who.book.traits}


def _layers(who: Character, favoured: bool) -> Iterator[Prices | Budget]:
    if favoured:
        yield who.kind.favoured_costs
    yield from (option.costs for option in who.options.values())
    yield who.kind.costs
    yield budget_of(who)


def level_of(who: Character, trait: Trait) -> int:
    """That of a learned power, or else 0."""
    return who.book.powers[trait.name].level if trait.kind == "learned" else 0


def can_have(who: Character, trait: Trait) -> bool:
    if not creatures.is_own(who, trait):
        return False
    if trait.kind == "power" and not creatures.section_of(who, trait.name):
        return budget_of(who).powers + who.kind.free_powers > 0
    is_kept = trait.name in who.book.creature_index.owners or trait.name in who.kind.traits
    return (
        trait.kind != "pool" or trait.name == "Willpower" or is_kept or trait.name in who.kind.pools
    )


def highest_rating(who: Character, trait: Trait) -> int:
    """The most that a player can buy. A storyteller may set more."""
    section = who.kind.sections.get(creatures.section_of(who, trait.name))
    if section and section.highest is not None:
        return min(trait.highest, section.highest)
    return trait.highest if trait.kind == "pool" else min(trait.highest, budget_of(who).highest)
