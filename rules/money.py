"""Amounts of money, which are whole cents, and what Resources pays."""

from maple_shade.rules.character import Character
from maple_shade.rules.tables import Income

CENTS = 100
LARGEST = 1_000_000_000 * CENTS


def dollars(cents: int) -> str:
    whole, part = divmod(abs(cents), CENTS)
    sign = "-" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part else f"{sign}${whole:,}"


def signed_dollars(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def income(who: Character) -> Income:
    """The row for the Resources now held; above the table, its last row."""
    held = who.rating("Resources")
    reached = [row for row in who.book.resources.values() if int(row.name) <= held]
    return max(reached, key=lambda row: int(row.name), default=Income(starting=0, paycheck=0))
