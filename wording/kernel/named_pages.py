"""The rule pages that rows of the tables have, under their own names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from maple_shade.rules import power_index
from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import matching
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
    group: Callable[[Rulebook, str], str] = lambda book, name: ""


def _tactics(book: Rulebook) -> Iterable[str]:
    """One that has a Topic of its own has a written page."""
    return (name for name in book.tactics if rules_of(name).topic is Topic.TACTICS)


SHELVES = (
    Shelf(Topic.SPLATS, lambda book: book.creatures, creature_page),
    Shelf(Topic.TACTICS, _tactics, tactic_page),
    Shelf(
        Topic.POWERS,
        lambda book: book.powers,
        lambda book, name: power_page(book, book.read_powers[name]),
        lambda book, name: power_index.group_of(book, book.powers[name]),
    ),
)


def contents(book: Rulebook) -> dict[tuple[Topic, str], list[str]]:
    """By topic and group. Those of a topic that are in no group come first."""
    found: dict[tuple[Topic, str], list[str]] = {}
    for shelf in SHELVES:
        grouped = ((shelf.group(book, name), name) for name in shelf.names(book))
        for group, name in sorted(grouped, key=lambda pair: (pair[0], pair[1].casefold())):
            found.setdefault((shelf.topic, group), []).append(name)
    return found


def index(book: Rulebook) -> list[tuple[str, str]]:
    """A group is too long to be spelt out."""
    shelved = contents(book)
    rows = [(str(topic), ", ".join(some)) for (topic, group), some in shelved.items() if not group]
    groups = ", ".join(group for _, group in shelved if group)
    return [*rows, ("+powers", f"names those among {groups}" if groups else "")]


def names(book: Rulebook) -> list[str]:
    return list(dict.fromkeys(name for shelf in SHELVES for name in shelf.names(book)))


def names_for(book: Rulebook, typed: str) -> list[str]:
    """The creatures' many powers take no short form away from a Tactic or a house's own row."""
    every = names(book)
    fewer = [name for name in every if name not in book.specialised]
    return fewer if matching(typed, fewer) else every


def pages(book: Rulebook, is_meant: Callable[[str], bool]) -> list[Block]:
    """A Tactic, a power and a topic can share a name, and then each is shown."""
    found = (
        shelf.page(book, name) for shelf in SHELVES for name in shelf.names(book) if is_meant(name)
    )
    return [block for page in found for block in ("", *page)][1:]
