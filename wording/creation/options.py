"""What there is to choose from, for +stat/list."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from maple_shade.rules import creatures, prices
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Choice, Option
from maple_shade.rules.phrases import listed
from maple_shade.rules.tables import ABILITIES, Trait
from maple_shade.wording.blocks import Block, Fields, Heading

_KINDS = {
    "Attributes": ("attribute",),
    "Abilities": ABILITIES,
    "Talents": ("talent",),
    "Skills": ("skill",),
    "Knowledges": ("knowledge",),
    "Backgrounds": ("background",),
    "Merits": ("merit",),
    "Flaws": ("flaw",),
    "Powers": ("power", "learned"),
}


def lists(who: Character) -> dict[str, Callable[[], list[Block]]]:
    """Every creature's, since a player looks before choosing one."""
    book = who.book
    titles = (title for creature in book.creatures.values() for title in creature.sections)
    return {
        **{title: partial(_section, who, title) for title in titles},
        **{name: partial(_choice, who, choice) for name, choice in book.choices.items()},
        **{title: partial(_kind, who, title) for title in _KINDS},
        "Creatures": partial(_creatures, who),
    }


def own_lists(who: Character) -> list[str]:
    chosen = (choice.name for choice in creatures.choices_of(who) if choice.options)
    return [name.lower() for name in ("Creatures", *chosen, *_KINDS, *who.kind.sections)]


def notes(who: Character, named: Collection[str]) -> Iterator[str]:
    """What comes of each choice that was just made."""
    for name, option in who.options.items():
        if name in named and (words := grants(Option(note=option.note, favours=option.favours))):
            yield f"{who.chose(name)}: {words}"


def grants(option: Option) -> str:
    starts = [f"{name} {dots}" for name, dots in option.starts.items()]
    sentences = (
        f"Starts with {listed(starts)}." if starts else "",
        f"Favours {listed(option.favours)}." if option.favours else "",
        option.note,
    )
    return " ".join(filter(None, sentences))


def _creatures(who: Character) -> list[Block]:
    rows = [(name, row.about or "-") for name, row in who.book.creatures.items()]
    return [Heading("Creatures: +stat creature=<name>"), Fields(rows)]


def _choice(who: Character, choice: Choice) -> list[Block]:
    heading = Heading(f"{choice.name}: +stat {choice.name.lower()}=<name>")
    is_own = choice in creatures.choices_of(who)
    names = creatures.options_of(who, choice) if is_own else list(choice.options)
    rows = [(name, grants(choice.options.get(name, Option()))) for name in names]
    if choice.any_text:
        return [
            heading,
            "Any few words will do" + (f", such as {listed(names, 'or')}." if names else "."),
        ]
    if any(words for _, words in rows):
        return [heading, Fields([(name, words or "Grants nothing.") for name, words in rows])]
    return [heading, ", ".join(names)]


def _kind(who: Character, title: str) -> list[Block]:
    found = who.book.traits_of(*_KINDS[title])
    return _traits(who, title, [trait for trait in found if prices.can_have(who, trait)])


def _section(who: Character, title: str) -> list[Block]:
    book = who.book
    holders = [who.creature] if title in who.kind.sections else book.creatures
    within = (book.creature_index.section_of[name].items() for name in holders)
    names = {trait for pairs in within for trait, section in pairs if section == title}
    return _traits(who, title, [book.traits[name] for name in book.traits.in_order(names)])


def _traits(who: Character, title: str, traits: list[Trait]) -> list[Block]:
    if not traits:
        return [f"A {who.creature} has no {title} to choose from."]
    favoured = creatures.favoured(who)

    def named(trait: Trait) -> str:
        cost = f" ({trait.cost})" if trait.cost is not None else ""
        return f"{trait.name}{cost}"

    groups: dict[str, list[str]] = {}
    ranked = sorted(traits, key=lambda one: (prices.level_of(who, one), one.name not in favoured))
    for trait in ranked:
        level = prices.level_of(who, trait)
        words = (f"level {level}" if level else "", "favoured" if trait.name in favoured else "")
        groups.setdefault(", ".join(filter(None, words)).capitalize(), []).append(named(trait))
    if list(groups) == [""]:
        return [Heading(title), ", ".join(groups[""])]
    rows = [(group or "Others", ", ".join(names)) for group, names in groups.items()]
    return [Heading(title), Fields(rows)]
