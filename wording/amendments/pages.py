"""What +houserule and `+rule house` show."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from maple_shade.rules.amendments.differences import Difference, differences
from maple_shade.rules.amendments.outline import (
    TABLES,
    built_in,
    fields_of,
    given_fields,
    inside,
    outline,
    value_at,
)
from maple_shade.rules.amendments.toml_text import value_text
from maple_shade.rules.book import Rulebook
from maple_shade.rules.tables import Row
from maple_shade.rules.toml_file import KeyPath
from maple_shade.wording.amendments.changes import change_lines, value_words, what_changed
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.player_text import clean

HOUSE = "house"
HOUSE_SUMMARY = "What this game's staff have added to the rules, or changed."
_TABLES_FOR_STORYTELLERS = ("templates",)
_FLAGS_FOR_STORYTELLERS = ("unique",)
"""A row of any table that sets one of these is theirs too."""


def house_page(book: Rulebook, *, for_storyteller: bool) -> list[Block]:
    """Without a title."""
    found = differences(built_in(), book)
    shown = [one for one in found if for_storyteller or not _is_for_storytellers(one)]
    if not shown:
        return ["This game plays by the rules as they come."]
    blocks: list[Block] = [HOUSE_SUMMARY]
    for table, rows in groupby(shown, lambda one: one.table):
        blocks += [
            Heading((table or "settings").replace("_", " ").capitalize()),
            Fields([row for one in rows for row in _house_rows(one, for_storyteller)]),
        ]
    return blocks


def _is_for_storytellers(difference: Difference) -> bool:
    flagged = any(getattr(difference.after, flag, False) for flag in _FLAGS_FOR_STORYTELLERS)
    return flagged or difference.table in _TABLES_FOR_STORYTELLERS


def _house_rows(difference: Difference, for_storyteller: bool) -> list[tuple[str, str]]:
    if difference.table:
        mark = "(storytellers only) " if _is_for_storytellers(difference) else ""
        return [(difference.name, mark + what_changed(difference, for_players=not for_storyteller))]
    return [
        (key, f"{value_words(new)} (was {value_words(old)})")
        for key, (old, new) in difference.changed.items()
    ]


def overview(book: Rulebook) -> list[Block]:
    changed = change_lines(differences(built_in(), book))
    return [
        *(changed or ["They change nothing yet."]),
        Heading("Every setting"),
        Fields([(key, _typed(value)) for key, value in fields_of(book.settings).items()]),
        Heading("The tables"),
        ", ".join(TABLES),
        "To read more: +houserule <key>, such as +houserule gear.knife",
    ]


def key_page(book: Rulebook, path: KeyPath) -> Iterator[Block]:
    """Values are as they would be typed."""
    key = ".".join(path)
    value, usual = (value_at(outline(rules), path) for rules in (book, built_in()))
    if path == (key,) and key in TABLES:
        changed = {one.name for one in differences(built_in(), book) if one.table == key}
        yield Heading(f"{key}: +houserule {key}.<name>")
        yield Fields(
            [
                ("Added", ", ".join(name for name in value if name not in usual)),
                ("Changed", ", ".join(name for name in usual if name in changed)),
                ("Built in", ", ".join(name for name in usual if name not in changed)),
            ]
        )
    elif isinstance(value, Row):
        yield from _row_page(key, value, usual)
    else:
        yield f"{key} = {_typed(value)}"
        if value != usual and usual is not None:
            yield f"Built in: {_typed(usual)}"


def _row_page(key: str, row: Row, usual: Row | None) -> Iterator[Block]:
    now, was = fields_of(row), inside(usual)
    shown = [name for name in now if name in given_fields(row) or (was and was[name] != now[name])]
    yield Heading(key if usual else f"{key}, which the house rules add")
    for name in shown:
        differs = was and was[name] != now[name]
        yield f"{name} = {_typed(now[name])}" + (
            f" (built in: {_typed(was[name])})" if differs else ""
        )
    if others := [name for name in now if name not in shown]:
        yield f"It can also have: {', '.join(others)}."


def _typed(value: Any) -> str:
    return "unset" if value is None else clean(value_text(value))
