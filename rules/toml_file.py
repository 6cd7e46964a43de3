"""A TOML file that a host wrote, read so that each fault comes with its key and its line."""

import codecs
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import EnumType
from functools import cache, cached_property
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from maple_shade.rules.names import fold, nearest
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}

type Toml = dict[str, Any]
type KeyPath = tuple[str, ...]
type Shape = Mapping[str, msgspec.structs.FieldInfo]


def no_such_key(key: str, known: Collection[str]) -> str:
    if close := nearest(key, known):
        return f"no such key. Did you mean {close}?"
    return f"no such key. There are {listed(known)}."


@cache
def shape_of(struct: type[msgspec.Struct]) -> Shape:
    return {field.name: field for field in msgspec.structs.fields(struct)}


@cache
def table_in(expected: Any) -> type[msgspec.Struct] | None:
    """The kind of table that may be written there, perhaps as one of several choices."""
    choices = get_args(expected) if get_origin(expected) in (Union, UnionType) else (expected,)
    tables = (one for one in choices if isinstance(one, type) and issubclass(one, msgspec.Struct))
    return next(tables, None)


class TomlFile:
    def __init__(self, content: bytes) -> None:
        self._text = decoded(content)
        try:
            self.tables: Toml = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            curly = re.search("[\u2018\u2019\u201c\u201d]", self._text)
            hint = " Curly quotes must be straight ones." if curly else ""
            raise Refusal(f"not valid TOML: {error}.{hint}") from None
        except (RecursionError, ValueError):
            raise Refusal("a value is nested too deeply, or a number is too long.") from None

    def fault(self, path: KeyPath, cause: str) -> str:
        """The key, the cause, and the line."""
        said, line = f"{'.'.join(path)}: {cause}", self.line_of(path)
        return f"{said} (line {line})" if line else said

    def line_of(self, path: KeyPath, shortest: int = 1) -> int | None:
        """That of the key, or of the nearest table that holds it."""
        folded = tuple(map(fold, path))
        holders = (folded[:length] for length in range(len(path), shortest - 1, -1))
        return next((self._lines[holder] for holder in holders if holder in self._lines), None)

    def misfits(
        self,
        path: KeyPath,
        fields: Any,
        shape: Shape,
        *,
        unknown: Callable[[str, Collection[str]], str] = no_such_key,
        lacking: str = "it needs {key}.",
    ) -> Iterator[str]:
        """Each way in which a table, and any named tables within it, differs from its shape."""
        if not isinstance(fields, dict):
            yield self.fault(path, "expected a table.")
            return
        for key, value in fields.items():
            if key in shape:
                yield from self._misfit((*path, key), value, shape[key].type)
            else:
                yield self.fault((*path, key), unknown(key, shape))
        for key, field in shape.items():
            if field.required and key not in fields:
                yield self.fault(path or ("the file",), lacking.format(key=key))

    def _misfit(self, path: KeyPath, value: Any, expected: Any) -> Iterator[str]:
        if get_origin(expected) is dict and isinstance(value, dict):
            for name, inner in value.items():
                yield from self._misfit((*path, name), inner, get_args(expected)[1])
        elif (table := table_in(expected)) and (table is expected or isinstance(value, dict)):
            yield from self.misfits(path, value, shape_of(table))
        elif (
            get_origin(expected) is tuple
            and isinstance(value, list)
            and table_in(get_args(expected)[0])
        ):
            for inner in value:
                yield from self._misfit(path, inner, get_args(expected)[0])
        else:
            try:
                msgspec.convert(value, expected)
            except msgspec.ValidationError as error:
                yield self.fault(path, f"{_cause(str(error), expected)}.")

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        """Where each key first stands. tomllib will not say, so it reads a statement at a time."""
        lines: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for number, statement, tables in statements(self._text):
            paths = list(_paths(tables))
            if statement.lstrip().startswith("["):
                table = paths[-1]
            else:
                paths = [(*table, *path) for path in paths]
            for path in paths:
                lines.setdefault(path, number)
        return lines


def statements(text: str) -> Iterator[tuple[int, str, Toml]]:
    """Each header, key and value, comment or blank line: where it begins, and what it holds."""
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        lines.append(line)
        try:
            tables = tomllib.loads(statement := "\n".join(lines))
        except tomllib.TOMLDecodeError:
            continue
        yield number - len(lines) + 1, statement, tables
        lines.clear()


def without_line(fault: str) -> str:
    return re.sub(r" \(line \d+\)$", "", fault)


def _paths(table: Toml) -> Iterator[KeyPath]:
    for key, value in table.items():
        yield (fold(key),)
        if isinstance(value, dict):
            yield from ((fold(key), *inner) for inner in _paths(value))


def decoded(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise Refusal(f"line {line} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise Refusal("the file is not UTF-8 text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")


def _cause(message: str, expected: Any) -> str:
    if message.startswith("Invalid enum") and (choices := _choices(expected)):
        wanted = listed((f'"{choice}"' for choice in choices), "or")
        given = re.sub(r"^Invalid enum value | - at `.*", "", message)
        return f"expected {wanted}, not {quoted(given[1:-1])}"
    message = re.sub(r" - at `.*", "", message).replace("Invalid enum value", "cannot be")
    message = re.sub(r"`(\w+)[^`]*`", lambda match: _TYPE_WORDS.get(match[1], match[1]), message)
    return message[0].lower() + message[1:]


def _choices(expected: Any) -> list[str]:
    if isinstance(expected, EnumType):
        return list(map(str, expected.__members__.values()))
    if get_origin(expected) is Literal:
        return list(get_args(expected))
    return [choice for inner in get_args(expected) for choice in _choices(inner)]
