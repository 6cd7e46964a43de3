"""Editing TOML a statement at a time, so that every other line stays as its author left it."""

import codecs
import re
import tomllib
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import tomlkit

from maple_shade.rules.toml_file import KeyPath, Toml, decoded, statements

_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_PART = r"""\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)\s*"""
_KEY = re.compile(rf"\s*\[*({_PART}(?:\.{_PART})*)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def key_text(path: KeyPath) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path)


def value_text(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text((key,))} = {value_text(one)}" for key, one in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    # tomlkit writes this one as TOML 1.1 does, which Python cannot read.
    return re.sub(
        r"\\.", lambda code: code[0].replace("\\e", "\\u001b"), tomlkit.item(value).as_string()
    )


@dataclass(frozen=True, slots=True)
class _Statement:
    """A [header], a key with its value, or a line that is blank or a comment."""

    text: str
    table: KeyPath
    """The header that it stands under, or is."""
    path: KeyPath = ()

    @property
    def is_pair(self) -> bool:
        return len(self.path) > len(self.table)


def _read(text: str) -> list[_Statement]:
    found = []
    table: KeyPath = ()
    for _, written, tables in statements(text):
        path: KeyPath = ()
        if tables and (key := _KEY.match(written)):
            nested = tomllib.loads(f"{key[1]} = 0")
            while isinstance(nested, dict):
                [(part, nested)] = nested.items()
                path += (part,)
            if written.lstrip().startswith("["):
                table = path
            else:
                path = (*table, *path)
        found.append(_Statement(written, table, path))
    return found


def _begins(path: KeyPath, start: KeyPath) -> bool:
    return path[: len(start)] == start


def _shared(one: KeyPath, other: KeyPath) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _pair(table: KeyPath, path: KeyPath, value: Any) -> _Statement:
    return _Statement(f"{key_text(path[len(table) :])} = {value_text(value)}", table, path)


def _with(tables: Toml, path: KeyPath, value: Any) -> Toml:
    """With a value at that path; with None, without it."""
    first, *rest = path
    if rest:
        inner = tables.get(first)
        value = _with(inner if isinstance(inner, dict) else {}, tuple(rest), value)
    return {key: one for key, one in {**tables, first: value}.items() if one is not None}


class TomlText:
    """Valid TOML. A path is spelt as the text spells it."""

    def __init__(self, text: str) -> None:
        self._statements = _read(text.removesuffix("\n")) if text else []

    def __str__(self) -> str:
        return "".join(f"{statement.text}\n" for statement in self._statements)

    def put(self, path: KeyPath, value: Any) -> None:
        if self._edit_within_a_line(path, value):
            return
        below = [one for one in self._statements if one.path and _begins(one.path, path)]
        if below and isinstance(value, dict) and value:
            # Key by key, so that each keeps its place and its comment.
            for key, inner in value.items():
                self.put((*path, key), inner)
            for key in {one.path[len(path)] for one in below if one.path != path} - set(value):
                self.remove((*path, key))
        else:
            self.remove(path)
            self._add(path, value)

    def remove(self, path: KeyPath) -> None:
        """A comment goes only if it shares a line with what is removed."""
        if any(one.is_pair and _begins(path[:-1], one.path) for one in self._statements):
            self._edit_within_a_line(path, None)
            return
        kept: list[_Statement] = []
        after_a_cut = False
        for one in self._statements:
            cut = bool(one.path) and _begins(one.path, path)
            doubles_a_gap = after_a_cut and not one.text and not (kept and kept[-1].text)
            if not (cut or doubles_a_gap):
                kept.append(one)
            after_a_cut = cut
        if after_a_cut and kept and not kept[-1].text:
            kept.pop()
        self._statements = _read("\n".join(one.text for one in kept)) if kept else []

    def _edit_within_a_line(self, path: KeyPath, value: Any) -> bool:
        """Whether a pair holds that path, and so has been edited."""
        for index, one in enumerate(self._statements):
            if one.is_pair and _begins(path, one.path):
                own = one.path[len(one.table) :]
                before = tomllib.loads(one.text)
                after = _with(before, path[len(one.table) :], value)
                if repr(after) != repr(before):
                    self._statements[index] = replace(one, text=_revalued(one.text, own, after))
                return True
        return False

    def _add(self, path: KeyPath, value: Any) -> None:
        if len(path) == 1 and not isinstance(value, dict):
            self._statements.insert(self._place_at_the_top(path[0]), _pair((), path, value))
            return
        neighbours = [
            (_shared(one.path, path), index)
            for index, one in enumerate(self._statements)
            if _begins(path[:-1], one.table) and _shared(one.path, path)
        ]
        if neighbours:
            _, index = max(neighbours)
            self._statements.insert(index + 1, _pair(self._statements[index].table, path, value))
        elif len(path) > 2:
            self._add_table(path[:2], [_pair(path[:2], path, value)])
        elif isinstance(value, dict):
            self._add_table(path, [_pair(path, (*path, key), one) for key, one in value.items()])
        else:
            self._add_table(path[:1], [_pair(path[:1], path, value)])

    def _add_table(self, path: KeyPath, pairs: list[_Statement]) -> None:
        if self._statements and self._statements[-1].text:
            self._statements.append(_Statement("", self._statements[-1].table))
        self._statements += [_Statement(f"[{key_text(path)}]", path, path), *pairs]

    def _place_at_the_top(self, key: str) -> int:
        """Under the comment that shows this key, or else after the keys that have no table."""
        top = list(takewhile(lambda one: not one.table, self._statements))
        shown = re.compile(rf"\s*#\s*{re.escape(key)}\s*=")
        for fits in (lambda one: shown.match(one.text), lambda one: one.is_pair):
            if places := [index for index, one in enumerate(top) if fits(one)]:
                return places[-1] + 1
        # The first gap, since a comment belongs to what follows it, even a table.
        gaps = (index + 1 for index, one in enumerate(top) if not one.text.strip())
        return next(gaps, len(top) if len(top) == len(self._statements) else 0)


def _revalued(pair: str, key: KeyPath, tables: Toml) -> str:
    """The same line, with its own spacing and comment, and the value that `tables` has."""
    document = tomlkit.parse(pair)
    holder: Any = document
    for part in key[:-1]:
        holder, tables = holder[part], tables[part]
    holder[key[-1]] = tomlkit.value(value_text(tables[key[-1]]))
    return document.as_string().removesuffix("\n")


def saved_like(original: bytes, text: str) -> bytes:
    """New text in a file's own encoding and line endings. Its unchanged ends keep their bytes."""
    mark = next((mark for mark in _ENCODINGS if original.startswith(mark)), b"")
    encoding = _ENCODINGS.get(mark, "utf-8")
    raw = _LINE.findall(original.removeprefix(mark).decode(encoding))
    old, new = _LINE.findall(decoded(original)), _LINE.findall(text)
    head = _shared(tuple(old), tuple(new))
    tail = _shared(tuple(reversed(old[head:])), tuple(reversed(new[head:])))
    endings = [line[len(line.rstrip("\r\n")) :] for line in raw]
    ending = max(("\n", "\r\n", "\r"), key=endings.count)
    between = [line.replace("\n", ending) for line in new[head : len(new) - tail]]
    return mark + "".join([*raw[:head], *between, *raw[len(raw) - tail :]]).encode(encoding)
