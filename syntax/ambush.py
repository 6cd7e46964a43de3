"""Reading an ambush's options, and the yards and directions that other commands take too."""

import re
from dataclasses import replace

from maple_shade.rules.ambush.directions import COMPASS, direction_of
from maple_shade.rules.ambush.setup import Posture, Setup, objections
from maple_shade.rules.combat.state import FARTHEST
from maple_shade.rules.names import choose, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any

_WORDS = {
    **{point: point for point in COMPASS},
    **dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), COMPASS, strict=True)),
    **dict.fromkeys(("above", "up", "u"), "above"),
    **dict.fromkeys(("below", "down", "d"), "below"),
}
_YARDS = re.compile(r"(?:at )?([+-]?[0-9][0-9.]*) *(?:y|yds?|yards?)?", re.IGNORECASE)
_OPTIONS = ("prone", "half cover", "behind", "camouflage", "lunging", "knows", "grapple", "throw")
_SAID_OTHERWISE = {"cover": "half cover", "thrown": "throw"}
_HINT = (
    "The options are <n> yards, a direction, prone, half cover, behind, camouflage <1 or 2>, "
    "lunging, knows, grapple and throw."
)


def read_direction(typed: str) -> str | None:
    """A direction as the game stores it, or None if the words are not one."""
    text = re.sub(r"(north|south)[ -]+(east|west)", r"\1\2", typed.lower())
    words = [
        word for word in re.findall(r"[^ ,]+", text) if word not in ("and", "to", "the", "from")
    ]
    if not words or any(word not in _WORDS for word in words):
        return None
    flat = [_WORDS[word] for word in words if _WORDS[word] in COMPASS]
    upright = [_WORDS[word] for word in words if _WORDS[word] not in COMPASS]
    return direction_of(*flat, *upright) if len(flat) < 2 and len(upright) < 2 else None


def must_be_direction(typed: str) -> str:
    if direction := read_direction(typed):
        return direction
    raise Refusal(f"{quoted(typed)} is no direction. Write it like north, southeast or west down.")


def read_yards(typed: str) -> int | None:
    found = _YARDS.fullmatch(typed)
    return whole_number(found[1], "The yards", 1, FARTHEST) if found else None


def options_in(typed: str) -> list[str]:
    """The options, split at commas, other than the one in 1,000 yards."""
    pieces = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", typed).split(",")
    return [piece.strip() for piece in pieces if piece.strip()]


def with_options(given: Setup, typed: str) -> Setup:
    setup, problems = given, list[str]()
    for option in options_in(typed):
        try:
            setup = _with_option(setup, option)
        except Refusal as refusal:
            problems += refusal.reasons
    refuse_if_any([*problems, *objections(setup, given)])
    return setup


def _with_option(setup: Setup, option: str) -> Setup:
    if yards := read_yards(option):
        return replace(setup, yards=yards)
    if direction := read_direction(option):
        return replace(setup, direction=direction)
    word, number = re.split(r" *(?=[-+0-9]|$)", option.lower().removeprefix("from "), maxsplit=1)
    name = choose(_SAID_OTHERWISE.get(word, word), _OPTIONS, "option", _HINT)
    if name == "camouflage":
        return replace(setup, camouflage=whole_number(number or "1", "Camouflage", 1, 2))
    if number:
        raise Refusal(f"The option {name} takes no number.")
    if name in ("prone", "half cover"):
        # They do not stack, so the better holds.
        prone = name == "prone" or setup.posture is Posture.PRONE
        return replace(setup, posture=Posture.PRONE if prone else Posture.HALF_COVER)
    return replace(
        setup,
        behind=setup.behind or name == "behind",
        lunging=setup.lunging or name == "lunging",
        knows=setup.knows or name == "knows",
        grapple=setup.grapple or name == "grapple",
        thrown=setup.thrown or name == "throw",
    )
