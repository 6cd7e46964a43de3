"""Blocks as Evennia markup: fitted to 78 columns, or linear for a screen reader."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from maple_shade.wording.blocks import (
    Block,
    Fields,
    Heading,
    Offer,
    Prompt,
    RollLine,
    Speech,
    Table,
)
from maple_shade.wording.player_text import (
    defused,
    escaped,
    holds_link,
    unbreakable,
    without_rolls,
)

WIDTH = 78
_NARROWEST_COLUMN = 20
_MARK_WIDTH = 2
"""What defused() may add to a line."""
_GLUE = "\0"
_TONES = {"good": "|g", "plain": "|y", "bad": "|r"}
_TAG = re.compile(r"\[[^\]]{1,30}\]")
_LONGEST_PHRASE = 48
_PHRASES = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\S)\S+(?: [<\[]\S*)+",  # Only the game's own tags may open a line.
        r"(?<!\S)\([^()]*\)\S*",
        r"(?<=: )\+[a-z][^.]*$",  # A command to type.
        r"(?<!\S)\w{3} [0-9]{1,2} \w{3} [0-9]{4}, [0-9]\S*",  # A date.
        r"(?<!\S)\S+ = -?[0-9]+$",
        r"(?<!\S)[^\s0-9]*[0-9]+ [a-z]\S*",  # 3 days
        r"(?<!\S)\S*[A-Za-z] [0-9]+(?:[,.;:/]\S*)?(?!\S)",  # Wits 2
    )
]
"""What reads badly across two lines, worst first."""


@dataclass(frozen=True, slots=True)
class Screen:
    linear: bool = False
    wraps_itself: bool = False
    """A browser fits prose to its own width."""


def render(blocks: Iterable[Block], screen: Screen) -> str:
    # The closing reset keeps a final doubled bar from being read as half of one.
    return "\n".join(line for block in blocks for line in _lines(block, screen)) + "|n"


def _lines(block: Block, screen: Screen) -> Iterable[str]:
    match block:
        case Heading(text):
            return (f"|w{_inert(line)}|n" for line in _fitted(text, screen))
        case RollLine(text, verdict, tone):
            arrow = ". Result: " if screen.linear else " -> "
            return [f"{_tagged(text)}{arrow}{_TONES[tone]}{verdict}|n"]
        case Prompt(text):
            return _lines(text, screen)
        case Offer(_, choices):
            return _lines(Fields([(command, label) for label, command in choices]), screen)
        case Speech():
            return _speech(block, screen)
        case Fields():
            return map(_inert, _fields(block, screen))
        case Table():
            return map(_inert, _linear_table(block) if screen.linear else _table(block))
    first, *rest = _fitted(block, screen, "  " if _TAG.match(block) else "")
    return [_tagged(first), *map(escaped, rest)]


def _inert(text: str) -> str:
    return escaped(without_rolls(text))


def _tagged(line: str) -> str:
    tag = _TAG.match(line)
    return f"|c{escaped(tag[0])}|n{_inert(line[tag.end() :])}" if tag else _inert(line)


def _continued(text: str, width: int, indent: str = "") -> list[str]:
    """Wrapped so that no later line can pass for one that the game began."""
    first, *rest = _wrapped(text, width, indent)
    if any(len(defused(line)) > width for line in rest):
        first, *rest = _wrapped(text, width - _MARK_WIDTH, indent)
    return [first, *map(defused, rest)]


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    if len(text) <= width:
        return [text]
    if holds_link(text):
        return _around_links(text, width, indent)
    return _filled(text, width, indent)


def _around_links(text: str, width: int, indent: str) -> list[str]:
    """A link too long for a line has one to itself, unbroken, so that it can still be followed."""
    lines: list[str] = []
    for too_long, run in groupby(
        text.split(" "), lambda word: len(word) > width - len(indent) and holds_link(word)
    ):
        if too_long:
            lines += map(unbreakable, run)
        elif prose := " ".join(run).rstrip():
            lines += _filled(indent + prose if lines else prose, width, indent)
    return lines


def _filled(text: str, width: int, indent: str) -> list[str]:
    longest = min(_LONGEST_PHRASE, width - len(indent))
    for phrase in _PHRASES:
        text = phrase.sub(lambda found: _glued(found[0], longest), text)
    lines = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines] or [""]


def _glued(phrase: str, longest: int) -> str:
    return phrase.replace(" ", _GLUE) if len(phrase) <= longest else phrase


def _fitted(text: str, screen: Screen, indent: str = "") -> list[str]:
    return [text] if screen.linear else _continued(text, WIDTH, indent)


def _speech(speech: Speech, screen: Screen) -> Iterator[str]:
    tag = f"{speech.tag} " if speech.tag else ""
    for written in speech.text.split("\n"):
        whole = screen.linear or screen.wraps_itself
        for line in [written] if whole else _wrapped(written, WIDTH - _MARK_WIDTH - len(tag)):
            yield (f"|c{tag}|n" if tag else "") + escaped(defused(line))


def _fields(fields: Fields, screen: Screen) -> Iterator[str]:
    rows = [(label, value) for label, value in fields.rows if value]
    width = max((len(label) for label, _ in rows), default=0)
    for label, value in rows:
        if screen.linear:
            yield f"{label}: {value}" if label else value
        else:
            yield from _hanging(f"  {label:{width}}  ", value)


def _hanging(start: str, text: str) -> Iterator[str]:
    for index, line in enumerate(_continued(text, WIDTH - len(start))):
        yield f"{' ' * len(start) if index else start}{line}".rstrip()


def _table(table: Table) -> Iterator[str]:
    rows: list[Sequence[str]] = [table.header, *table.rows]
    widths = [max(len(row[index]) for row in rows) for index in range(len(table.header))]
    while 2 * len(widths) + sum(widths) > WIDTH:
        # The last column is the one that holds prose, so it gives way first.
        index = -1 if widths[-1] > _NARROWEST_COLUMN else widths.index(max(widths))
        widths[index] -= 1
    for row in rows:
        cells = [_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            parts = ("".join(cell[depth : depth + 1]) for cell in cells)
            line = "  " + "  ".join(map(str.ljust, parts, widths)).rstrip()
            # The mark takes the place of the indent.
            yield line if defused(line) == without_rolls(line) else f"> {line[_MARK_WIDTH:]}"


def _linear_table(table: Table) -> Iterator[str]:
    for first, *rest in table.rows:
        named = zip(table.header[1:], rest, strict=True)
        said = "; ".join(f"{name} {cell}".strip() for name, cell in named if cell)
        name = f"{table.header[0]} {first}" if first.isdigit() else first
        yield f"{name}: {said}." if said else name
