"""What setting or removing one key makes of house_rules.toml."""

import re
import tomllib
from typing import Any

from maple_shade.rules.amendments.outline import (
    TABLES,
    built_in,
    inside,
    keys_of,
    outline,
    respelt,
    spelling,
    type_at,
    value_at,
)
from maple_shade.rules.amendments.toml_text import TomlText, saved_like
from maple_shade.rules.book import Rulebook
from maple_shade.rules.built_in import is_a_creatures_template
from maple_shade.rules.names import nearest
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Row
from maple_shade.rules.toml_file import KeyPath, Toml, TomlFile, decoded, shape_of

_MOST_LISTED = 40


def with_value(content: bytes, book: Rulebook, typed: KeyPath, value: Any) -> bytes:
    """The value replaces what the file has there. But a whole table keeps its other rows."""
    written, text = TomlFile(content).tables, TomlText(decoded(content))
    path = respelt(book, written, typed)
    if path[0] not in outline(book):
        raise Refusal(_no_such_start(book, path))
    for length in range(1, len(path)):
        holder = value_at(outline(book), path[:length])
        if isinstance(holder, list | str | int | float):
            key = ".".join(path[:length])
            raise Refusal(f"{key} holds one value, and no {quoted(path[length])}. Set {key} whole.")
    value = _respelt_within(book, written, path, value)
    _refuse_half_an_entry(book, path, value)
    if len(path) == 1 and isinstance(value, dict):
        for name, row in value.items():
            _put(text, written, (*path, name), row)
    else:
        _put(text, written, path, value)
    return saved_like(content, str(text))


def without(content: bytes, book: Rulebook, typed: KeyPath) -> bytes:
    written, text = TomlFile(content).tables, TomlText(decoded(content))
    path = respelt(book, written, typed)
    if value_at(written, path) is None:
        key = ".".join(known_key(book, path))
        raise Refusal(f"The house rules do not set {key}. What is built in can only be changed.")
    text.remove(path)
    while (path := path[:-1]) and _says_nothing(value_at(tomllib.loads(str(text)), path)):
        if len(path) == 2 and value_at(outline(built_in()), path) is None:
            # A row of the game's own stays a row, even with no field left.
            text.put(path, {})
            break
        text.remove(path)
    return saved_like(content, str(text))


def known_key(book: Rulebook, typed: KeyPath) -> KeyPath:
    """As the rules spell it, or a Refusal that names the part that they lack."""
    path = respelt(book, {}, typed)
    if path[0] not in outline(book):
        raise Refusal(_no_such_start(book, path))
    for length, part in enumerate(path):
        holder = path[:length]
        known = [*inside(value_at(outline(book), holder))] or keys_of(type_at(holder))
        if part not in known:
            raise Refusal(_no_such(path[: length + 1], known))
    return path


def _put(text: TomlText, written: Toml, path: KeyPath, value: Any) -> None:
    """Setting part of a creature's template keeps the rest, as it does in every other table."""
    if _is_in_a_creatures_template(written, path):
        if len(path) > 2:
            text.put((*path[:2], "amends"), True)
        elif isinstance(value, dict) and "creature" not in value:
            value = {"amends": True, **value}
    text.put(path, value)


def _is_in_a_creatures_template(written: Toml, path: KeyPath) -> bool:
    """And not in one of the house's own that has the same name."""
    if len(path) < 2 or path[0] != "templates" or not is_a_creatures_template(path[1]):
        return False
    return value_at(written, path[:2]) is None or bool(value_at(written, (*path[:2], "amends")))


def _says_nothing(table: Toml | None) -> bool:
    return not table or table == {"amends": True}


def _refuse_half_an_entry(book: Rulebook, path: KeyPath, value: Any) -> None:
    row = value_at(outline(book), path)
    if isinstance(row, Row) and isinstance(value, dict) and not value_at(outline(built_in()), path):
        needed = [key for key, field in shape_of(type(row)).items() if field.required]
        if lacking := [key for key in needed if key not in value]:
            raise Refusal(
                f"That would replace all of {'.'.join(path)}, which needs {listed(lacking)}. "
                f"To keep its other fields, set one at a time: {'.'.join(path)}.<field>"
            )


def _no_such_start(book: Rulebook, path: KeyPath) -> str:
    """A key may lack its table, or have something else for dots."""
    lack = f"There is no setting or table {quoted(path[0])}."
    for table in TABLES:
        if name := spelling(path[0], getattr(book, table)):
            return f"{lack} Did you mean {'.'.join((table, name, *path[1:]))}?"
    if spelling(re.split("[ /]", path[0])[0], TABLES):
        return f"{lack} A key has dots between its parts, as in gear.knife.price."
    if close := nearest(path[0], outline(book)):
        return f"{lack} Did you mean {close}?"
    return f"{lack} +houserule lists them."


def _no_such(path: KeyPath, known: list[str]) -> str:
    *holder, part = path
    lack = f"{'.'.join(holder)} has no"
    if close := nearest(part, known):
        return f"{lack} {quoted(part)}. Did you mean {close}?"
    there = f" There are {listed(known)}." if 1 < len(known) <= _MOST_LISTED else ""
    return f"{lack} {quoted(part)}.{there}"


def _respelt_within(book: Rulebook, written: Toml, path: KeyPath, value: Any) -> Any:
    if not (isinstance(value, dict) and path[0] in TABLES):
        return value
    fields: Toml = {}
    for typed, inner in value.items():
        own = respelt(book, written, (*path, typed))
        if own[-1] in fields:
            raise Refusal(f"{quoted(own[-1])} is given twice.")
        fields[own[-1]] = _respelt_within(book, written, own, inner)
    return fields
