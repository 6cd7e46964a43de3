"""The rule pages that rows of the tables have, under their own names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from maple_shade.rules.book import Rulebook
from maple_shade.rules.tactics.catalog import rules_of
from maple_shade.rules.terms import Topic
from maple_shade.wording.blocks import Block
from maple_shade.wording.creation.pages import creature_page
from maple_shade.wording.effects.powers import power_page
from maple_shade.wording.tactics.pages import tactic_page


@dataclass(frozen=True, slots=True)
class Shelf:
    """The pages of one table."""

    topic: Topic
    """The written page on what they all share."""
    names: Callable[[Rulebook], Iterable[str]]
    page: Callable[[Rulebook, str], list[Block]]
    """It opens with a Heading."""


def _tactics(book: Rulebook) -> Iterable[str]:
    """One that has a Topic of its own has a written page."""
    return (name for name in book.tactics if rules_of(name).topic is Topic.TACTICS)


SHELVES = (
    Shelf(Topic.SPLATS, lambda book: book.creatures, creature_page),
    Shelf(Topic.TACTICS, _tactics, tactic_page),
    Shelf(
        Topic.POWERS,
        lambda book: book.powers,
        lambda book, name: power_page(book.read_powers[name]),
    ),
)


def contents(book: Rulebook) -> dict[Topic, list[str]]:
    return {shelf.topic: sorted(shelf.names(book), key=str.casefold) for shelf in SHELVES}


def names(book: Rulebook) -> list[str]:
    return list(dict.fromkeys(name for shelf in SHELVES for name in shelf.names(book)))


def pages(book: Rulebook, is_meant: Callable[[str], bool]) -> list[Block]:
    """A Tactic, a power and a topic can share a name, and then each is shown."""
    found = (
        shelf.page(book, name) for shelf in SHELVES for name in shelf.names(book) if is_meant(name)
    )
    return [block for page in found for block in ("", *page)][1:]
