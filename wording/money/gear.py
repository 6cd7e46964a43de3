"""The shop, and what someone carries."""

from collections.abc import Iterable, Mapping, Sequence

from maple_shade.rules import gear
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.money import dollars
from maple_shade.rules.phrases import counted, listed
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
    facts = ["unique" if item.unique else "", figures.get(item.kind)]
    facts += ["automatic" if item.automatic else "", "can stake" if item.stake else ""]
    facts += [*item.effects, item.about]
    return "; ".join(filter(None, facts))


def _title(item: Gear) -> str:
    return f"{item.name} of <bane>" if item.sample else item.name


def shop(wares: Iterable[Gear]) -> list[Block]:
    rows = [(_title(item), dollars(gear.price(item)), about(item)) for item in wares]
    return [Heading("The shop: +buy <item>"), Table(("Item", "Price", "Does"), rows)]


def unique_items(book: Rulebook, holders: Mapping[str, Sequence[str]]) -> list[Block]:
    if not holders:
        return ["No gear is unique. An admin adds some in the house rules, with unique = true."]
    rows = [
        (_title(book.gear[name]), listed(held) or "nobody", about(book.gear[name]))
        for name, held in holders.items()
    ]
    heading = Heading("Unique gear: +gear/give <name>=<item>")
    return [heading, Table(("Item", "Held by", "Does"), rows)]


def carried(who: Character) -> list[Block]:
    if not who.gear:
        return [f"{who.name} carries nothing. +shop lists what can be bought."]
    rows = []
    for item in who.gear:
        entry = who.book.gear[item.name]
        use = "wielded" if entry.kind in gear.WIELDED else "worn"
        does = about(entry)
        if entry.magazine:
            does += f"; {gear.rounds_left(who.book, item)} of {counted(entry.magazine, 'round')}"
        rows.append((item.label, use if item.in_use else "carried", does))
    return [Heading(f"{who.name}'s gear"), Table(("Item", "Is", "Does"), rows)]
