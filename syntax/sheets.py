"""Reading what is to go on a sheet."""

from collections.abc import Iterable

from maple_shade.rules import creatures
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.names import choose, fold, matching, whole_number
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE, FIELDS, SheetValues, label


def trait_name(book: Rulebook, typed: str, also: Iterable[str] = ()) -> str:
    """The trait, or the one of `also`, that a short form or a prefix stands for."""
    if name := book.trait_index.short_forms.get(fold(typed)):
        return name
    found = sorted(matching(typed, [*book.trait_index.beginning(typed), *also]), key=len)
    # "firea" means Firearms, although Firearms License begins the same way.
    if found and all(name.startswith(f"{found[0]} ") for name in found[1:]):
        return found[0]
    return choose(typed, [*book.traits, *also], "trait", "+rule traits lists them.")


def read_values(who: Character, entries: Iterable[tuple[str, str]]) -> SheetValues:
    """From each (trait, value) as typed, in the same order."""
    problems: list[str] = []
    given: dict[str, str] = {}
    for typed, value in entries:
        try:
            name = trait_name(who.book, typed, also=(*FIELDS, PRESENCE))
            if name in given:
                raise Refusal(f"{name} is given twice.")
            given[name] = value
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    values: dict[str, int | str] = {}
    # Form and breed depend on the creature, wherever in the line it comes.
    for name in sorted(given, key=lambda name: name != "Creature"):
        try:
            values[name] = _value(who, name, given[name])
        except Refusal as refusal:
            problems.extend(refusal.reasons)
        who = creatures.become(who, str(values.get("Creature", who.creature)))
    refuse_if_any(problems)
    return {name: values[name] for name in given}


def read_form(who: Character, typed: str) -> str:
    if not who.kind.forms:
        raise Refusal(f"{who.name} is a {who.creature}, and has no other form.")
    return choose(typed, who.kind.forms, "form")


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
