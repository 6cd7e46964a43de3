"""What a natural weapon rolls and does."""

from maple_shade.rules.tables import NaturalWeapon


def _more(dice: int) -> str:
    return f" {'+' if dice > 0 else '-'} {abs(dice)}" if dice else ""


def weapon_words(weapon: NaturalWeapon) -> str:
    words = f"{' + '.join(weapon.roll)}{_more(weapon.dice)} at {weapon.difficulty}"
    words += ", with a hold" if weapon.needs_hold else ""
    words += f"; Strength{_more(weapon.damage)} {weapon.harm}"
    drain = weapon.drains
    return f"{words}, or drains up to {drain.points} {drain.pool} a turn" if drain else words
