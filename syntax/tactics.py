"""Reading an entity as a storyteller types it: `kind ghost, rank 2, bane salt`."""

import re

from maple_shade.rules import traits
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.tactics.entities import Description
from maple_shade.syntax.sheets import read_values


def read_description(who: Character, typed: str, whole: bool = False) -> Description:
    """A new entity's must be `whole`: with a kind and a bane."""
    kind, banes, entries, problems = "", [], [], []
    for piece in filter(None, map(str.strip, typed.split(","))):
        if worded := re.fullmatch(r"(kind|banes?)\b *[=:]? *(\S.*)", piece, re.IGNORECASE):
            words = traits.label(worded[2].lower(), "A kind or a bane")
            if worded[1].lower() == "kind":
                kind = words
            elif words not in banes:
                banes.append(words)
        elif rated := re.fullmatch(r"(\D+?) *[=:]? *([+-]?[0-9]\S*)", piece):
            entries.append((rated[1], rated[2]))
        else:
            problems.append(f"{quoted(piece)} is not like kind ghost, bane salt or rank 2.")
    refuse_if_any(problems)
    if whole and not kind:
        problems.append("An entity needs a kind, as in: kind ghost")
    if whole and not banes:
        problems.append("An entity needs a bane, as in: bane salt")
    refuse_if_any(problems)
    return Description(kind, banes, read_values(who, entries))
