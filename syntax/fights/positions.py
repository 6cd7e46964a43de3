"""Reading a range, and a kind of cover."""

from maple_shade.rules.combat.state import CLOSE, FARTHEST, Cover
from maple_shade.rules.names import fold, pick, whole_number

_COVERS = {"none": Cover.NONE, "prone": Cover.PRONE, "cover": Cover.COVER}
_SYNONYMS = dict.fromkeys(("open", "off", "standing"), "none") | dict.fromkeys(
    ("half", "half cover", "full", "full cover", "behind cover", "wall"), "cover"
)


def read_range(typed: str) -> int:
    number = typed.lower().strip().removesuffix("s").removesuffix("yard").removesuffix("yd")
    return CLOSE if number == "close" else whole_number(number, "The yards", 0, FARTHEST)


def read_cover(typed: str) -> Cover:
    return pick(_SYNONYMS.get(fold(typed), typed), _COVERS, "kind of cover")
