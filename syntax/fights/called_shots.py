"""Reading where an attack is to land."""

import re

from maple_shade.rules.combat.state import Spot
from maple_shade.rules.names import choose, fold
from maple_shade.syntax.fights.targets import Targets

_CALL = re.compile(
    r"(?:^| )(?:in|through) (?P<article>(?:the|an?|his|her|its|their) )?(?:left |right )?"
    r"(?P<spot>\w+)(?= with |$)",
    re.IGNORECASE,
)
_PARTS = {"face": Spot.HEAD, "knee": Spot.LEG, "foot": Spot.LEG, "shoulder": Spot.ARM}


def cut_spot(words: str, targets: Targets) -> tuple[str, Spot | None]:
    """Without its `in the head` or the like, unless that is part of a name."""
    draft = targets.draft
    for found in _CALL.finditer(words):
        names = (*map(draft.name, draft.fighters), *draft.who(targets.actor).book.gear)
        if any(f" {fold(found[0])}" in fold(name) for name in names):
            continue
        typed = fold(found["spot"]).removesuffix("s")
        if found["article"] or typed in Spot:
            spot = _PARTS.get(typed) or Spot(choose(typed, Spot, "place to hit"))
            return (words[: found.start()] + words[found.end() :]).strip(), spot
    return words, None
