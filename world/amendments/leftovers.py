"""Keeping the names of rows that have gone off the sheets."""

from collections.abc import Sequence

from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world import house_rules, rule_uses
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Change, Sheet


def sheets_with_any() -> list[int]:
    """A trait that was taken away stays on the sheet at 0, which is no reason to keep its row."""
    traits = house_rules.book().traits
    rows = Sheet.objects.filter(retired=False).values_list("pk", "ratings")
    return [
        key
        for key, ratings in rows.iterator()
        if any(not dots and name not in traits for name, dots in ratings.items())
    ]


def clear() -> None:
    for sheet in sheets.by_ids(sheets_with_any()):
        _clear(sheet)


def _clear(sheet: Sheet) -> None:
    traits = house_rules.book().traits
    kept = {name: dots for name, dots in sheet.ratings.items() if dots or name in traits}
    sheet.change(ratings=kept)


def refuse_if_brought_back(changes: Sequence[Change]) -> None:
    """An undo must not restore the use of a row that has gone since."""
    gone = {
        f"{table}.{name}"
        for change in changes
        for table, name in rule_uses.restored_by(change.table, change.row_id, change.before or {})
        if name not in getattr(house_rules.book(), table)
    }
    refuse_if_any(
        f"That cannot be undone: it would bring back {key}, which the rules no longer have."
        for key in sorted(gone)
    )
    for change in changes:
        if change.table == Sheet.table() and {"ratings", "retired"} & set(change.before or ()):
            _clear(sheets.by_id(change.row_id))
