"""Reading dice that are added up, such as 1d100 or 2d6 + 3."""

import re

from maple_shade.rules.names import whole_number
from maple_shade.rules.plain_dice import LARGEST_BONUS, MOST_SIDES, Handful, PlainDice
from maple_shade.rules.plans import MOST_DICE
from maple_shade.rules.pools import MOST_TERMS
from maple_shade.rules.refusal import Refusal

_TERM = re.compile(r"(?P<count>[0-9]*) ?d(?P<sides>[0-9]+|%)|(?P<bonus>[0-9]+)", re.IGNORECASE)
ONLY_BY_THEMSELVES = (
    "A pool is of ten-sided dice, as in 5d10. Others are only added up, as in +roll 2d6 + 1, "
    "and take no traits or difficulty."
)


def are_plain(word: str) -> bool:
    """5d10 is a pool, and d10 is one die to be read."""
    found = _TERM.fullmatch(word)
    return bool(found and found["sides"] and not (found["sides"] == "10" and found["count"]))


def read_plain_dice(text: str) -> PlainDice | None:
    """None if it is a pool."""
    pieces = [piece.strip() for piece in re.split(r"([+-])", f"+{text.removeprefix('+')}")[1:]]
    terms = [
        (sign, _TERM.fullmatch(word)) for sign, word in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    if not (all(term for _, term in terms) and any(map(are_plain, pieces))):
        return None
    if len(terms) > MOST_TERMS:
        raise Refusal(f"A roll can have at most {MOST_TERMS} terms.")
    handfuls, bonus = [], 0
    for sign, term in ((-1 if sign == "-" else 1, term) for sign, term in terms if term):
        if term["bonus"]:
            bonus += sign * whole_number(term["bonus"], "What is added", 0, LARGEST_BONUS)
        else:
            count = whole_number(term["count"] or "1", "The number of dice", 1, MOST_DICE)
            sides = whole_number(term["sides"].replace("%", "100"), "A die's size", 2, MOST_SIDES)
            handfuls.append(Handful(sign * count, sides))
    if sum(abs(handful.count) for handful in handfuls) > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE} dice.")
    return PlainDice(handfuls, bonus)
