"""Whom a change of the rules bears on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from maple_shade.rules import powers
from maple_shade.rules.amendments.differences import Difference
from maple_shade.rules.character import Character
from maple_shade.rules.tables import PowerRow, Row, Trait
from maple_shade.world import rule_uses
from maple_shade.world.models import Sheet

_EVERYONE = "everyone"


def affected(differences: Sequence[Difference]) -> list[str]:
    """For each, who or what holds the row. Empty if nothing does, or nothing can."""
    users: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    if any(one.table in rule_uses.NAMED_TABLES for one in differences):
        for use in rule_uses.uses():
            users[use.table, use.name][use.sheet or use.user] = None
    for power, name in _knowers([one for one in differences if one.table == "powers"]):
        users["powers", power][name] = None
    return [
        _EVERYONE if _bears_on_all(one) else rule_uses.named([*users[one.table, one.name]])
        for one in differences
    ]


def _knowers(changed: Sequence[Difference]) -> Iterator[tuple[str, str]]:
    """Each power, with each sheet that has it before the change or after."""
    if not changed:
        return
    for sheet in Sheet.objects.filter(retired=False).order_by("pk"):
        for one in changed:
            if _knows(sheet.character, one.before) or _knows(sheet.character, one.after):
                yield one.name, sheet.name


def _knows(who: Character, row: Row | None) -> bool:
    if not isinstance(row, PowerRow):
        return False
    # A row that is not in force can need a trait that is not in force either.
    needed = [*row.needs, row.name] if row.learned else row.needs
    return all(name in who.book.traits for name in needed) and powers.knows(who, row)


def _bears_on_all(difference: Difference) -> bool:
    rows = (difference.before, difference.after)
    if any(isinstance(row, Trait) and row.start for row in rows):
        return True
    return difference.table in ("", "health")
