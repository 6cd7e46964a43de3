"""Text as the words that a search compares, and the part of it that a search found."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse

from maple_shade.wording.colours import colourless

_WORD = re.compile(r"[^\W_]+")
_LONGEST_WORD = 40
_BEFORE, _EXCERPT = 40, 140


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that must stand together. Each holds only letters and digits."""

    words: Sequence[str]
    open_ended: bool
    """The last may be just the start of a word."""


def words_in(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    bare = unicodedata.normalize("NFKD", colourless(text)).casefold()
    if not bare.isascii():
        bare = "".join(filterfalse(unicodedata.combining, bare))
    return [word[:_LONGEST_WORD] for word in _WORD.findall(bare)]


def excerpt(text: str, phrases: Sequence[Phrase]) -> str:
    """One line's worth, from shortly before the first word that was looked for."""
    text, wanted = " ".join(colourless(text).split()), phrases[0].words[0]
    places = (
        found.start()
        for found in re.finditer(r"\S+", text)
        if any(word.startswith(wanted) for word in words_in(found[0]))
    )
    at = next(places, 0)
    start = text.find(" ", at - _BEFORE, at) + 1 if at > _BEFORE else 0
    start = start or (at if at > _BEFORE else 0)
    part = text[start : start + _EXCERPT]
    if start + _EXCERPT < len(text):
        part = f"{part.rpartition(' ')[0] or part}..."
    return f"...{part}" if start else part
