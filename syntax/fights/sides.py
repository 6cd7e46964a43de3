"""Reading who is to be on which side."""

import re
from collections.abc import Iterable

from maple_shade.rules.names import fold

MOST_SIDES = 10
_VERSUS = re.compile(r"(?:^|\s)(?:vs\.?|versus)(?:\s|$)", re.IGNORECASE)


def split_sides(typed: str, names: Iterable[str]) -> list[str]:
    """The lists around each `vs`, unless that is part of one of these names."""
    if any(_VERSUS.search(name) and fold(name) in fold(typed) for name in names):
        return [typed]
    return [part.strip() for part in _VERSUS.split(typed, maxsplit=MOST_SIDES - 1)]


def side_named(typed: str) -> str:
    return "" if fold(typed) in ("none", "off") else typed
