"""Whom a change of the rules bears on."""

from collections import defaultdict
from collections.abc import Sequence

from maple_shade.rules.amendments.differences import Difference
from maple_shade.rules.tables import Trait
from maple_shade.world import rule_uses

_EVERYONE = "everyone"


def affected(differences: Sequence[Difference]) -> list[str]:
    """For each, who or what holds the row. Empty if nothing does, or nothing can."""
    users: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    if any(one.table in rule_uses.NAMED_TABLES for one in differences):
        for use in rule_uses.uses():
            users[use.table, use.name][use.sheet or use.user] = None
    return [
        _EVERYONE if _bears_on_all(one) else rule_uses.named([*users[one.table, one.name]])
        for one in differences
    ]


def _bears_on_all(difference: Difference) -> bool:
    rows = (difference.before, difference.after)
    if any(isinstance(row, Trait) and row.start for row in rows):
        return True
    return difference.table in ("", "health")
