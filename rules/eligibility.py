"""What on a sheet is not its creature's to have, and what the sheet still lacks."""

from collections.abc import Iterator

from maple_shade.rules import creatures, prices
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import listed
from maple_shade.rules.tables import Trait


def newly_barred(before: Character, after: Character) -> list[str]:
    """Why a player cannot make this change. What the sheet already had, it keeps."""
    traits = after.book.traits
    raised = (name for name, dots in after.ratings.items() if dots > before.rating(name))
    found = [reason for name in raised for reason in _against(after, traits[name])]
    for power in after.written_in:
        if power not in before.written_in:
            found += _above_its_cap(after, power.section, power.name, power.level, is_level=True)
    return found


def past_buying(before: Character, after: Character) -> Iterator[str]:
    """Ratings that have risen past a limit of their creature's own."""
    for name, dots in after.ratings.items():
        section = after.kind.sections.get(creatures.section_of(after, name)) if dots else None
        if (
            section
            and section.highest is not None
            and dots > max(section.highest, before.rating(name))
        ):
            yield f"A {after.creature} can buy {name} only as far as {section.highest}."


def above_caps(who: Character) -> Iterator[str]:
    for name, dots in who.ratings.items():
        if dots:
            yield from _trait_above_its_cap(who, who.book.traits[name])
    for power in who.written_in:
        yield from _above_its_cap(who, power.section, power.name, power.level, is_level=True)


def whose(who: Character, trait: Trait) -> str:
    owners = listed(who.book.creature_index.owners[trait.name], "or")
    return f"{trait.name} is for a {owners}, and {who.name} is a {who.creature}."


def _against(who: Character, trait: Trait) -> Iterator[str]:
    if not creatures.is_own(who, trait):
        yield whose(who, trait)
    elif trait.granted_above is not None and who.rating(trait.name) > trait.granted_above:
        yield f"{trait.name} above {trait.granted_above} is a storyteller's to give."
    else:
        yield from _trait_above_its_cap(who, trait)


def _trait_above_its_cap(who: Character, trait: Trait) -> list[str]:
    level, title = prices.level_of(who, trait), creatures.section_of(who, trait.name)
    return _above_its_cap(who, title, trait.name, level or who.rating(trait.name), bool(level))


def _above_its_cap(who: Character, title: str, name: str, dots: int, is_level: bool) -> list[str]:
    section = who.kind.sections.get(title)
    if not (section and section.at_most) or dots <= (cap := who.rating(section.at_most)):
        return []
    what = f"{name}, of level {dots}," if is_level else f"{name} {dots}"
    return [f"{what} needs {section.at_most} {dots}, and {who.name} has {cap}."]


def lacks(who: Character) -> list[str]:
    """The choices and the starting traits without which their creature is not whole."""
    unchosen = [choice.name for choice in creatures.unchosen(who) if not choice.any_text]
    unset = [
        name
        for name, start in creatures.starts(who).items()
        if start and name not in who.ratings and not who.rating(name)
    ]
    return [*unchosen, *unset]
