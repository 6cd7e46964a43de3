"""Colour within a player's text.

Each change of style is one invisible character, so text can be joined, cut and stored with its
colour. `player_text.clean` removes these, so nobody can type one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product


class Hue(StrEnum):
    """Text is stored with these by position, so none may be added or moved."""

    USUAL = ""
    GREY = "grey"
    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"
    MAGENTA = "magenta"
    CYAN = "cyan"


@dataclass(frozen=True, slots=True)
class Style:
    """It has no black, white or background, so none can match the reader's own."""

    hue: Hue = Hue.USUAL
    bright: bool = False
    underlined: bool = False

    @property
    def mark(self) -> str:
        return _MARKS[self]

    @property
    def names(self) -> str:
        """As the classes of an HTML element."""
        held = {self.hue.value: self.hue, "bright": self.bright, "underline": self.underlined}
        return " ".join(f"ink-{name}" for name, is_held in held.items() if is_held)


type Run = tuple[str, Style]

PLAIN = Style()
_FIRST_MARK = 0xE0040
"""Among Unicode's tag characters, which no font draws."""
_MARKS = {
    Style(*parts): chr(_FIRST_MARK + place)
    for place, parts in enumerate(product(Hue, (False, True), (False, True)))
}
STYLES = {mark: style for style, mark in _MARKS.items()}
MARK = re.compile(f"([{min(STYLES)}-{max(STYLES)}])")


def colourless(text: str) -> str:
    return text if text.isascii() else MARK.sub("", text)


def lines_of_runs(text: str) -> Iterator[list[Run]]:
    """A style lasts from one line into the next."""
    style = PLAIN
    for line in text.split("\n"):
        runs = []
        for piece in MARK.split(line):
            if piece in STYLES:
                style = STYLES[piece]
            elif piece:
                runs.append((piece, style))
        yield runs


def edited(text: str, changes: dict[int, str]) -> str:
    """With letters replaced, each known by its place in the colourless text."""
    if not changes:
        return text
    letters = list(text)
    places = (
        range(len(text))
        if text.isascii()
        else [at for at, one in enumerate(text) if one not in STYLES]
    )
    for place, new in changes.items():
        letters[places[place]] = new
    return "".join(letters)


def replaced(text: str, old: str, new: str) -> str:
    """The first `old` is found whatever its colours. Unless `new` has its own, it takes them."""
    start = colourless(text).index(old)
    if MARK.search(new):
        before = edited(text, {start: "\0"}).partition("\0")[0]
        new += [PLAIN.mark, *MARK.findall(before)][-1]
    return edited(text, dict.fromkeys(range(start, start + len(old)), "") | {start: new})
