"""Reading the name of a time zone."""

import re
from collections.abc import Sequence

from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.refusal import Refusal

_HINT = "Name a big city that keeps your time, or look with +timezone/list <region>."
_OFFSET = re.compile(r"(?:utc|gmt)? ?[+-] ?[0-9:]{1,5}", re.IGNORECASE)
_KNOWN_AS = {
    word: name
    for name, words in {
        "America/New_York": "ET EST EDT Eastern",
        "America/Chicago": "CT CST CDT Central",
        "America/Denver": "MT MST MDT Mountain",
        "America/Los_Angeles": "PT PST PDT Pacific",
        "Europe/London": "BST UK",
        "Europe/Paris": "CET CEST",
        "Europe/Athens": "EET EEST",
        "Australia/Sydney": "AEST AEDT",
        "Asia/Tokyo": "JST",
    }.items()
    for word in words.split()
}


def _city(name: str) -> str:
    return name.rpartition("/")[2].replace("_", " ")


def read_zone(typed: str, names: Sequence[str]) -> str:
    """From its whole name, its city, or the letters that it commonly goes by."""
    if _OFFSET.fullmatch(typed):
        raise Refusal(f"An offset does not say when your clocks change. {_HINT}")
    if "/" in typed:
        return choose(re.sub(" ?/ ?", "/", typed), names, "time zone", _HINT)
    short = {_city(name): name for name in names} | _KNOWN_AS
    if len(meant := {short[word] for word in matching(typed, short)}) == 1:
        return meant.pop()
    return short[choose(typed, short, "time zone", _HINT)]


def zones_with(typed: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if fold(typed) in fold(name)]
