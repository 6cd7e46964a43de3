"""Keeping what players write from being anything but text."""

import re
import unicodedata

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.colours import STYLES

LONGEST_LINE = 8000
MOST_LINES = 100
LONGEST_REASON = 1000
QUOTED = "  > "
"""What begins each line of a quotation."""

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-")
)
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-9;?]*[ -/]*[@-~]")
ROLL_TAG = re.compile(r"\[(\s*roll\s*#)", re.IGNORECASE)
_ANY_COLOUR = f"[{''.join(STYLES)}]*"
_CLICKABLE = re.compile(rf"\|(?={_ANY_COLOUR}l{_ANY_COLOUR}[cute])")
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
SUBSTITUTIONS = {"r": "\n", "t": "    ", "b": " ", "%": "%"}
LINK_START = r"(?: ://[\w.:@-]+ (?=[/?\#]) | \w\.[a-z]{2,12} (?=/) | mailto: )"
LINK_LETTER = r"""(?! %[rR] (?: [\sA-Z"*(-] | %[rRtT] | %[bB]% | http | www\. | $ ) ) [^\s<>"]"""
"""A %r that plainly begins a new line is no part of a link."""
LINK = re.compile(rf"{LINK_START} (?: {LINK_LETTER} )*", re.VERBOSE)
"""A link, from its host on. What comes before that holds nothing that needs keeping."""
_CODE_OR_LINK = re.compile(rf"%(?P<code>[rtbRTB%])|{LINK.pattern}", re.VERBOSE)
_BRACKET_OR_LINK = re.compile(rf"(?P<bracket>[\[\]])|{LINK.pattern}", re.VERBOSE)
_EQUALS_OR_LINK = re.compile(rf"=|{LINK.pattern}", re.VERBOSE)
_PASTED_OR_LINK = re.compile(rf"(?P<mark>[{''.join(map(chr, _PLAIN))}])|{LINK.pattern}", re.VERBOSE)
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
    text = unicodedata.normalize("NFC", clean(text))
    if not text.isascii():
        text = _PASTED_OR_LINK.sub(_unpasted, text)
    return " ".join(text.split())


def _unpasted(found: re.Match[str]) -> str:
    return found[0].translate(_PLAIN) if found["mark"] else found[0]


def _filled(found: re.Match[str]) -> str:
    return SUBSTITUTIONS[found["code"].lower()] if found["code"] else found[0].replace("%%", "%")


def spoken(text: str) -> str:
    """With the MUSH codes %r, %t, %b and %% filled in. Inside a link, only %% is one."""
    return within_most_lines(_CODE_OR_LINK.sub(_filled, clean(text)))


def within_most_lines(text: str) -> str:
    *lines, rest = text.split("\n", MOST_LINES - 1)
    return "\n".join([*lines, rest.replace("\n", " ")])


def retyped(text: str) -> str:
    """What to type so that `spoken` gives this text."""
    return re.sub(r"%(?=[rtbRTB%])", "%%", text)


def inline(typed: str, what: str = "A reason", longest: int = LONGEST_REASON) -> str:
    """A player's words, fit to stand inside one of the game's own lines."""
    text = " ".join(spoken(typed).split())
    if len(text) > longest:
        raise Refusal(f"{what} can be at most {longest:,} characters long, not {len(text):,}.")
    return unbracketed(text)


def unbracketed(text: str) -> str:
    """Without the square brackets of the game's own tags. A link still leads where it did."""

    def replaced(found: re.Match[str]) -> str:
        opening, closing = ("(", ")") if found["bracket"] else ("%5B", "%5D")
        return found[0].replace("[", opening).replace("]", closing)

    return _BRACKET_OR_LINK.sub(replaced, text)


def holds_link(text: str) -> bool:
    return bool(LINK.search(text))


def at_equals(text: str) -> tuple[str, str] | None:
    """The two sides of the first = that is not a link's own, as in ?v=abc."""
    for found in _EQUALS_OR_LINK.finditer(text):
        at = found.start()
        for piece in found[0].split("=")[:-1]:
            at += len(piece)
            if not set(piece).intersection("?&#;"):
                return text[:at].strip(), text[at + 1 :].strip()
            at += 1
    return None


def defused(line: str) -> str:
    """A line that cannot pass for the game's own, all of which open with [ or <."""
    line = ROLL_TAG.sub(r"(\1", line)
    first = next((letter for letter in line if unicodedata.category(letter)[0] not in "ZMC"), " ")
    bracket = unicodedata.category(first) in ("Ps", "So", "Sm") and any(
        word in unicodedata.name(first, "") for word in ("BRACKET", "LESS-THAN")
    )
    return f"> {line}" if first in _OPENERS or bracket else line


def unclickable(text: str) -> str:
    """Without Evennia's markup for a link, which works even when its bar is doubled.

    A link can hide a command, and Evennia takes cubic time over one that is left open.
    """
    return _CLICKABLE.sub("\N{BROKEN BAR}", text)


def escaped(text: str) -> str:
    """Text that Evennia's markup leaves as it is."""
    return unclickable(text).replace("|", "||").replace("{", "{{")
