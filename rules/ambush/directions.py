"""Directions, which are stored by name: "northeast", "below" or "north and above"."""

COMPASS = "north northeast east southeast south southwest west northwest".split()  # noqa: SIM905
_CARDINAL = {"northeast": "north", "northwest": "north", "southeast": "south", "southwest": "south"}
_OPPOSITE = {
    **{point: COMPASS[(place + 4) % 8] for place, point in enumerate(COMPASS)},
    "above": "below",
    "below": "above",
}


def direction_of(*parts: str) -> str:
    """The name for a point of the compass, a height, or the two in that order."""
    return " and ".join(parts)


_PARTS = {
    direction_of(point, height): (point, height)
    for point in COMPASS
    for height in ("above", "below")
}


def _parts(direction: str) -> tuple[str, ...]:
    return _PARTS.get(direction, (direction,))


def opposite(direction: str) -> str:
    return direction_of(*(_OPPOSITE[part] for part in _parts(direction)))


def general(direction: str) -> str:
    """One of the four cardinal points, above or below."""
    first = _parts(direction)[0]
    return _CARDINAL.get(first, first)


def is_on_the_compass(direction: str) -> bool:
    return _parts(direction)[0] in COMPASS
