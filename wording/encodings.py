"""Which encodings a telnet client may ask for."""

import re
import string

from maple_shade.rules.refusal import Refusal


def must_be_encoding(name: str) -> None:
    """Python also has codecs that are not for text, or are very slow. Those change ASCII."""
    try:
        named = re.fullmatch(r"[\w .:-]{1,40}", name, re.ASCII)
        keeps_ascii = named and string.printable.encode(name) == string.printable.encode()
    except (LookupError, ValueError):
        keeps_ascii = False
    if not keeps_ascii:
        raise Refusal("The game cannot use that encoding. Try utf-8 or latin-1.")
