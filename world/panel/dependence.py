"""What a panel depends on, learnt from what building it reads, so that no list is kept by hand."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from django.apps import apps
from django.db.models import Model
from evennia.objects.objects import DefaultObject

from maple_shade.world import recording
from maple_shade.world.kernel import clock
from maple_shade.world.models import Entry, Journaled, Scene, Sheet, statements
from maple_shade.world.recording import Recording, Touched

type Subject = tuple[str, int | str]
"""A table, with a row's id, a column that was searched by, or "" for which rows it has."""

_NAME = re.compile(r'"(\w+)"')
_COLUMN = re.compile(r'"(\w+)"\."(\w+)"')


@contextmanager
def reading() -> Iterator[set[Subject]]:
    """What fights and Tactics need of an action, without one: a moment, and rows fetched once.

    By the end, the set holds all that was read.
    """
    subjects: set[Subject] = set()
    read = Recording(clock.read(), "The panel", "reads")
    token = recording.under_way.set(read)
    try:
        with statements.overheard() as queries:
            yield subjects
    finally:
        recording.under_way.reset(token)
    subjects.update(*map(_searched, queries))
    for row in read.rows.values():
        subjects.add((row._meta.db_table, row.pk))
        # Where someone stands is read from Evennia's memory, and so by no query.
        if isinstance(row, Sheet) and row.body_id:
            subjects.add(of_object(row.body_id))


def of_object(object_id: int) -> Subject:
    return "object", object_id


def of_table(model: type[Model]) -> Subject:
    return model._meta.db_table, ""


def of_journal(room_id: int) -> Subject:
    return "journal", room_id


def changed_in_the_journal(entry: Entry) -> Subject:
    """An entry is news in its own room, unless it bears on an earlier one, wherever that is."""
    return of_table(Entry) if entry.undoes or entry.continues else of_journal(entry.room_id or 0)


def changed_outside_the_journal(row: Model) -> Subject:
    # Every panel asks who runs the scene here, and one elsewhere must not rebuild them all.
    return of_object(row.room_id or 0) if isinstance(row, Scene) else of_table(type(row))


def changed_by(row: Touched) -> Iterator[Subject]:
    model = apps.get_model("maple_shade", row.table)
    table = model._meta.db_table
    yield table, row.row_id
    before, after = row.before or {}, row.after or {}
    if not (before and after):
        yield of_table(model)
    for name in (name for name in before | after if before.get(name) != after.get(name)):
        yield of_table(model.links[name].table) if name in model.links else (table, name)


def changed_with(thing: DefaultObject) -> set[Subject]:
    """It, and the room that it is now in."""
    return {of_object(key) for key in (thing.id, thing.db_location_id) if key}


@lru_cache(maxsize=1024)
def _searched(sql: str) -> frozenset[Subject]:
    """A row that was not loaded can matter only by coming, going or changing one of these."""
    selected, _, rest = sql.partition(" FROM ")
    columns = set(_COLUMN.findall(selected))
    for table in {table for table, _ in columns}:
        whole_row = _journaled_columns().get(table, frozenset())
        columns -= whole_row if whole_row <= columns else set()
    names = {*_NAME.findall(rest), *(column for _, column in columns), ""}
    return frozenset((table, name) for table in names & _tables() for name in names)


@cache
def _tables() -> frozenset[str]:
    return frozenset(model._meta.db_table for model in apps.get_models())


@cache
def _journaled_columns() -> dict[str, frozenset[tuple[str, str]]]:
    return {
        model._meta.db_table: frozenset(
            (model._meta.db_table, name) for name in statements.attribute_names(model)
        )
        for model in apps.get_models()
        if issubclass(model, Journaled)
    }
