"""Which encoding a telnet connection uses, by its flags. The Portal and the Server both ask."""

import codecs
import re
import string
from collections.abc import Mapping
from typing import Any

from maple_shade.rules.refusal import Refusal

OFFERED = ("UTF-8", "WINDOWS-1252", "ISO-8859-1", "US-ASCII")
"""To a client that negotiates, best first."""
AUTO = "auto"
CHOSEN = "MAPLE_ENCODING"
"""The flag for what the player typed on this connection."""
STATED = "MAPLE_CHARSET"
"""The flag for the client's own word. `ascii` is one that only says it has no UTF-8."""
CLIENT = "MAPLE_CLIENT"
"""The flag for its name. Evennia's own may have been saved from another client."""
REMEMBERED = "ENCODING FOR "
"""How the flags begin that an account keeps, one for each client."""

_LIKELY = ("utf-8", "cp1252")
_C1_CONTROL = re.compile("[\x80-\x9f]")


def codec_named(name: str) -> str | None:
    """Python also has codecs that are not for text, or are very slow. Those change ASCII."""
    try:
        named = re.fullmatch(r"[\w .:-]{1,40}", name, re.ASCII)
        keeps_ascii = named and string.printable.encode(name) == string.printable.encode()
    except (LookupError, ValueError):
        return None
    codec = codecs.lookup(name).name if keeps_ascii else None
    # That one reads a backslash and some digits as any character at all.
    return None if codec == "raw-unicode-escape" else codec


def must_be_encoding(name: str) -> str:
    if codec := codec_named(name):
        return codec
    raise Refusal(f"The game cannot use that encoding. Try utf-8, cp1252, ascii or {AUTO}.")


def remembered_as(flags: Mapping[str, Any]) -> str:
    """With the client's word in it, so that a choice lapses when that setting changes."""
    client = f"{flags.get(CLIENT) or 'an unnamed client'} {flags.get(STATED, '')}"
    return f"{REMEMBERED}{client.strip().upper()}"


def choice_in(flags: Mapping[str, Any]) -> str | None:
    choice = flags.get(CHOSEN) or flags.get(remembered_as(flags))
    return None if choice == AUTO else choice


def written_in(flags: Mapping[str, Any]) -> str:
    """What the game sends. Evennia's own flag is the game's default, or what an account saved."""
    fallback = codec_named(flags.get("ENCODING", "")) or "utf-8"
    stated = flags.get(STATED)
    if stated == "ascii" and fallback != "utf-8":
        stated = None
    return choice_in(flags) or stated or fallback


def read_in(flags: Mapping[str, Any]) -> str:
    """What the game expects. A client that shows only ASCII may still pass on what is pasted."""
    encoding = written_in(flags)
    return "utf-8" if encoding == "ascii" else encoding


def decoded(line: bytes, encoding: str) -> str | None:
    """None if it is not in that encoding. Latin-1 would take CP1252's quotes for control codes."""
    try:
        text = line.decode(encoding)
    except UnicodeError:
        return None
    return None if encoding != "utf-8" and _C1_CONTROL.search(text) else text


def unreadable(line: bytes, encoding: str) -> str:
    """What to tell whoever sent it. Only they know what their client really uses."""
    cure = next((one for one in _LIKELY if decoded(line, one)), None)
    advice = {
        "utf-8": "If your client sends UTF-8, type: option encoding=utf-8",
        "cp1252": "If your client sends Latin-1 or Windows text, type: option encoding=cp1252",
        None: "Find which encoding your client sends, and type: option encoding=<name>",
    }
    return f"[Client] That line was not run, because it is not {encoding}. {advice[cure]}"
