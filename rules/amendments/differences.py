"""What differs between two rulebooks, whatever tables they have."""

from dataclasses import dataclass
from typing import Any

from maple_shade.rules.amendments.outline import TABLES, fields_of
from maple_shade.rules.book import Rulebook
from maple_shade.rules.tables import Row, Trait


@dataclass(frozen=True, slots=True)
class Difference:
    """One row that was added, removed or changed; with no table, the settings."""

    table: str
    name: str
    before: Row | None
    after: Row | None

    @property
    def changed(self) -> dict[str, tuple[Any, Any]]:
        """Each field's old and new values, if the row is in both."""
        if self.before is None or self.after is None:
            return {}
        old, new = fields_of(self.before), fields_of(self.after)
        return {key: (old[key], new[key]) for key in new if old[key] != new[key]}


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    found = [Difference("", "", old.settings, new.settings)]
    for table in TABLES:
        before, after = getattr(old, table), getattr(new, table)
        found += [
            Difference(table, name, before.get(name), after.get(name)) for name in before | after
        ]
    return [one for one in found if one.before != one.after and not _stands_for_a_power(one)]


def _stands_for_a_power(difference: Difference) -> bool:
    """The loader makes a trait for each learned power, which is no change of its own."""
    row = difference.after or difference.before
    return isinstance(row, Trait) and row.kind == "learned"
