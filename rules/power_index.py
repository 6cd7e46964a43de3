"""Powers by what they come under: a group, a trait that opens them, or an option."""

from collections import defaultdict

from maple_shade.rules.book import Rulebook
from maple_shade.rules.power_rows import Power
from maple_shade.rules.tables import PowerRow


def level_of(row: PowerRow) -> int:
    """Its own, or else that of the highest rating that it needs."""
    return row.level or max(row.needs.values(), default=0)


def group_of(book: Rulebook, row: PowerRow) -> str:
    """Such as Gifts or Spheres. A house's power may have none."""
    groups = (row.group, *(book.traits[name].group for name in row.needs))
    return next(filter(None, groups), "")


def by_group(book: Rulebook) -> dict[str, list[Power]]:
    found: dict[str, list[Power]] = defaultdict(list)
    for power in book.read_powers.values():
        found[group_of(book, power.row)].append(power)
    return dict(sorted(found.items()))


def by_source(book: Rulebook) -> dict[str, list[Power]]:
    """Those that each rated power opens, and those that each option favours."""
    found = {trait.name: list[Power]() for trait in book.traits_of("power")}
    for power in book.read_powers.values():
        for name in power.row.needs:
            if name in found:
                found[name].append(power)
    for choice in book.choices.values():
        for name, option in choice.options.items():
            if taught := [book.read_powers[one] for one in option.favours if one in book.powers]:
                found.setdefault(name, taught)
    return found


def taught_to(book: Rulebook, row: PowerRow) -> list[str]:
    options = (pair for choice in book.choices.values() for pair in choice.options.items())
    return [name for name, option in options if row.name in option.favours]
