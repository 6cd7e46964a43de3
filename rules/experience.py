"""Raising a trait with experience."""

from dataclasses import replace

from maple_shade.rules import powers
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import listed
from maple_shade.rules.prices import can_have, highest_rating
from maple_shade.rules.prices import price as price_in
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import PowerRow, Trait

_HALVES = ("Resolve", "Composure")


def price_of_next(who: Character, trait: Trait) -> int:
    if trait.kind == "learned":
        return _price_of_power(who, who.book.powers[trait.name])
    if trait.name in _HALVES:
        trait = who.book.traits["Willpower"]
    rating = who.rating(trait.name)
    times = price_in(who, "times_rating", trait)
    if times is None or not can_have(who, trait):
        raise Refusal(f"A {who.creature} cannot raise {trait.name} with experience.")
    if trait.kind == "merit":
        if rating:
            raise Refusal(f"{who.name} already has {trait.name}.")
        return times * (trait.cost or 1)
    if rating >= highest_rating(who, trait):
        raise Refusal(f"{who.name} has {trait.name} {rating}, which is as far as experience goes.")
    return times * rating if rating else price_in(who, "first_dot", trait) or times


def _price_of_power(who: Character, row: PowerRow) -> int:
    if who.rating(row.name):
        raise Refusal(f"{who.name} has already learned {row.name}.")
    if short := powers.lacking(who, row):
        raise Refusal(f"To learn {row.name}, {who.name} needs {listed(short)}.")
    return row.price


def raised(who: Character, trait: Trait) -> Character:
    price = price_of_next(who, trait)
    if price > who.experience:
        raise Refusal(f"That costs {price} experience, and {who.name} has {who.experience}.")
    return replace(
        who, ratings={**who.ratings, **_dots(who, trait)}, experience=who.experience - price
    )


def _dots(who: Character, trait: Trait) -> dict[str, int]:
    """Willpower rises together with Resolve or Composure, since it is their sum."""
    if trait.kind == "merit":
        return {trait.name: trait.cost or 1}
    if trait.name not in (*_HALVES, "Willpower"):
        return {trait.name: who.rating(trait.name) + 1}
    halves = {name: who.rating(name) for name in _HALVES}
    rising = trait.name if trait.name in halves else min(halves, key=halves.__getitem__)
    if halves[rising] < who.book.traits[rising].highest:
        halves[rising] += 1
    elif rising == trait.name:
        raise Refusal(f"{who.name} has {rising} {halves[rising]}, which is the most.")
    return {**halves, "Willpower": who.rating("Willpower") + 1}
