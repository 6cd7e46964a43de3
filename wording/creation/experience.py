"""What experience buys, at what price, and what came of buying it."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import creatures, experience, prices
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Prices
from maple_shade.rules.experience import Quote
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE
from maple_shade.wording.blocks import Block, Heading, Table

type _Row = tuple[str, str, str]

_HEADER = ("Trait", "First dot", "Later dots")
_KINDS = {
    "attribute": "Attributes",
    "ability": "Abilities",
    "background": "Backgrounds",
    "merit": "Merits",
    "power": "powers",
    "core": "core traits",
    "pool": "pools",
}


def earned_words(beats: int) -> str:
    points, left = divmod(abs(beats), BEATS_PER_EXPERIENCE)
    whole, part = f"{points} experience", counted(left, "Beat")
    if points and left:
        return f"{whole} and {part}"
    return part if left else whole


def quoted_price(who: Character, step: Quote) -> str:
    waits = " It needs a storyteller's approval." if experience.waits(who, step) else ""
    return (
        f"Raising {step.wanted.name} costs {step.price} experience, and you have {who.experience}. "
        f"It buys {step.label}. The price: {step.why}.{waits}"
    )


def consequences(before: Character, after: Character, step: Quote) -> list[str]:
    """What rose along with a purchase, and what now can."""
    others = dict.fromkeys((*after.ratings, *after.kind.maxima))
    lines = [
        f"[Sheet] {name} rises with it, to {after.rating(name)}."
        for name in others
        if name != step.wanted.name and after.rating(name) > before.rating(name)
    ]
    if step.kind == "power" and (free := experience.free_to_raise(after)):
        lines.append(f"[Sheet] A dot of {listed(free, 'or')} is yours for nothing, with +xp/spend.")
    return lines


def own_prices(who: Character) -> Iterator[Block]:
    yield Heading(f"{who.name}'s prices in experience")
    yield Table(_HEADER, list(_rows(who)))
    if favoured := who.book.traits.in_order(creatures.favoured(who)):
        yield f"Favoured: {listed(favoured)}."
    if waiting := who.book.settings.xp_approval:
        yield f"A storyteller must approve {listed(_KINDS[kind] for kind in waiting)}."
    yield f"You have {who.experience}. For one price and its reason: +xp/cost <trait>"


def approval_table(book: Rulebook) -> Table:
    rows = [
        (name.capitalize(), "once approved" if kind in book.settings.xp_approval else "at once")
        for kind, name in _KINDS.items()
    ]
    return Table(("Kind", "In this game, bought"), rows)


def prices_table(book: Rulebook) -> Table:
    """A human's prices as anyone's, then each creature's where they differ."""
    usual = list(_rows(Character(book)))
    rows = [("any", *row) for row in usual]
    for name, kind in book.creatures.items():
        who = creatures.become(Character(book), name)
        own = list(_rows(who))
        rows += [(name, *row) for row in own if row not in usual]
        for choice in kind.choices:
            for option, grants in book.choices[choice].options.items():
                if grants.costs != Prices():
                    changed = _rows(creatures.choosing(who, choice, option))
                    rows += [(f"{name}, {option}", *row) for row in changed if row not in own]
    return Table(("Creature", *_HEADER), rows)


def _rows(who: Character) -> Iterator[_Row]:
    for kind in ("attribute", "ability", "background"):
        yield from _priced(who, _KINDS[kind], (kind,))
    yield from _priced(who, "Merits", ("merit",), once_by="cost")
    if not who.kind.powers and prices.budget_of(who).powers + who.kind.free_powers:
        yield from _priced(who, "Powers", ("power",))
    for title, section, held in creatures.sections_of(who):
        kinds = {trait.kind for trait in held}
        by_level = section.written_in or kinds == {"learned"}
        names = (title, "power") if by_level or "power" in kinds else (title,)
        once_by = "level" if by_level else ""
        yield from _priced(who, title, names, once_by, one_dot=section.highest == 1)
    for name in who.book.traits.in_order(prices.traits_priced_by_name(who)):
        trait = who.book.traits[name]
        if prices.can_have(who, trait) and not trait.creation_only:
            yield from _priced(who, name, (name, creatures.section_of(who, name), trait.kind))


def _priced(
    who: Character, label: str, names: Sequence[str], once_by: str = "", one_dot: bool = False
) -> Iterator[_Row]:
    """One row, and another for what is favoured if that costs less."""

    def cells(favoured: bool) -> tuple[str, str] | None:
        if (times := prices.price_under(who, "times_rating", names, favoured)) is None:
            return None
        if once_by:
            return f"{times} x {once_by}", "none"
        first = prices.price_under(who, "first_dot", names, favoured) or times
        return str(first), "none" if one_dot else f"{times} x rating"

    plain, favoured = cells(favoured=False), cells(favoured=True)
    can_be_favoured = creatures.favoured(who) or not who.options or creatures.unchosen(who)
    if favoured and favoured != plain and can_be_favoured:
        yield f"{label}, favoured", *favoured
    if plain:
        yield label, *plain
