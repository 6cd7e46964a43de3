"""What a name may be. Commands split on punctuation, so a name holds almost none."""

import re
import unicodedata

from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted

LONGEST_NAME = 30
_RESERVED = re.compile(r"me|self|myself|here|all|sniper ?[0-9]+|the clock")


def unfit_name(name: str) -> list[str]:
    if not 2 <= len(name) <= LONGEST_NAME:
        return [f"A name must be from 2 to {LONGEST_NAME} characters long."]
    allowed = all(
        unicodedata.category(char)[0] in "LM" or char in "0123456789 '._-" for char in name
    )
    if not (allowed and name[0].isalpha() and name == " ".join(name.split())):
        return [
            f"{quoted(name)} will not do as a name. Begin with a letter, and use only letters, "
            "digits, spaces, hyphens, apostrophes and full stops."
        ]
    if _RESERVED.fullmatch(fold(name)):
        return [f"The game keeps the name {quoted(name)} for itself."]
    return []
