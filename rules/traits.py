"""Filling in a sheet, and spending from its pools."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from maple_shade.rules import creatures
from maple_shade.rules.character import Character, WrittenIn
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal, refuse_if_any

BEATS_PER_EXPERIENCE = 5
LONGEST_LABEL = 40
MOST_SPECIALTIES = 5
MOST_WRITTEN_IN = 60
HIGHEST_LEVEL = 10
FIELDS = ("Creature", "Breed", "Form", "Virtue", "Vice", "Beats", "Experience")
EARNED = ("Beats", "Experience")

type SheetValues = Mapping[str, int | str | WrittenIn]
"""By the full name of a trait, a choice, a power written in, or one of FIELDS."""


def label(text: str, what: str) -> str:
    if len(text) > LONGEST_LABEL:
        raise Refusal(f"{what} can be at most {LONGEST_LABEL} characters long.")
    return text


def fill_in(who: Character, values: SheetValues, settled: bool = False) -> Character:
    """A sheet that is `settled`, as an approved one is, only gains the starts that it lacks."""
    before = who
    # In this order, since a creature brings choices, and a choice forms and breeds.
    who = creatures.become(who, str(values.get("Creature", who.creature)))
    for name in sorted(values, key=lambda name: name in FIELDS):
        who = _with_value(who, name, values[name])
    return creatures.started(before, who, values.keys(), settled)


def _with_value(who: Character, name: str, value: Any) -> Character:
    if name in FIELDS:
        return replace(who, **{name.lower(): value})
    if isinstance(value, WrittenIn):
        return with_written_in(who, value)
    if isinstance(value, str):
        return creatures.choosing(who, name, value)
    return _rated(who, name, value)


def with_written_in(who: Character, power: WrittenIn) -> Character:
    """At level 0, without it."""
    others = tuple(one for one in who.written_in if fold(one.name) != fold(power.name))
    if power.level and len(others) >= MOST_WRITTEN_IN:
        raise Refusal(f"A sheet holds at most {MOST_WRITTEN_IN} powers that no table has.")
    return replace(who, written_in=(*others, power) if power.level else others)


def _rated(who: Character, name: str, rating: int) -> Character:
    if rating and (cost := who.book.traits[name].cost) is not None:
        rating = cost
    spent = {pool: gone for pool, gone in who.spent.items() if pool != name}
    return replace(who, ratings={**who.ratings, name: rating}, spent=spent)


def reading(who: Character, name: str) -> str:
    """What the sheet says for one of the names in SheetValues."""
    value: int | str
    if name in FIELDS:
        value = getattr(who, name.lower())
    elif name in who.book.traits:
        value = who.rating(name)
    else:
        value = who.chose(name) or next((on.level for on in who.written_in if on.name == name), "")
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


def _limit(who: Character, pool: str) -> int | None:
    return creatures.a_turn(who, pool) if who.fighting else None


def spendable(who: Character, pool: str) -> int:
    """The points that they can spend just now. In a fight, some pools have a limit a turn."""
    if (limit := _limit(who, pool)) is None:
        return who.points(pool)
    return min(who.points(pool), max(0, limit - who.spent_this_turn.get(pool, 0)))


def short_of(who: Character, pool: str, needed: int) -> list[str]:
    """Why these points cannot be spent, if they cannot."""
    if who.points(pool) < needed:
        has = who.points(pool)
        return [f"{who.name} needs {counted(needed, 'point')} of {pool}, and has {has}."]
    if spendable(who, pool) >= needed:
        return []
    gone = who.spent_this_turn.get(pool, 0)
    return [
        f"In a fight {who.name} can spend {counted(_limit(who, pool) or 0, 'point')} of {pool} "
        f"a turn{f', has spent {gone},' if gone else ','} and that takes {needed}."
    ]


def spend(who: Character, pool: str, points: int = 1) -> Character:
    refuse_if_any(short_of(who, pool, points))
    return _counted(_with_points(who, pool, who.points(pool) - points), pool, points)


def refund(who: Character, pool: str, points: int) -> Character:
    """As if they had not been spent this turn."""
    return _counted(regain(who, pool, points), pool, -points)


def _counted(who: Character, pool: str, points: int) -> Character:
    if _limit(who, pool) is None:
        return who
    spent = {**who.spent_this_turn, pool: who.spent_this_turn.get(pool, 0) + points}
    return replace(who, spent_this_turn={name: gone for name, gone in spent.items() if gone > 0})


def regain(who: Character, pool: str, points: int = 1) -> Character:
    return _with_points(who, pool, who.points(pool) + points)


def _with_points(who: Character, pool: str, points: int) -> Character:
    spent = {**who.spent, pool: who.rating(pool) - points}
    return replace(who, spent={name: gone for name, gone in spent.items() if gone > 0})


def lacking(who: Character, *names: str) -> list[str]:
    """Why a roll cannot be made from a sheet that never had these traits, if it cannot."""
    unset = [name for name in names if name not in who.ratings and not who.rating(name)]
    if not unset:
        return []
    return [
        f"{who.name}'s sheet has no {listed(dict.fromkeys(unset), 'or')} yet. "
        f"A storyteller sets that, as in: +stat {who.name}/{unset[0]}=3"
    ]


def earn_beats(who: Character, beats: int = 1) -> Character:
    earned, left = divmod(who.beats + beats, BEATS_PER_EXPERIENCE)
    return replace(who, beats=left, experience=who.experience + earned)
