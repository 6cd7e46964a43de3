"""Copying a backup's rows into Django's tables, and checking every one. Both hold only a batch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, islice

from django.db import DatabaseError, DataError, IntegrityError, OperationalError, transaction

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher.moving.destinations import destination, query
from maple_shade.server.launcher.moving.layout import Row, TableLayout
from maple_shade.server.launcher.moving.sources import Source

_BATCH = 500
_MOST_NAMED = 20
_ADVICE = "Change them in the game that was backed up, and back it up again."


def copy(source: Source, tables: Sequence[TableLayout]) -> None:
    """Replace what the tables hold. Call it inside a transaction, which a Refusal must end."""
    _refuse("The backup's tables are not those that its migrations make:", _misfits(source, tables))
    for table in tables:
        query(f'DELETE FROM "{table.name}"')
    unfit = (fault for table in tables for fault in _fill(source, table))
    _refuse("The backup holds values that cannot be moved:", unfit, _ADVICE)
    dangling = (fault for table in tables for fault in _dangling(table))
    _refuse("The backup holds links to rows that are gone:", dangling, _ADVICE)


def check(source: Source, tables: Sequence[TableLayout]) -> int:
    """Read both sides again, and refuse any difference. Return the number of rows."""
    differences = (fault for table in tables for fault in _differences(source, table))
    _refuse("The copy differs from the backup:", differences)
    return sum(map(_count, tables))


def _refuse(heading: str, faults: Iterable[str], *advice: str) -> None:
    named = [f"  {fault}." for fault in islice(faults, _MOST_NAMED + 1)]
    if len(named) > _MOST_NAMED:
        named[-1] = "  There are more."
    if named:
        raise Refusal(heading, *named, *advice)


def _misfits(source: Source, tables: Sequence[TableLayout]) -> Iterator[str]:
    wanted = {table.name: {column.name for column in table.columns} for table in tables}
    for name in sorted(wanted.keys() | source.tables.keys()):
        if name not in wanted:
            yield f"{name} belongs to no installed app"
        elif name not in source.tables:
            yield f"{name} is missing"
        else:
            for column in sorted(wanted[name] ^ set(source.tables[name])):
                fault = "is missing" if column in wanted[name] else "is unknown"
                yield f"{name}, column {column} {fault}"


def _batches(source: Source, table: TableLayout) -> Iterator[tuple[list[Row], list[str]]]:
    """Each batch's rows, and what is wrong with any that are left out of it."""
    readers = [(column, source.reader(column.holds)) for column in table.columns]
    for batch in batched(source.rows(table.name, [one.name for one in table.columns]), _BATCH):
        rows, faults = [], []
        for stored in batch:
            row = []
            for (column, read), value in zip(readers, stored, strict=True):
                try:
                    row.append(None if value is None else read(value))
                except ValueError as error:
                    faults.append(f"{table.place(stored[0], column)} {error}")
            if len(row) == len(stored):
                rows.append(tuple(row))
        yield rows, faults


def _fill(source: Source, table: TableLayout) -> Iterator[str]:
    for rows, faults in _batches(source, table):
        yield from faults
        if _write(table, rows):
            # One at a time, to learn which.
            for row in rows:
                if error := _write(table, [row]):
                    yield f"{table.place(row[0])} is refused: {str(error).splitlines()[0]}"
    destination().take_stock(table)
    if table.counted:
        # The journal and Evennia's Attributes name rows that are gone, so no id may come again.
        [(highest,)] = query(f'SELECT max("{table.key}") FROM "{table.name}"')
        destination().count_from(table, max(highest or 0, source.counters.get(table.name, 0)))


def _write(table: TableLayout, rows: Sequence[Row]) -> DatabaseError | None:
    """The database's objection to a row, if it has one. A fault of its own is raised."""
    try:
        with transaction.atomic():
            destination().write(table, rows)
    except (DataError, IntegrityError) as error:
        return error
    except OperationalError as error:
        # PostgreSQL's program_limit_exceeded: a value is too long for an index.
        if getattr(error.__cause__, "sqlstate", "") != "54000":
            raise
        return error
    return None


def _dangling(table: TableLayout) -> Iterator[str]:
    """The commit would refuse these too, but without naming the row."""
    for column in table.columns:
        if column.refers_to:
            other, key = column.refers_to
            link = f'own."{column.name}"'
            for row, gone in query(
                f'SELECT own."{table.key}", {link} FROM "{table.name}" own '
                f"WHERE {link} IS NOT NULL "
                f'AND NOT EXISTS (SELECT 1 FROM "{other}" other WHERE other."{key}" = {link}) '
                f"LIMIT {_MOST_NAMED + 1}"
            ):
                yield f"{table.place(row, column)} names row {gone} of {other}"


def _differences(source: Source, table: TableLayout) -> Iterator[str]:
    expected = 0
    for rows, faults in _batches(source, table):
        yield from faults
        expected += len(rows)
        copies = {row[0]: row for row in destination().read(table, [row[0] for row in rows])}
        for row in rows:
            if row[0] not in copies:
                yield f"{table.place(row[0])} is missing"
                continue
            for column, ours, theirs in zip(table.columns, row, copies[row[0]], strict=True):
                if ours != theirs and (
                    None in (ours, theirs)
                    or column.holds.meaning(ours) != column.holds.meaning(theirs)
                ):
                    yield f"{table.place(row[0], column)} has changed"
    if (found := _count(table)) != expected:
        yield f"{table.name} has {found:,} rows, not {expected:,}"


def _count(table: TableLayout) -> int:
    [(count,)] = query(f'SELECT count(*) FROM "{table.name}"')
    return int(count)
