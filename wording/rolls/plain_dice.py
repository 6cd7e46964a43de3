"""Dice that are only added up, as one line."""

from maple_shade.rules.plain_dice import PlainThrow


def plain_line(roller: str, thrown: PlainThrow, purpose: str, private: bool) -> str:
    dice = thrown.dice
    terms = [_signed(one.count, f"d{one.sides}") for one in dice.handfuls]
    if dice.bonus:
        terms.append(_signed(dice.bonus))
    title = f"{roller}, {' '.join(terms).removeprefix('+ ')}{' (private)' if private else ''}"
    faces = ", ".join(" ".join(map(str, handful)) for handful in thrown.faces)
    # No +why can check this line, so the roller's own words never stand before the result.
    return ", ".join(filter(None, [f"[Dice] {title}: {faces} -> total {thrown.total}", purpose]))


def _signed(number: int, suffix: str = "") -> str:
    return f"{'-' if number < 0 else '+'} {abs(number)}{suffix}"
