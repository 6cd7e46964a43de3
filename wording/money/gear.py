"""The shop, and what someone carries."""

from maple_shade.rules import gear
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.money import CENTS, dollars
from maple_shade.rules.tables import Gear
from maple_shade.wording.blocks import Block, Heading, Table


def about(item: Gear) -> str:
    harm = "bashing" if item.bashing else "lethal"
    penalty = f", -{item.dexterity_penalty} on Dexterity" if item.dexterity_penalty else ""
    silver = ", silver" if item.silver else ""
    figures = {
        "melee": f"Strength +{item.damage} {harm}{silver}",
        "firearm": f"{item.damage} {harm}, {item.yards} yards",
        "taser": f"{item.damage} {harm}, {item.yards} yards",
        "shield": f"shield, Rating {item.rating}",
        "armor": f"armor, +{item.rating} soak{penalty}",
    }
    return "; ".join(filter(None, [figures.get(item.kind), *item.effects, item.about]))


def shop(book: Rulebook, names: list[str]) -> list[Block]:
    rows = [
        (f"{name} of <bane>" if item.sample else name, dollars(item.price * CENTS), about(item))
        for name, item in book.gear.items()
        if name in names
    ]
    return [Heading("The shop: +buy <item>"), Table(("Item", "Price", "Does"), rows)]


def carried(who: Character) -> list[Block]:
    if not who.gear:
        return [f"{who.name} carries nothing. +shop lists what can be bought."]
    rows = []
    for item in who.gear:
        entry = who.book.gear[item.name]
        use = "wielded" if entry.kind in gear.WIELDED else "worn"
        rows.append((item.label, use if item.in_use else "carried", about(entry)))
    return [Heading(f"{who.name}'s gear"), Table(("Item", "Is", "Does"), rows)]
