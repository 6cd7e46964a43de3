"""Reading what is to go on a sheet."""

import re
from collections import Counter
from collections.abc import Iterable

from maple_shade.rules import creatures
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, WrittenIn
from maple_shade.rules.creature_tables import Choice
from maple_shade.rules.names import (
    NAMING,
    choose,
    fold,
    is_a_name,
    matching,
    pick,
    spelt,
    whole_number,
    with_word,
)
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import Trait
from maple_shade.rules.traits import (
    BEATS_PER_EXPERIENCE,
    FIELDS,
    HIGHEST_LEVEL,
    SheetValues,
    fill_in,
    label,
)

_NAME_AND_LEVEL = re.compile(
    r"(?P<name>.*?)(?: +(?:level +)?(?P<level>[0-9]+))?", re.IGNORECASE | re.DOTALL
)


def trait_name(
    book: Rulebook, typed: str, also: Iterable[str] = (), last: Iterable[str] = ()
) -> str:
    """The trait, or the one of `also` or `last`, that a short form or a prefix stands for."""
    if name := book.trait_index.short_forms.get(fold(typed)):
        return name
    also, last = list(also), [name for name in last if name not in also]
    found = sorted(
        dict.fromkeys(matching(typed, [*book.traits.beginning(typed), *also, *last])), key=len
    )
    # A prefix that meant a trait which anyone has, as "dom" does Domain, goes on meaning it.
    found = [name for name in found if name not in book.specialised and name not in last] or found
    # Among the creatures' own, a whole first word wins: "fae" is Fae Realm, not Faerie Light.
    if book.specialised.issuperset(found):
        found = [name for name in found if fold(name).startswith(f"{fold(typed)} ")] or found
    # "firea" means Firearms, although Firearms License begins the same way.
    if found and all(name.startswith(f"{found[0]} ") for name in found[1:]):
        return found[0]
    # "fae" is a whole word of Fae Realm, and only the start of Faerie Light.
    if len(whole := with_word(typed, found)) == 1 and whole[0] in book.specialised:
        return whole[0]
    if not found and len(ending := book.trait_index.powers_ending(typed)) == 1:
        return ending[0]
    return choose(typed, found or [*book.traits, *also, *last], "trait", "+rule traits lists them.")


def read_values(who: Character, entries: Iterable[tuple[str, str]]) -> SheetValues:
    """From each (trait, value) as typed, in the same order."""
    problems: list[str] = []
    given: list[tuple[str, str]] = []
    book, headings = who.book, written_in_sections(who.book)
    for named, typed in entries:
        try:
            name = trait_name(book, named, (*FIELDS, PRESENCE), (*book.choices, *headings))
            given.append((name, typed))
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    read: dict[int, tuple[str, int | str | WrittenIn]] = {}
    # Choices depend on the creature, and form and breed on both, wherever in the line each comes.
    for place, (name, typed) in sorted(enumerate(given), key=lambda one: _turn_of(one[1][0])):
        try:
            read[place] = name, value = _entry(who, name, typed)
        except Refusal as refusal:
            problems.extend(refusal.reasons)
            continue
        if name == "Creature" or (name in book.choices and isinstance(value, str)):
            who = fill_in(who, {name: value})
    times = Counter(name for name, _ in read.values())
    refuse_if_any([*problems, *(f"{name} is given twice." for name in times if times[name] > 1)])
    return dict(read[place] for place in sorted(read))


def _turn_of(name: str) -> tuple[bool, bool]:
    return name != "Creature", name in FIELDS


def written_in_sections(book: Rulebook) -> list[str]:
    sections = (one for creature in book.creatures.values() for one in creature.sections.items())
    return [*dict.fromkeys(title for title, section in sections if section.written_in)]


