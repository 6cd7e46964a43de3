"""Filling in a sheet, and spending from its pools."""

from dataclasses import replace

from maple_shade.rules import creatures
from maple_shade.rules.book import PRESENCE
from maple_shade.rules.character import Character
from maple_shade.rules.names import fold, whole_number
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any

BEATS_PER_EXPERIENCE = 5
LONGEST_LABEL = 40
MOST_SPECIALTIES = 5
FIELDS = ("Creature", "Breed", "Form", "Virtue", "Vice", "Beats", "Experience")
EARNED = ("Beats", "Experience")


def label(text: str, what: str) -> str:
    if len(text) > LONGEST_LABEL:
        raise Refusal(f"{what} can be at most {LONGEST_LABEL} characters long.")
    return text


def fill_in(who: Character, entries: list[tuple[str, str]]) -> tuple[Character, dict[str, str]]:
    """Set each (trait, value) as typed. Also returns what each now reads."""
    problems: list[str] = []
    named: dict[str, str] = {}
    for typed, value in entries:
        try:
            name = who.book.trait_name(typed, also=(*FIELDS, PRESENCE))
            if name in named:
                raise Refusal(f"{name} is given twice.")
            named[name] = value
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    # Form and breed depend on the creature, wherever in the line it comes.
    for name in sorted(named, key=lambda name: name != "Creature"):
        try:
            who = _set(who, name, named[name])
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    refuse_if_any(problems)
    return who, {name: _reading(who, name) for name in named}


def _reading(who: Character, name: str) -> str:
    value = getattr(who, name.lower()) if name in FIELDS else who.rating(name)
    return "unset" if value == "" else str(value)


def _set(who: Character, name: str, value: str) -> Character:
    match name:
        case "Creature":
            return creatures.become(who, value)
        case "Form":
            return creatures.shift(who, value)
        case "Breed":
            return creatures.set_breed(who, value)
        case "Virtue":
            return replace(who, virtue=label(value, "A Virtue"))
        case "Vice":
            return replace(who, vice=label(value, "A Vice"))
        case "Beats":
            return replace(who, beats=whole_number(value, name, 0, BEATS_PER_EXPERIENCE - 1))
        case "Experience":
            return replace(who, experience=whole_number(value, name, 0, 10_000))
        case "Presence":
            raise Refusal("Set Charisma for the Attribute, or Presence Discipline for the power.")
    trait = who.book.traits[name]
    rating = whole_number(value, name, trait.lowest, trait.highest)
    if rating and trait.cost is not None:
        rating = trait.cost
    spent = {pool: gone for pool, gone in who.spent.items() if pool != name}
    return replace(who, ratings={**who.ratings, name: rating}, spent=spent)


def toggle_specialty(who: Character, trait: str, text: str, wanted: bool) -> Character:
    if who.book.traits[trait].kind not in ("attribute", "talent", "skill", "knowledge"):
        raise Refusal(f"Only Attributes and Abilities take specialties, and {trait} is neither.")
    if wanted and not text:
        raise Refusal("Name the specialty.")
    held = who.specialties.get(trait, ())
    kept = tuple(name for name in held if text and fold(name) != fold(text))
    if wanted:
        kept += (label(text, "A specialty"),)
    elif kept == held:
        raise Refusal(f"{who.name} has no such specialty in {trait}.")
    if len(kept) > MOST_SPECIALTIES:
        raise Refusal(f"A trait takes at most {MOST_SPECIALTIES} specialties.")
    specialties = {**who.specialties, trait: kept}
    return replace(who, specialties={name: some for name, some in specialties.items() if some})


def short_of(who: Character, pool: str, needed: int) -> list[str]:
    """Why these points cannot be spent, if they cannot."""
    if who.points(pool) >= needed:
        return []
    return [f"{who.name} needs {counted(needed, 'point')} of {pool}, and has {who.points(pool)}."]


def spend(who: Character, pool: str, points: int = 1) -> Character:
    refuse_if_any(short_of(who, pool, points))
    return _with_points(who, pool, who.points(pool) - points)


def regain(who: Character, pool: str, points: int = 1) -> Character:
    return _with_points(who, pool, who.points(pool) + points)


def _with_points(who: Character, pool: str, points: int) -> Character:
    spent = {**who.spent, pool: who.rating(pool) - points}
    return replace(who, spent={name: gone for name, gone in spent.items() if gone > 0})


def earn_beats(who: Character, beats: int = 1) -> Character:
    earned, left = divmod(who.beats + beats, BEATS_PER_EXPERIENCE)
    return replace(who, beats=left, experience=who.experience + earned)
