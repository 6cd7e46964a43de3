"""Reading amounts of money, and the names of gear."""

import re
from collections.abc import Collection, Mapping

from maple_shade.rules import traits
from maple_shade.rules.character import Character, Item
from maple_shade.rules.money import CENTS, LARGEST, dollars
from maple_shade.rules.names import choose, matching, pick, with_word
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Gear

_AMOUNT = re.compile(r"([0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|)(?:\.([0-9]{1,2}))?")


def parse_amount(typed: str) -> int:
    text = re.sub(r"^\$ *| *(?:\$|dollars?)$", "", typed.strip().lower())
    if re.match(r"-|\(", text):
        raise Refusal(f"An amount cannot be negative, and {quoted(typed)} is.")
    found = _AMOUNT.fullmatch(text)
    if not found and re.fullmatch(r"[0-9]+(?:[., ][0-9]+)+", text):
        raise Refusal(
            f"{quoted(typed)} is ambiguous. Write thousands as 3,000 or 3000, and cents as 3.50."
        )
    if not found or not text:
        named = quoted(typed) if typed else "That"
        raise Refusal(f"{named} is not an amount. Write it like $1,200, 1200 or 12.50.")
    cents = int(found[1].replace(",", "") or 0) * CENTS + int((found[2] or "").ljust(2, "0"))
    if not 0 < cents <= LARGEST:
        raise Refusal(f"An amount must be from $0.01 to {dollars(LARGEST)}.")
    return cents


def _in_full(typed: str, names: Collection[str]) -> str:
    """A word that only one name has stands for it, as `stake` does for the wooden stake."""
    found = with_word(typed, names)
    return found[0] if len(found) == 1 and not matching(typed, names) else typed


def from_catalog(catalog: Mapping[str, Gear], typed: str) -> Item:
    name, *of = re.split(r" +of\b *", typed, maxsplit=1, flags=re.IGNORECASE)
    samples = [gear.name for gear in catalog.values() if gear.sample]
    if of and matching(name, samples):
        item = Item(choose(name, samples, "item"), traits.label(of[0].lower(), "A sample's name"))
    else:
        item = Item(choose(_in_full(typed, catalog), catalog, "item", "+shop lists them."))
    if item.name in samples and not item.of:
        raise Refusal(f"Say what it is a {item.name} of: {item.name} of <bane>.")
    return item


def owned(who: Character, typed: str) -> Item:
    # Sorted so that of two alike, the one in use is meant.
    items = {item.label: item for item in sorted(who.gear, key=lambda item: item.in_use)}
    return pick(
        _in_full(typed, items), items, "carried item", f"+gear lists what {who.name} carries."
    )
