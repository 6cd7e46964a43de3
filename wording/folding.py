"""The nearest plain form of whatever a telnet client cannot show.

It is given a line as it goes out, with its colours already made, so nothing here can become markup.
"""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

from anyascii import anyascii

_PREFERRED = {
    **dict.fromkeys("\u00ab\u00bb", '"'),
    **dict.fromkeys("\u2039\u203a", "'"),
    **dict.fromkeys("\u2014\u2015", "--"),
    "\u2192": "->",
}
_SPARE = 500
_ROUNDED = str.maketrans("[]<>", "()()")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[a-z]")
_BEFORE_AN_OPENER = re.compile(r"(?<!\x1b)(?=[\[<])")
_LIKE_A_TAG = re.compile(r"\[(?:\s*(?i:roll)\s*#|\W*[A-Z])|<(?:\W*[A-Z]){3}\W*>")
_LINK_OR_LETTER = re.compile(r"(?P<link>https?://[^\s\x1b]*[\w/])|[^\x00-\x7f]")
_GAP = re.compile(r"(?<=\S)( {2,})")


def folded(text: str, encoding: str) -> str:
    """Text that the encoding can carry whole."""
    if text.isascii() or encoding == "utf-8":
        return text
    if sum(len(_letter(letter, encoding)) for letter in text) > 3 * len(text) + _SPARE:
        # Or a line of symbols, each spelt out, would fill the screen many times over.
        text = "".join("?" if len(_letter(one, encoding)) > 3 else one for one in text)
    return "\n".join(_line(line, encoding) for line in text.split("\n"))


def _line(line: str, encoding: str) -> str:
    if not line.startswith("  "):
        return _without_new_tags(line, encoding)
    # An indented line may be a table's. Its gaps take up what the cells gain, as far as they can.
    parts = _GAP.split(line)
    shown = _GAP.split(_without_new_tags(line, encoding))
    if len(shown) == len(parts):
        ahead = 0
        for gap in range(1, len(parts), 2):
            ahead += len(shown[gap - 1]) - len(parts[gap - 1])
            shown[gap] = " " * max(1, len(parts[gap]) - ahead)
            ahead += len(shown[gap]) - len(parts[gap])
    return "".join(shown)


def _without_new_tags(line: str, encoding: str) -> str:
    """A bracket that opened nothing of the game's must not come to, as in [Röll #1]."""
    pieces = []
    for piece in _BEFORE_AN_OPENER.split(line):
        shown = _letters(piece, encoding)
        tag = _LIKE_A_TAG.match(_COLOUR.sub("", shown))
        if tag and not _COLOUR.sub("", piece).startswith(tag[0]):
            shown = "(" + shown[1:].replace("]" if shown[0] == "[" else ">", ")", 1)
        pieces.append(shown)
    return "".join(pieces)


def _letters(text: str, encoding: str) -> str:
    def plain(found: re.Match[str]) -> str:
        if link := found["link"]:
            # So that it still leads where it did.
            return "".join(letter if letter.isascii() else quote(letter) for letter in link)
        return _letter(found[0], encoding)

    return _LINK_OR_LETTER.sub(plain, unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _letter(letter: str, encoding: str) -> str:
    category = unicodedata.category(letter)
    if category in ("Cc", "Cf"):
        return ""
    # Some encodings reach their other alphabets by escape codes.
    if min(letter.encode(encoding, "ignore"), default=0) >= ord(" "):
        return letter
    if category[0] == "Z":
        return " "
    near = _PREFERRED.get(letter) or anyascii(letter).strip()
    if category in ("Ps", "Pe"):
        near = near.translate(_ROUNDED)
    if set(near) & set("[<") or not near.isprintable():
        # Those open the game's tags.
        near = f":{unicodedata.name(letter, '').lower().replace(' ', '_')}:"
    # A letter that vanished could leave a bracket at the start of the line.
    return near or ("" if category[0] == "M" else "?")
