"""Bearings, such as "northeast" or "north and above"."""

import re

from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal

_COMPASS = "north northeast east southeast south southwest west northwest".split()  # noqa: SIM905
_WORDS = {
    **{point: point for point in _COMPASS},
    **dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), _COMPASS, strict=True)),
    **dict.fromkeys(("above", "up", "u"), "above"),
    **dict.fromkeys(("below", "down", "d"), "below"),
}
_OPPOSITE = {
    **{point: _COMPASS[(place + 4) % 8] for place, point in enumerate(_COMPASS)},
    "above": "below",
    "below": "above",
}
_JOINER = " and "


def read_direction(typed: str) -> str | None:
    """None if it is no direction."""
    text = re.sub(r"(north|south)[ -]+(east|west)", r"\1\2", typed.lower())
    words = [
        word for word in re.findall(r"[^ ,]+", text) if word not in ("and", "to", "the", "from")
    ]
    if not words or any(word not in _WORDS for word in words):
        return None
    flat = [_WORDS[word] for word in words if _WORDS[word] in _COMPASS]
    upright = [_WORDS[word] for word in words if _WORDS[word] not in _COMPASS]
    return _JOINER.join(flat + upright) if len(flat) < 2 and len(upright) < 2 else None


def must_be_direction(typed: str) -> str:
    if direction := read_direction(typed):
        return direction
    raise Refusal(f"{quoted(typed)} is no direction. Write it like north, southeast or west down.")


def opposite(direction: str) -> str:
    return _JOINER.join(_OPPOSITE[part] for part in direction.split(_JOINER))


def general(direction: str) -> str:
    """One of the four cardinal points, above or below."""
    return re.sub(r"^(north|south).+", r"\1", direction.split(_JOINER)[0])
