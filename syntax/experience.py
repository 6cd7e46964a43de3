"""Reading what is to be bought with experience, and how much of it is awarded."""

import re

from maple_shade.rules.character import Character
from maple_shade.rules.experience import Wanted
from maple_shade.rules.names import fold, matching, whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE
from maple_shade.syntax.sheets import rated_name, read_named_power, trait_name, written_in_sections

_AWARD = re.compile(r"([-+]?) *(.*?) *(?:xp|(beats?))?", re.IGNORECASE | re.DOTALL)
_WITH_RATING = re.compile(r"(.*?)[ =]+[0-9]+", re.DOTALL)
_MOST_AWARDED = 1000


def read_wanted(who: Character, typed: str) -> Wanted:
    """From `<trait>`, or from `<section> <name> [<level>]`, as in `gift Odd Thing 1`."""
    book = who.book
    if not matching(typed, book.traits) or fold(typed) in _spellings(who):
        for spelling, section in _spellings(who).items():
            if found := re.fullmatch(rf"(?is){re.escape(spelling)}(?:[ =]+(.*))?", typed):
                if not found[1]:
                    raise Refusal(f"Name one after it, as in: {typed} <name> [<level>]")
                return read_named_power(who, section, found[1])
        if (rated := _WITH_RATING.fullmatch(typed)) and matching(rated[1], book.traits):
            raise Refusal(f"Experience buys one dot at a time, so name only the trait: {rated[1]}")
    return book.traits[rated_name(who, trait_name(book, typed))]


def _spellings(who: Character) -> dict[str, str]:
    titles = written_in_sections(who.book)
    return {
        word: title for title in titles for word in (fold(title), fold(title).removesuffix("s"))
    }


def read_award(typed: str) -> int:
    """In Beats, from `2`, `-2 xp` or `3 beats`."""
    found = _AWARD.fullmatch(typed)
    assert found
    sign, number, in_beats = found.groups()
    beats = whole_number(number, "The award", 1, _MOST_AWARDED)
    return beats * (1 if in_beats else BEATS_PER_EXPERIENCE) * (-1 if sign == "-" else 1)
