"""Reading the keys and values of +houserule."""

import re
import tomllib
from typing import Any

from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.toml_file import KeyPath
from maple_shade.wording.player_text import clean, plain

_DEEPEST = 8
_PART = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|([^."]*?))\s*(\.|$)""")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"' r"|'[^']*'")
_BARE_WORDS = re.compile(r"(?<![^=\[,])\s*([^\s\"'{}\[\],=][^{}\[\],=]*?)\s*(?=[,\]}]|$)")
_CLOSERS = {"[": "]", "{": "}"}


def read_key(typed: str) -> KeyPath:
    """Parts between dots. One that holds spaces may be quoted, and need not be."""
    text, parts, at = plain(typed).removeprefix("[").removesuffix("]"), list[str](), 0
    while found := _PART.match(text, at):
        parts.append((found[1] or found[2] or found[3] or "").strip())
        if not found[4]:
            break
        at = found.end()
    else:
        raise Refusal(f"The quotes in the key {text[:40]} must enclose one whole part of it.")
    if not all(parts):
        raise Refusal(f"The key {quoted(text)} has an empty part. One looks like gear.knife.price.")
    if len(parts) > _DEEPEST:
        raise Refusal(f"A key has at most {_DEEPEST} parts.")
    return tuple(parts[1:] if parts[0].lower() == "settings" and parts[1:] else parts)


def read_value(typed: str) -> Any:
    """Curly quotes are straight ones, unless the value reads only with them as they are."""
    text = plain(typed)
    masked = _STRING.sub('""', text)
    _refuse_if_too_deep(masked)
    for attempt in (text, " ".join(clean(typed).split())):
        if (value := _parsed(attempt)) is not None:
            return value
    raise Refusal(f"The value cannot be read. {_fault_in(text, masked)}")


def _parsed(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except ValueError:
        return None


def _refuse_if_too_deep(masked: str) -> None:
    depth = 0
    for letter in masked:
        depth += (letter in _CLOSERS) - (letter in _CLOSERS.values())
        if depth > _DEEPEST:
            raise Refusal(f"A value can hold lists and tables at most {_DEEPEST} deep.")


def _fault_in(text: str, masked: str) -> str:
    if masked.count('"') % 2:
        return 'A quote is opened with ", and never closed.'
    for opener, closer in _CLOSERS.items():
        if masked.count(opener) > masked.count(closer):
            return f"A {opener} is never closed with {closer}."
    if re.search(r"\{[^=}]*:", masked):
        return 'A table has "=" where that has ":", as in { price = 45 }.'
    if re.search(r",\s*\}", masked):
        return "A table has no comma before its closing }."
    if re.search(r'""\s*""|[\]}]\s*[\[{]|(?:""|[\d\]}])\s+\w+\s*=', masked):
        return "A comma is missing between two of its items."
    if re.fullmatch(r"[$0-9,]+", masked):
        return f"Write {text[:40]} in bare digits."
    for words in _BARE_WORDS.findall(masked):
        if '"' not in words and _parsed(words) is None:
            if words.lower() in ("true", "false"):
                return f"Write {words} in lower case: {words.lower()}"
            return f"Write a number in bare digits, and text in quotes: {quoted(words)}"
    try:
        tomllib.loads(f"_={text}")
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        column = re.search(r"column (\d+)", place)
        rest = text[int(column[1]) - 3 :] if column else ""
        if "statement" in cause:
            return f"Something follows its end: {rest[:40]}"
        return f"{cause}, at: {rest[:40]}" if rest else f"{cause}."
    return ""
