"""The colour codes of other MUSHes, such as %cr and [ansi(r,text)], read into colours.py's marks.

Flashing, inverse and backgrounds are read and dropped, since each can make text hard to see.
"""

import colorsys
import re
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from maple_shade.wording.colours import MARK, PLAIN, STYLES, Hue, Style
from maple_shade.wording.player_text import (
    LINK_LETTER,
    LINK_START,
    SUBSTITUTIONS,
    clean,
    within_most_lines,
)

MOST_CHANGES = 400
"""Of style, in one text. What follows is plain."""

_LETTERS = {
    "x": Hue.GREY,
    "r": Hue.RED,
    "g": Hue.GREEN,
    "y": Hue.YELLOW,
    "b": Hue.BLUE,
    "m": Hue.MAGENTA,
    "c": Hue.CYAN,
    "w": Hue.USUAL,
}
_LETTER_OF = {hue: letter for letter, hue in _LETTERS.items()}
_NAMES = {hue.value: hue for hue in Hue} | {"black": Hue.GREY, "gray": Hue.GREY}
_IN_ANSI_ORDER = list(_LETTERS.values())
_WHEEL = (Hue.RED, Hue.YELLOW, Hue.GREEN, Hue.CYAN, Hue.BLUE, Hue.MAGENTA)
_LEAST_SATURATION = 0.25

_EXACT = r"<\#[0-9a-fA-F]{6}> | <[0-9]{1,3}\ [0-9]{1,3}\ [0-9]{1,3}>"
_TOKEN = re.compile(
    rf"""
    % (?P<plain> [rtbRTB%\[] )
    | % (?: [cx] (?= [a-zA-Z<] ) | x ) (?P<code> [hunfixrgybmcwXRGYBMCW] | [0-9]{{1,3}} | {_EXACT} )
    | \[ (?i:ansi) \( (?P<opens> [^,()\[\]\n]{{0,40}} ) ,
    | (?P<closes> \)\] )
    # In a link, %cb and %cc are its own.
    | (?P<link> {LINK_START} (?: %% | (?! %c[hunirgymwx] | %x | \)\] ) {LINK_LETTER} )* )
    """,
    re.VERBOSE,
)
_SETTING = re.compile(
    rf"(?P<dropped> /\S* ) | {_EXACT} | \#[0-9a-fA-F]{{6}} | \+[a-zA-Z]+[0-9]* | [0-9]+ | [a-z]",
    re.VERBOSE,
)
_NEEDS_ESCAPING = re.compile(r"%(?=[rtbRTB%\[cx]|[^ -~])|\[(?=ansi\()", re.IGNORECASE)


def coloured(typed: str) -> str:
    """As `player_text.spoken`, and with colour. It ends in the plain style."""
    parts, shown, changes = [], PLAIN, 0
    for words, wanted in filter(itemgetter(0), _runs(clean(typed))):
        style = wanted if changes < MOST_CHANGES else PLAIN
        # No colour begins with blank space, so that `strip` still finds that.
        if style != shown and (words.strip() or shown != PLAIN):
            parts.append(style.mark)
            shown, changes = style, changes + 1
        parts.append(words)
    text = within_most_lines("".join(parts))
    body = text.rstrip()
    return text if shown == PLAIN else f"{body}{PLAIN.mark}{text[len(body) :]}"


def _runs(text: str) -> Iterator[tuple[str, Style]]:
    tokens = list(_TOKEN.finditer(text))
    paired, style, outer = _paired(tokens), PLAIN, list[Style]()
    read_to = 0
    for token in tokens:
        yield text[read_to : token.start()], style
        read_to = token.end()
        if token["plain"]:
            yield SUBSTITUTIONS.get(token["plain"].lower(), token["plain"]), style
        elif token["code"]:
            style = _changed(style, token["code"])
        elif token.start() not in paired:
            yield token[0].replace("%%", "%"), style
        elif token["closes"]:
            style = outer.pop()
        else:
            outer.append(style)
            style = _changed(style, token["opens"])
    yield text[read_to:], style


def _paired(tokens: list[re.Match[str]]) -> set[int]:
    """Where each whole [ansi()] opens and closes. Half of one stays as it was typed."""
    opened: list[int] = []
    paired: set[int] = set()
    for token in tokens:
        if token["opens"] is not None:
            opened.append(token.start())
        elif token["closes"] and opened:
            paired |= {opened.pop(), token.start()}
    return paired


def _changed(style: Style, settings: str) -> Style:
    for found in _SETTING.finditer(settings):
        match found[0]:
            case "n":
                style = PLAIN
            case "h":
                style = replace(style, bright=True)
            case "u":
                style = replace(style, underlined=True)
            case setting if not found["dropped"] and (hue := _hue(setting)) is not None:
                style = replace(style, hue=hue)
    return style


def _hue(setting: str) -> Hue | None:
    """Of the many colours that other servers have, the nearest of ours."""
    setting = setting.strip("<>").lower()
    if setting[0] == "+":
        return next((hue for name, hue in _NAMES.items() if name and name in setting), None)
    if setting[0] == "#":
        return _nearest(*bytes.fromhex(setting[1:]))
    if " " in setting:
        return _nearest(*map(int, setting.split()))
    return _of_xterm(int(setting)) if setting.isdecimal() else _LETTERS.get(setting)


def _of_xterm(number: int) -> Hue:
    """It has the eight twice, then a cube of six shades a side, and then greys."""
    if number < 16:
        return _IN_ANSI_ORDER[number % 8]
    cube = number - 16
    return _nearest(cube // 36, cube // 6 % 6, cube % 6) if cube < 216 else Hue.USUAL


def _nearest(red: int, green: int, blue: int) -> Hue:
    turn, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    return _WHEEL[round(turn * 6) % 6] if saturation >= _LEAST_SATURATION else Hue.USUAL


def with_codes(text: str) -> str:
    """What to type so that `coloured` gives this text."""
    escaped = _NEEDS_ESCAPING.sub(r"%\g<0>", text)
    codes = MARK.sub(lambda found: _codes(STYLES[found[0]]), escaped)
    first = MARK.search(escaped)
    # There is nothing to end before the first.
    return codes[: first.start()] + codes[first.start() :].removeprefix("%xn") if first else codes


def _codes(style: Style) -> str:
    letters = {
        "n": True,
        "h": style.bright,
        "u": style.underlined,
        _LETTER_OF[style.hue]: style.hue,
    }
    return "".join(f"%x{letter}" for letter, is_held in letters.items() if is_held)