def _entry(who: Character, name: str, typed: str) -> tuple[str, int | str | WrittenIn]:
    book = who.book
    if typed.strip().isdigit() and name not in FIELDS:
        name = rated_name(who, name)
    elif name in book.choices and name not in FIELDS:
        return name, _option(who, book.choices[name], typed)
    if name in book.traits or name in (*FIELDS, PRESENCE):
        return name, _value(who, name, typed)
    if name in book.choices:
        return name, _option(who, book.choices[name], typed)
    power = read_named_power(who, name, typed)
    if isinstance(power, WrittenIn):
        return power.name, power
    return power.name, 0 if typed.endswith(" 0") else 1


def rated_name(who: Character, name: str) -> str:
    """To a changeling, nature=2 and time=2 are Realms."""
    traits = who.book.traits
    meant = (one for one in who.book.traits.beginning(name) if name in (one, one.split()[0]))
    own = (one for one in meant if creatures.is_own(who, traits[one]))
    return name if name == PRESENCE else next(own, name)


def read_named_power(who: Character, section: str, typed: str) -> Trait | WrittenIn:
    """From `<name> [<level>]`: one that the tables have, or else one to write in."""
    if section not in who.kind.sections:
        raise Refusal(f"{who.name} is a {who.creature}, and has no {section}.")
    found = _NAME_AND_LEVEL.fullmatch(typed.strip())
    assert found
    name, level = " ".join(found["name"].split()), found["level"]
    own = next(traits for title, _, traits in creatures.sections_of(who) if title == section)
    listed_as = {trait.name: trait for trait in own}
    if level is None:
        hint = f"+stat/list {section.lower()} has them. For another, put its level after it."
        return pick(name, listed_as, f"power among {section}", hint)
    if same := spelt(name, who.book.traits):
        if same in listed_as:
            return listed_as[same]
        raise Refusal(f"{same} is a trait already, and not among {section}.")
    if not is_a_name(name) or fold(name) in map(fold, (*FIELDS, *who.book.choices)):
        raise Refusal(f"{quoted(name)} cannot be a power's name: {NAMING}")
    return WrittenIn(name, section, whole_number(level, "Its level", 0, HIGHEST_LEVEL))


def _option(who: Character, choice: Choice, typed: str) -> str:
    if choice not in creatures.choices_of(who):
        users = [name for name, kind in who.book.creatures.items() if choice.name in kind.choices]
        whose = f" That is for a {listed(users, 'or')}." if users else ""
        raise Refusal(f"{who.name} is a {who.creature}, and has no {choice.name}.{whose}")
    if choice.any_text:
        same = (name for name in choice.options if fold(name) == fold(typed))
        return next(same, None) or label(typed, f"A {choice.name}")
    options = creatures.options_of(who, choice)
    # As "sidhe" or "set" for a name of several words.
    within = with_word(typed, options)
    if not matching(typed, options) and len(within) == 1:
        return within[0]
    return choose(typed, options, choice.name, f"+stat/list {choice.name.lower()} has them all.")


def read_form(who: Character, typed: str) -> str:
    if not who.kind.forms:
        raise Refusal(f"{who.name} is a {who.creature}, and has no other form.")
    forms = who.kind.forms
    if not matching(typed, forms) and len(within := with_word(typed, forms)) == 1:
        return within[0]
    return choose(typed, forms, "form")


def _value(who: Character, name: str, typed: str) -> int | str:
    match name:
        case "Creature":
            return choose(typed, who.book.creatures, "creature")
        case "Form":
            return read_form(who, typed)
        case "Breed":
            if not who.kind.breeds:
                raise Refusal(f"{who.name} is a {who.creature}, and has no breed.")
            return choose(typed, who.kind.breeds, "breed")
        case "Virtue" | "Vice":
            return label(typed, f"A {name}")
        case "Beats":
            return whole_number(typed, name, 0, BEATS_PER_EXPERIENCE - 1)
        case "Experience":
            return whole_number(typed, name, 0, 10_000)
        case "Presence":
            raise Refusal("Set Charisma for the Attribute, or Presence Discipline for the power.")
    trait = who.book.traits[name]
    return whole_number(typed, name, trait.lowest, trait.highest)
