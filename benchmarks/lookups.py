"""Times finding rows by name, with the built-in tables and with thousands more."""

import sys
import timeit
from collections.abc import Callable
from itertools import islice, product
from string import ascii_lowercase

from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.names import choose
from maple_shade.syntax.effects import cut_at, power_and_target, power_named
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.sheets import trait_name

MORE = 5000
"""Of traits, of powers and of Conditions."""
HIGHEST_RATIO = 1.5


def enlarged() -> Rulebook:
    words = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), MORE)]
    rows = (
        f'traits.Zq{word}-Lore = {{ kind = "power" }}\n'
        f'powers."Zx{word} Call" = {{ roll = "Willpower" }}\n'
        f'conditions.Zz{word} = {{ effect = "None.", ends = "soon" }}\n'
        for word in words
    )
    return load_rulebook("".join(rows).encode())


LOOKUPS: dict[str, Callable[[Rulebook], object]] = {
    "A pool": lambda book: parse_pool(book, "dex + firearms"),
    "A pool with a minus": lambda book: parse_pool(book, "wits + self-control - 1"),
    "A roll's reason": lambda book: cut_at("for", "dex + firearms for luck", book.traits),
    "A power": lambda book: power_named(book, "razor cl"),
    "A power and its target": lambda book: power_and_target(book, "razor claws on Bob"),
    "A Condition": lambda book: choose("demor", book.conditions, "Condition"),
    "A trait by its ending": lambda book: trait_name(book, "flames"),
}


def microseconds(lookup: Callable[[Rulebook], object], book: Rulebook) -> float:
    return 1e6 * min(timeit.repeat(lambda: lookup(book), number=1, repeat=100))


def main() -> int:
    books, ratios = (enlarged(), load_rulebook()), []
    print(f"Microseconds with {len(books[0].traits):,} traits, and with {len(books[1].traits):,}")
    for name, lookup in LOOKUPS.items():
        many, few = (microseconds(lookup, book) for book in books)
        ratios.append(many / few)
        print(f"{name:24}{many:8.1f}{few:8.1f}   ratio {many / few:.2f} (target {HIGHEST_RATIO})")
    return int(max(ratios) > HIGHEST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
