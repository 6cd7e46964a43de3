"""An entity as a storyteller types it: `kind ghost, rank 2, bane salt`."""

import re
from dataclasses import dataclass, field

from maple_shade.rules import traits
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import refuse_if_any


@dataclass(slots=True)
class Description:
    kind: str = ""
    banes: list[str] = field(default_factory=list)
    traits: list[tuple[str, str]] = field(default_factory=list)


def read_description(typed: str) -> Description:
    described, problems = Description(), []
    for piece in filter(None, map(str.strip, typed.split(","))):
        if worded := re.fullmatch(r"(kind|banes?)\b *[=:]? *(\S.*)", piece, re.IGNORECASE):
            words = traits.label(worded[2].lower(), "A kind or a bane")
            if worded[1].lower() == "kind":
                described.kind = words
            elif words not in described.banes:
                described.banes.append(words)
        elif rated := re.fullmatch(r"(\D+?) *[=:]? *([+-]?[0-9]\S*)", piece):
            described.traits.append((rated[1], rated[2]))
        else:
            problems.append(f"{quoted(piece)} is not like kind ghost, bane salt or rank 2.")
    refuse_if_any(problems)
    return described
