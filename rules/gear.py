"""Owning, wielding and wearing things from the catalog."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, Item
from maple_shade.rules.money import CENTS, dollars
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Gear

WEAPONS = ("melee", "firearm", "taser")
WIELDED = (*WEAPONS, "shield")
WORN = ("armor", "clothing")
MOST_ITEMS = 100


def for_sale(book: Rulebook) -> dict[str, Gear]:
    """All the gear that a player may know of without holding it."""
    return {name: row for name, row in book.gear.items() if not row.unique}


def price(row: Gear) -> int:
    return (row.price or 0) * CENTS


def cannot_buy(who: Character, item: Item, balance: int) -> Iterator[str]:
    if who.book.gear[item.name].kind == "firearm":
        papers = {
            trait.name: trait.licenses_firearms_at
            for trait in who.book.traits.values()
            if trait.licenses_firearms_at
        }
        if all(who.rating(name) < needed for name, needed in papers.items()):
            names = (name if needed == 1 else f"{name} {needed}" for name, needed in papers.items())
            yield f"To buy a firearm {who.name} needs {listed(names, 'or')}."
    if (cost := price(who.book.gear[item.name])) > balance:
        yield f"The {item.label} costs {dollars(cost)}, and {who.name} has {dollars(balance)}."


def receive(who: Character, item: Item) -> Character:
    if len(who.gear) >= MOST_ITEMS:
        raise Refusal(f"{who.name} already carries {MOST_ITEMS} things, which is the limit.")
    return replace(who, gear=(*who.gear, replace(item, in_use=False)))


def lose(who: Character, item: Item) -> Character:
    kept = list(who.gear)
    kept.remove(item)
    return replace(who, gear=tuple(kept))


def named(who: Character, name: str) -> Item:
    """One that they carry. Of two alike, the one in use, or else the fuller."""
    alike = (item for item in who.gear if item.name == name)
    return max(alike, key=lambda item: (item.in_use, -item.fired))


def in_use(who: Character, name: str) -> bool:
    return any(item.in_use and item.name == name for item in who.gear)


def rounds_left(book: Rulebook, item: Item) -> int:
    return max(0, book.gear[item.name].magazine - item.fired)


def loaded(who: Character, gun: str, rounds: int) -> Character:
    """With just so many rounds in it."""
    gear, item = list(who.gear), named(who, gun)
    gear[gear.index(item)] = replace(item, fired=who.book.gear[gun].magazine - rounds)
    return replace(who, gear=tuple(gear))


def has_silver_rounds(who: Character) -> bool:
    rows = (who.book.gear[item.name] for item in who.gear)
    return any(row.silver and row.kind == "tool" for row in rows)


def slot(book: Rulebook, item: Item) -> str:
    kind = book.gear[item.name].kind
    return "weapon" if kind in WEAPONS else kind


def use(who: Character, item: Item) -> Character:
    """Wield or wear it, in place of whatever had its slot."""
    chosen = who.gear.index(item)
    return replace(
        who,
        gear=tuple(
            replace(other, in_use=index == chosen)
            if slot(who.book, other) == slot(who.book, item)
            else other
            for index, other in enumerate(who.gear)
        ),
    )


def put_away(who: Character, item: Item) -> Character:
    if not item.in_use:
        raise Refusal(f"{who.name} is not using the {item.label}.")
    gear = (replace(other, in_use=False) if other == item else other for other in who.gear)
    return replace(who, gear=tuple(gear))
