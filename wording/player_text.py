"""Keeping what players write from being anything but text."""

import re
import unicodedata

LONGEST_LINE = 8000
MOST_LINES = 100

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-")
)
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-9;?]*[ -/]*[@-~]")
_ROLL_TAG = re.compile(r"\[(\s*roll\s*#)", re.IGNORECASE)
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_SUBSTITUTIONS = {"r": "\n", "t": "    ", "b": " ", "%": "%"}
_OPENERS = "<\u2039\u00ab\u02c2\u1438\ufe64\uff1c"


def clean(text: str) -> str:
    """Without escape codes, control characters or marks that reorder a line."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_cleaned, _ESCAPE_CODE.sub("", text.replace("\r\n", "\n"))))


def _cleaned(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter == "\n" or letter in _JOINERS:
        return letter
    if letter == "\t" or letter in _BLANKS or category[0] == "Z":
        return " "
    return "" if category in ("Cc", "Cf", "Cs") else letter


def plain(text: str) -> str:
    """A command's arguments on one line, with pasted punctuation in its plain form."""
    return " ".join(unicodedata.normalize("NFC", clean(text)).translate(_PLAIN).split())


def spoken(text: str) -> str:
    """With the MUSH codes %r, %t, %b and %% filled in."""
    filled = re.sub(r"%([rtbRTB%])", lambda code: _SUBSTITUTIONS[code[1].lower()], clean(text))
    *lines, rest = filled.split("\n", MOST_LINES - 1)
    return "\n".join([*lines, rest.replace("\n", " ")])


def without_rolls(text: str) -> str:
    """Even in mid-line, where a client's own wrapping or a search of a log would find it."""
    return _ROLL_TAG.sub(r"(\1", text)


def defused(line: str) -> str:
    """A line that cannot pass for the game's own, all of which open with [ or <."""
    line = without_rolls(line)
    first = next((letter for letter in line if unicodedata.category(letter)[0] not in "ZMC"), " ")
    bracket = unicodedata.category(first) in ("Ps", "So", "Sm") and any(
        word in unicodedata.name(first, "") for word in ("BRACKET", "LESS-THAN")
    )
    return f"> {line}" if first in _OPENERS or bracket else line


def escaped(text: str) -> str:
    """Text that Evennia's markup leaves as it is."""
    # The web client makes links of |lc and |lu even when the bar is doubled.
    return re.sub(r"\|(?=l[cute])", "\N{BROKEN BAR}", text).replace("|", "||").replace("{", "{{")
