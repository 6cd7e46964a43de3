"""Reading the built-in tables, with a game's house_rules.toml laid over them."""

import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, get_args, get_type_hints

import msgspec

from maple_shade.rules.book import Rulebook
from maple_shade.rules.effect_phrases import Vocabulary, phrase_of, read_effect
from maple_shade.rules.effect_rows import sources_in
from maple_shade.rules.effects import Effect, Sources, TableSources
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted
from maple_shade.rules.references import broken_references
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import Bearer, Row, Settings, Trait
from maple_shade.rules.toml_file import KeyPath, Shape, Toml, TomlFile, no_such_key, shape_of

_TABLES: dict[str, type[Row]] = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Rulebook).items() if get_args(hint)
}
_MISPLACED = "settings go above the first [table]."
_LACKING = "a new entry needs {key}. If it is not new, check its spelling."


def load_rulebook(house_rules: bytes = b"") -> Rulebook:
    """The rules as this file changes them, or a Refusal that names each bad key."""
    file = TomlFile(house_rules)
    settings = _laid_over(_built_in(), file.tables)
    tables = {table: settings.pop(table) for table in _TABLES}
    refuse_if_any(_faults(file, settings, tables))
    rows: Toml = {
        table: {
            name: msgspec.convert({**fields, "name": name}, row_type)
            for name, fields in tables[table].items()
        }
        for table, row_type in _TABLES.items()
    }
    sources = _read_effects(file, rows)
    book = Rulebook(settings=msgspec.convert(settings, Settings), sources=sources, **rows)
    refuse_if_any(broken_references(book))
    return book


def _read_effects(file: TomlFile, rows: Toml) -> TableSources:
    """The sources in every table. Each row's phrases are left in their standard form."""
    known = Vocabulary(rows["traits"], rows["forms"], rows["tactics"])
    tables: dict[str, Sources] = {table: {} for table in get_type_hints(TableSources)}
    faults = []
    for table, sources in tables.items():
        for name, row in rows[table].items():
            effects = []
            for phrase in row.effects:
                try:
                    effects.append(_effect_in(row, phrase, known))
                except Refusal as refusal:
                    cause = f"in {quoted(phrase)}: {refusal}"
                    faults.append(file.fault((table, name, "effects"), cause))
            rows[table][name] = msgspec.structs.replace(row, effects=(*map(phrase_of, effects),))
            if found := sources_in(row, tuple(effects)):
                sources[name] = found
    refuse_if_any(faults)
    return TableSources(**tables)


def _effect_in(row: Bearer, phrase: str, known: Vocabulary) -> Effect:
    effect = read_effect(phrase, known)
    if (effect.per_dot or effect.if_allowed) and not isinstance(row, Trait):
        raise Refusal('"per dot" and "if allowed" are only for the effects of a trait.')
    return effect


@cache
def _built_in() -> Toml:
    tables: Toml = {}
    for file in sorted(files("maple_shade.rules").joinpath("data").iterdir(), key=str):
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables


def _laid_over(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    spelling = {fold(key): key for key in base}
    for typed, value in changes.items():
        key = spelling.get(fold(typed), typed)
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _laid_over(merged[key], value) if both_tables else value
    return merged


def _faults(file: TomlFile, settings: Toml, tables: Toml) -> Iterator[str]:
    for table, rows in tables.items():
        if not isinstance(rows, dict):
            yield file.fault((table,), f"expected a table, written as [{table}.<name>].")
            continue
        for name, fields in rows.items():
            yield from _row_faults(file, (table, name), fields)
    yield from file.misfits(
        (), settings, _shape(Settings), unknown=lambda key, known: _unknown(key, [*known, *_TABLES])
    )


def _row_faults(file: TomlFile, path: KeyPath, fields: Any) -> Iterator[str]:
    table, name = path
    if name in _shape(Settings) and not isinstance(fields, dict):
        yield file.fault(path, _MISPLACED)
        return
    if not re.fullmatch(r"[^\W_][\w '-]{0,39}", name):
        yield file.fault(path, "a name is up to 40 letters, digits, spaces and hyphens.")
    yield from file.misfits(
        path, fields, _shape(_TABLES[table]), unknown=_unknown, lacking=_LACKING
    )


@cache
def _shape(row_type: type[Row]) -> Shape:
    """A row's name is its key, and no field of its own."""
    return {key: field for key, field in shape_of(row_type).items() if key != "name"}


def _unknown(key: str, known: Collection[str]) -> str:
    return _MISPLACED if key == "settings" or key in _shape(Settings) else no_such_key(key, known)
