"""Reading a letter, and the numbers of several."""

import re

from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import LONGEST_TITLE
from maple_shade.wording.player_text import holds_link

HIGHEST_NUMBER = 10**9
_DAY = r"(?:0?[1-9]|[12][0-9]|3[01])"
_SLASH = re.compile(
    rf"""
    (?<![0-9]) (?P<date> [0-9]{{4}}/{_DAY}/{_DAY} | {_DAY}/{_DAY} (?:/(?:[0-9]{{2}}){{1,2}})? )
    (?![0-9])
    | (?<!:) (?P<doubled> // )
    | /
    """,
    re.VERBOSE,
)


def subject_and_text(typed: str) -> tuple[str, str]:
    """The subject ends at the first / that is neither a date's nor doubled."""
    slashes = list(_SLASH.finditer(typed))
    end = next((found.start() for found in slashes if not found.lastgroup), len(typed))
    passed = next((found for found in slashes if found.end() <= end), None)
    # In "Session 3/5 of us came", what looks like a date is the only slash that there is.
    unended = end == len(typed) or end > LONGEST_TITLE or holds_link(typed[: end + 1])
    if passed and passed.end() < len(typed) and (unended or _ends_in_a_link(typed, end)):
        end = passed.start() if passed["doubled"] else typed.rindex("/", 0, passed.end())
    if _ends_in_a_link(typed, end):
        raise Refusal(
            "A subject ends at the first /, so it cannot hold a link. Put that in the text: "
            "mail <names>=<subject>/<text>"
        )
    return typed[:end].replace("//", "/").strip(), typed[end + 1 :].strip()


def _ends_in_a_link(typed: str, end: int) -> bool:
    return typed[:end].endswith(":") and typed[end:].startswith("//") and holds_link(typed)


def letter_number(typed: str) -> int:
    return whole_number(typed.removeprefix("#"), "A letter's number", 1, HIGHEST_NUMBER)


def letter_spans(typed: str) -> list[tuple[int, int]]:
    """The first and last of each, as in 2, 5-7."""
    spans = (word.partition("-") for word in re.sub(" ?- ?", "-", typed).replace(",", " ").split())
    numbered = ((first, last if dash else first) for first, dash, last in spans)
    return list(
        dict.fromkeys((letter_number(first), letter_number(last)) for first, last in numbered)
    )
