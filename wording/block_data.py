"""Blocks as plain data, for the web client and the site to lay out, and for keeping."""

import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, get_args

import msgspec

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
from maple_shade.wording.colours import PLAIN
from maple_shade.wording.tags import games_line, players_lines, untagged, words_of

type Data = dict[str, Any]
"""What JSON can hold. No string in it is markup of any kind."""
_SHAPES = {shape.__name__: shape for shape in get_args(Block.__value__)}


def as_data(blocks: Iterable[Block]) -> list[Data]:
    return [_data(block) for block in blocks]


def _data(block: Block) -> Data:
    match block:
        case Heading(text):
            return {"type": "heading", "text": untagged(text)}
        case Prompt(text):
            return _data(text)
        case Offer(text, choices):
            return {"type": "offer", "line": text, "choices": [*map(_cells, choices)]}
        case Fields(rows):
            return {"type": "fields", "rows": [_cells(row) for row in rows if row[1]]}
        case Table(header, rows):
            return {"type": "table", "header": list(header), "rows": [*map(_cells, rows)]}
        case Speech(text, tag):
            return {"type": "speech", "tag": tag, **_spoken(text)}
        case RollLine(text, verdict, tone):
            return {"type": "roll", "text": text, "verdict": verdict, "tone": tone}
    return {"type": "text", "text": games_line(block)}


def _spoken(text: str) -> Data:
    """Its lines as plain text, and if it has any colour, as runs of words with their classes."""
    lines = list(players_lines(text))
    spoken: Data = {"lines": [*map(words_of, lines)]}
    if any(style != PLAIN for runs in lines for _, style in runs):
        spoken["runs"] = [[[words, style.names] for words, style in runs] for runs in lines]
    return spoken


def _cells(row: Iterable[str]) -> list[str]:
    return [untagged(cell) for cell in row]


def packed(blocks: Iterable[Block]) -> str:
    """As JSON, from which the same blocks can be made again."""
    return json.dumps([(type(block).__name__, block) for block in blocks], default=_contents)


def _contents(held: Any) -> Any:
    if is_dataclass(held):
        return {field.name: getattr(held, field.name) for field in fields(held)}
    return list(held)


def unpacked(text: str) -> list[Block]:
    return [msgspec.convert(held, _SHAPES.get(shape, str)) for shape, held in json.loads(text)]
