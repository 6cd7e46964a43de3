"""Lists of powers."""

from collections import defaultdict
from collections.abc import Sequence

from maple_shade.rules import power_index
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import counted
from maple_shade.rules.power_rows import Power
from maple_shade.rules.results import Telling
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.effects.powers import cost_words, reach_words, results_words


def power_list(powers: Sequence[Power]) -> Table:
    rows = [(one.name, cost_words(one), reach_words(one), _gist(one)) for one in powers]
    return Table(("Power", "Cost", "Reach", "Does"), rows)


def _gist(power: Power) -> str:
    results = (*power.on_target, *power.on_self)
    done = results_words([one for one in results if not isinstance(one, Telling)])
    return done or power.row.about or results_words(results)


def by_themselves(who: Character) -> list[str]:
    """What their rated powers do without being used."""
    return [
        f"{trait.name} {who.rating(trait.name)} counts by itself: {'; '.join(trait.effects)}."
        for trait in who.book.traits_of("power")
        if trait.effects and who.rating(trait.name)
    ]


def all_powers(book: Rulebook) -> list[Block]:
    groups = power_index.by_group(book)
    loose = groups.pop("", [])
    rows = [(name, counted(len(powers), "power")) for name, powers in groups.items()]
    return [
        *([power_list(loose)] if loose else []),
        Heading("Powers by group: +powers <group>"),
        Fields(rows),
    ]


def group_page(title: str, powers: Sequence[Power]) -> list[Block]:
    """Names only, since a group may have hundreds."""
    names: dict[str, list[str]] = defaultdict(list)
    for power in sorted(powers, key=lambda one: (power_index.level_of(one.row), one.name)):
        level = power_index.level_of(power.row)
        if source := next(iter(power.row.needs), ""):
            names[source].append(f"{power.name} ({level})")
        else:
            names[f"Level {level}" if level else "Any level"].append(power.name)
    rows = [(label, ", ".join(some)) for label, some in sorted(names.items())]
    return [Heading(f"{title}: +powers <name>"), Fields(rows)]


def source_page(book: Rulebook, name: str, powers: Sequence[Power]) -> list[Block]:
    """Of a rated power, or of an option such as an Auspice."""
    blocks: list[Block] = [Heading(name)]
    if (trait := book.traits.get(name)) and trait.effects:
        blocks.append(f"It counts by itself: {'; '.join(trait.effects)}.")
    ordered = sorted(powers, key=lambda one: power_index.level_of(one.row))
    rows = [(str(power_index.level_of(one.row)), one.name, one.row.about) for one in ordered]
    if rows:
        blocks.append(Table(("Level", "Power", "About"), rows))
    return [*blocks, "What no table covers is rolled by hand, and claimed with +power."]
