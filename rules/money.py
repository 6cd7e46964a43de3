"""Amounts of money, which are whole cents, and what Resources pays."""

import re

from maple_shade.rules.character import Character
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Income

CENTS = 100
LARGEST = 1_000_000_000 * CENTS
_AMOUNT = re.compile(r"([0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|)(?:\.([0-9]{1,2}))?")


def parse_amount(typed: str) -> int:
    text = re.sub(r"^\$ *| *(?:\$|dollars?)$", "", typed.strip().lower())
    if re.match(r"-|\(", text):
        raise Refusal(f"An amount cannot be negative, and {quoted(typed)} is.")
    found = _AMOUNT.fullmatch(text)
    if not found and re.fullmatch(r"[0-9]+(?:[., ][0-9]+)+", text):
        raise Refusal(
            f"{quoted(typed)} is ambiguous. Write thousands as 3,000 or 3000, and cents as 3.50."
        )
    if not found or not text:
        named = quoted(typed) if typed else "That"
        raise Refusal(f"{named} is not an amount. Write it like $1,200, 1200 or 12.50.")
    cents = int(found[1].replace(",", "") or 0) * CENTS + int((found[2] or "").ljust(2, "0"))
    if not 0 < cents <= LARGEST:
        raise Refusal(f"An amount must be from $0.01 to {dollars(LARGEST)}.")
    return cents


def dollars(cents: int) -> str:
    whole, part = divmod(abs(cents), CENTS)
    return f"{'-' * (cents < 0)}${whole:,}" + (f".{part:02}" if part else "")


def income(who: Character) -> Income:
    """The row for the Resources now held; above the table, its last row."""
    held = who.rating("Resources")
    reached = [row for row in who.book.resources.values() if int(row.name) <= held]
    return max(reached, key=lambda row: int(row.name), default=Income(starting=0, paycheck=0))
