"""A rulebook as the keys and values that house_rules.toml would give it. It names no table."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.names import NameTable, fold
from maple_shade.rules.tables import Row, Settings
from maple_shade.rules.toml_file import KeyPath, Toml, shape_of, table_in

TABLES: dict[str, type[Row]] = {
    name: get_args(hint)[0]
    for name, hint in get_type_hints(Rulebook).items()
    if get_origin(hint) is NameTable
}


@cache
def built_in() -> Rulebook:
    return load_rulebook()


def fields_of(row: Row) -> Toml:
    """Every field but its name. One that is unset is None."""
    fields: Toml = _plain(row)
    return {key: value for key, value in fields.items() if key != "name"}


def given_fields(row: Row) -> Toml:
    """Those that are not at their defaults, with the required ones first."""
    fields: Toml = _plain(row, defaults=False)
    required = {field.encode_name for field in shape_of(type(row)).values() if field.required}
    keys = sorted(fields, key=lambda key: key not in required)
    return {key: fields[key] for key in keys if key != "name"}


def _plain(value: object, *, defaults: bool = True) -> Any:
    if isinstance(value, msgspec.Struct):
        return {
            field.encode_name: _plain(getattr(value, key), defaults=False)
            for key, field in shape_of(type(value)).items()
            if defaults or not _is_default(field, getattr(value, key))
        }
    if isinstance(value, dict):
        return {str(key): _plain(inner, defaults=False) for key, inner in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(inner, defaults=False) for inner in value]
    return msgspec.to_builtins(value, enc_hook=str)


def _is_default(field: msgspec.structs.FieldInfo, value: object) -> bool:
    make = field.default_factory
    return bool(value == (field.default if make is msgspec.NODEFAULT else make()))


def outline(book: Rulebook) -> Toml:
    """Its rows stay as they are, until `inside` opens one."""
    return {**fields_of(book.settings), **{table: getattr(book, table) for table in TABLES}}


def inside(value: object) -> Toml:
    """The keys under a value, if it has any."""
    if isinstance(value, Row):
        return fields_of(value)
    return value if isinstance(value, dict) else {}


def spelling(typed: str, known: Iterable[str]) -> str | None:
    """The known key that this is, in any letter case."""
    alike = [key for key in known if fold(key) == fold(typed)]
    return typed if typed in alike else next(iter(alike), None)


def value_at(tables: Toml, path: KeyPath) -> Any:
    """In any letter case. None if there is none, which no TOML value is."""
    value: Any = tables
    for typed in path:
        within = inside(value)
        if (key := spelling(typed, within)) is None:
            return None
        value = within[key]
    return value


def type_at(path: KeyPath) -> Any:
    """What may be written there, or None for a key that the rules do not have."""
    if not path:
        return Settings
    first, *rest = path
    if first in TABLES and not rest:
        return dict
    expected: Any
    expected, steps = (TABLES[first], rest[1:]) if first in TABLES else (Settings, list(path))
    for key in steps:
        if table := table_in(expected):
            expected = shape_of(table)[key].type if key in keys_of(table) else None
        else:
            expected = get_args(expected)[1] if get_origin(expected) is dict else None
    return expected


def keys_of(expected: Any) -> list[str]:
    table = table_in(expected)
    return [key for key in shape_of(table) if key != "name"] if table else []


def respelt(book: Rulebook, written: Toml, typed: KeyPath) -> KeyPath:
    """Each part of a key as the file spells it, or else as the rules do. A new name is kept."""
    path: KeyPath = ()
    for part in typed:
        expected = type_at(path)
        known = [
            inside(value_at(written, path)),
            inside(value_at(outline(book), path)),
            keys_of(expected),
        ]
        if get_origin(expected) is dict and get_args(expected)[1] is not str:
            # Numbers by name, such as a template's ratings, are by the names of rows.
            known += [getattr(book, table) for table in TABLES]
        path += (next(filter(None, (spelling(part, keys) for keys in known)), part),)
    return path
