"""What a name may be. Commands split on punctuation, so a name holds almost none."""

import re
import unicodedata

from anyascii import anyascii

from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted
from maple_shade.wording.player_text import defused, plain

LONGEST_NAME = 30
LONGEST_LABEL = 80
_LOOK_ALIKE = {"LATIN", "GREEK", "CYRILLIC"}
_MARKUP = re.compile(r"[|{}]|\$\w+\(")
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
    alphabets = {unicodedata.name(char, "").partition(" ")[0] for char in name} & _LOOK_ALIKE
    if len(alphabets) > 1:
        return [f"{quoted(name)} mixes alphabets, and so could pass for another name."]
    if _RESERVED.fullmatch(fold(anyascii(name))):
        return [f"The game keeps the name {quoted(name)} for itself."]
    return []


def unfit_label(name: str) -> list[str]:
    """For a room, an exit or an object, whose name Evennia shows as it stands."""
    if not 1 <= len(name) <= LONGEST_LABEL:
        return [f"A name must be from 1 to {LONGEST_LABEL} characters long."]
    return not_inert(name)


def not_inert(text: str) -> list[str]:
    """Why a line of it could pass for one of the game's, if shown as it stands."""
    if _MARKUP.search(text) or not text.isprintable():
        return [f"{quoted(plain(text))} will not do. Leave out bars, braces and line breaks."]
    if defused(text) != text:
        return [f"{quoted(text)} will not do, for it could pass for a line of the game's own."]
    return []
