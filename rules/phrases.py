"""Counts and lists in plain English."""

from collections.abc import Iterable

_PLURALS = {"die": "dice", "extra die": "extra dice", "success": "successes"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def quoted(typed: str) -> str:
    """What someone typed, short enough to repeat back."""
    return f'"{typed}"' if len(typed) <= 40 else f'"{typed[:37]}..."'
