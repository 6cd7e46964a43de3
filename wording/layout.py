"""Blocks as Evennia markup. Prose is left for the client to wrap, and the rest fits its width."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from maple_shade.wording import fitting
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
from maple_shade.wording.colours import PLAIN, Hue, Run, colourless
from maple_shade.wording.player_text import QUOTED, escaped
from maple_shade.wording.tags import TAG, games_line, players_lines, untagged

WIDTH = 78
"""Of a client that does not say."""
NARROWEST_SCREEN = 40
WIDEST_SCREEN = 500
_TONES = {"good": "|g", "plain": "|y", "bad": "|r"}
_HUES = {
    Hue.USUAL: "",
    Hue.GREY: "|x",
    Hue.RED: "|!R",
    Hue.GREEN: "|!G",
    Hue.YELLOW: "|!Y",
    Hue.BLUE: "|!B",
    Hue.MAGENTA: "|!M",
    Hue.CYAN: "|!C",
}


@dataclass(frozen=True, slots=True)
class Screen:
    linear: bool = False
    """For a screen reader: sentences, with no columns and none of a player's colour."""
    wraps_itself: bool = False
    """A browser lays out the blocks for itself."""
    width: int = WIDTH
    shows_colour: bool = True


def render(blocks: Iterable[Block], screen: Screen) -> str:
    lines: list[str] = []
    for by_hand, run in groupby(blocks, fitting.is_aligned):
        if by_hand and not screen.linear:
            lines += map(
                escaped, fitting.aligned([untagged(str(one)) for one in run], screen.width)
            )
        else:
            lines += (line for block in run for line in _lines(block, screen))
    # The closing reset keeps a final doubled bar from being read as half of one.
    return "\n".join(lines) + "|n"


def _lines(block: Block, screen: Screen) -> Iterable[str]:
    match block:
        case Heading(text):
            text = untagged(text)
            lines = [text] if screen.linear else fitting.wrapped(text, screen.width)
            return (f"|w{escaped(line)}|n" for line in lines)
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
            return map(escaped, _fields(block, screen))
        case Table():
            return map(escaped, _table(block, screen))
    return [_tagged(block)]


def _tagged(line: str) -> str:
    if not (tag := TAG.match(line)):
        return escaped(untagged(line))
    rest = games_line(line)[tag.end() :]
    return f"|c{escaped(tag[0])}|n{escaped(rest)}"


def _speech(speech: Speech, screen: Screen) -> Iterator[str]:
    tag = f"|c{speech.tag} |n" if speech.tag else ""
    text = colourless(speech.text) if screen.linear else _with_quotes_fitted(speech.text, screen)
    return (tag + "".join(map(_painted, runs)) for runs in players_lines(text))


def _with_quotes_fitted(text: str, screen: Screen) -> str:
    """A client's own wrapping would take the words of a quotation out from under its mark."""
    lines = []
    for line in text.split("\n"):
        if line.startswith(QUOTED):
            parts = fitting.wrapped(line.removeprefix(QUOTED), screen.width - len(QUOTED))
            lines += [QUOTED + part for part in parts]
        else:
            lines.append(line)
    return "\n".join(lines)


def _painted(run: Run) -> str:
    words, style = run
    if style == PLAIN:
        return escaped(words)
    bright, underline = "|h" if style.bright else "", "|u" if style.underlined else ""
    return f"{bright}{underline}{_HUES[style.hue]}{escaped(words)}|n"


def _fields(fields: Fields, screen: Screen) -> Iterable[str]:
    rows = [(untagged(label), untagged(value)) for label, value in fields.rows if value]
    if screen.linear:
        return (f"{label}: {value}" if label else value for label, value in rows)
    return fitting.labelled(rows, screen.width)


def _table(table: Table, screen: Screen) -> Iterable[str]:
    rows = [[*map(untagged, row)] for row in table.rows]
    if screen.linear:
        return (_sentence(table.header, row) for row in rows)
    return fitting.tabled(table.header, rows, screen.width)


def _sentence(header: fitting.Row, row: fitting.Row) -> str:
    named = zip(header[1:], row[1:], strict=True)
    said = "; ".join(f"{name} {cell}".strip() for name, cell in named if cell)
    name = fitting.row_name(header, row)
    return f"{name}: {said}." if said else name
