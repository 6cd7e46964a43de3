"""Filling in a sheet, and spending from its pools."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from maple_shade.rules import creatures
from maple_shade.rules.character import Character
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any

BEATS_PER_EXPERIENCE = 5
LONGEST_LABEL = 40
MOST_SPECIALTIES = 5
FIELDS = ("Creature", "Breed", "Form", "Virtue", "Vice", "Beats", "Experience")
EARNED = ("Beats", "Experience")

type SheetValues = Mapping[str, int | str]
"""By the full name of a trait, or of one of FIELDS."""


def label(text: str, what: str) -> str:
    if len(text) > LONGEST_LABEL:
        raise Refusal(f"{what} can be at most {LONGEST_LABEL} characters long.")
    return text


def fill_in(who: Character, values: SheetValues) -> Character:
    # The creature first, since it brings a form and a breed with it.
    who = creatures.become(who, str(values.get("Creature", who.creature)))
    for name, value in values.items():
        who = _with_field(who, name, value) if name in FIELDS else _rated(who, name, int(value))
    return who


def _with_field(who: Character, name: str, value: Any) -> Character:
    return replace(who, **{name.lower(): value})


def _rated(who: Character, name: str, rating: int) -> Character:
    if rating and (cost := who.book.traits[name].cost) is not None:
        rating = cost
    spent = {pool: gone for pool, gone in who.spent.items() if pool != name}
    return replace(who, ratings={**who.ratings, name: rating}, spent=spent)


def reading(who: Character, name: str) -> str:
    """What the sheet says for a trait, or for one of FIELDS."""
    value = getattr(who, name.lower()) if name in FIELDS else who.rating(name)
    return "unset" if value == "" else str(value)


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
