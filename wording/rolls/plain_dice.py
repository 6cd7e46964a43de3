"""Dice that are only added up, as one line."""

from maple_shade.rules.plain_dice import PlainThrow


def plain_line(roller: str, thrown: PlainThrow, purpose: str, private: bool) -> str:
    dice = thrown.dice
    terms = [_signed(one.count, f"d{one.sides}") for one in dice.handfuls]
    if dice.bonus:
        terms.append(_signed(dice.bonus))
    title = ", ".join(filter(None, [roller, " ".join(terms).removeprefix("+ "), purpose]))
    faces = ", ".join(" ".join(map(str, handful)) for handful in thrown.faces)
    return f"[Dice] {title}{' (private)' if private else ''}: {faces} -> total {thrown.total}"


def _signed(number: int, suffix: str = "") -> str:
    return f"{'-' if number < 0 else '+'} {abs(number)}{suffix}"
