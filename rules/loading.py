"""Reading the built-in tables, with a game's house_rules.toml laid over them."""

import codecs
import re
import tomllib
from collections.abc import Iterable, Iterator
from enum import EnumType
from functools import cache
from importlib.resources import files
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import fold, nearest
from maple_shade.rules.phrases import listed
from maple_shade.rules.references import broken_references
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import Row, Settings

_TABLES: dict[str, type[Row]] = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Rulebook).items() if get_args(hint)
}
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}

type Toml = dict[str, Any]


def load_rulebook(house_rules: bytes = b"") -> Rulebook:
    """The rules as this file changes them, or a Refusal that names each bad key."""
    merged = _laid_over(_built_in(), _parsed(house_rules))
    problems: list[str] = []
    tables: dict[str, Any] = {}
    for table, row_type in _TABLES.items():
        rows = merged.pop(table)
        if not isinstance(rows, dict):
            problems.append(f"{table}: expected a table, written as [{table}.<name>].")
            continue
        tables[table] = {
            name: _row(row_type, f"{table}.{name}", name, fields, problems)
            for name, fields in rows.items()
        }
    settings = _row(Settings, "", "", merged, problems)
    refuse_if_any(problems)
    book = Rulebook(settings=settings, **tables)
    refuse_if_any(broken_references(book))
    return book


@cache
def _built_in() -> Toml:
    tables: Toml = {}
    for file in sorted(files("maple_shade.rules").joinpath("data").iterdir(), key=str):
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables


def _parsed(content: bytes) -> Toml:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise Refusal(f"line {line} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise Refusal("the file is not UTF-8 text. Save it as UTF-8.")
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        curly = re.search("[\u2018\u2019\u201c\u201d]", text)
        hint = " Curly quotes must be straight ones." if curly else ""
        raise Refusal(f"not valid TOML: {error}.{hint}") from None


def _laid_over(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    spelling = {fold(key): key for key in base}
    for typed, value in changes.items():
        key = spelling.get(fold(typed), typed)
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _laid_over(merged[key], value) if both_tables else value
    return merged


def _row(row_type: type[Row], path: str, name: str, fields: Any, problems: list[str]) -> Any:
    if not isinstance(fields, dict):
        misplaced = name in Settings.__struct_fields__
        cause = "settings go above the first [table]" if misplaced else "expected a table"
        problems.append(f"{path}: {cause}.")
        return None
    if path and not re.fullmatch(r"[^\W_][\w '-]{0,39}", name):
        problems.append(f"{path}: a name is up to 40 letters, digits, spaces and hyphens.")
    found = list(_bad_fields(row_type, path, fields))
    problems.extend(found)
    return None if found else msgspec.convert({**fields, "name": name}, row_type)


def _bad_fields(row_type: type[Row], path: str, fields: Toml) -> Iterator[str]:
    known = {field.name: field for field in _fields_of(row_type) if field.name != "name"}
    for key, value in fields.items():
        where = f"{path}.{key}".lstrip(".")
        if key not in known:
            yield f"{where}: {_unknown(key, known if path else [*known, *_TABLES])}"
            continue
        try:
            msgspec.convert(value, known[key].type)
        except msgspec.ValidationError as error:
            yield f"{where}: {_cause(str(error), known[key].type)}."
    for key, field in known.items():
        if field.required and key not in fields:
            yield f"{path}: a new entry needs {key}. If it is not new, check its spelling."


@cache
def _fields_of(row_type: type[Row]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(row_type)


def _unknown(key: str, known: Iterable[str]) -> str:
    if key == "settings" or (key in Settings.__struct_fields__ and key != "name"):
        return "settings go above the first [table]."
    if close := nearest(key, known):
        return f"no such key. Did you mean {close}?"
    return f"no such key. There are {listed(known)}."


def _cause(message: str, expected: Any) -> str:
    if message.startswith("Invalid enum") and (choices := _choices(expected)):
        return "expected " + listed((f'"{choice}"' for choice in choices), "or")
    message = re.sub(r" - at `.*", "", message).replace("Invalid enum value", "cannot be")
    message = re.sub(r"`(\w+)[^`]*`", lambda match: _TYPE_WORDS.get(match[1], match[1]), message)
    return message[0].lower() + message[1:]


def _choices(expected: Any) -> list[str]:
    if isinstance(expected, EnumType):
        return list(map(str, expected.__members__.values()))
    if get_origin(expected) is Literal:
        return list(get_args(expected))
    return [choice for inner in get_args(expected) for choice in _choices(inner)]
