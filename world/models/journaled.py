"""Rows whose every change goes into the journal, and so can be undone."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Self

from django.db import models

from maple_shade.world.models import statements
from maple_shade.world.models.guard import Guard, JournalBypassed
from maple_shade.world.models.links import Linking
from maple_shade.world.models.statements import Prepared
from maple_shade.world.models.time import Deadline
from maple_shade.world.recording import Touched, Values, under_way


class Journaled(Linking):
    """Within an action each row is one object, however often it is fetched.

    Fields hold only what JSON can, and a JSON field is replaced, never changed in place.
    """

    unjournaled: ClassVar[tuple[str, ...]] = ()
    _stored: Values | None = None
    _due: int | None = None

    objects: ClassVar[Guard[Self]] = Guard()

    class Meta:
        abstract = True

    @classmethod
    def table(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **options)
        recording = under_way.get()
        known = recording.rows.setdefault((cls.table(), row.pk), row) if recording else row
        if known is row:
            row._stored, row._due = row._values(), row.due_at()
        assert isinstance(known, cls)
        return known

    @classmethod
    def fetch(cls, row_id: int) -> Self | None:
        recording = under_way.get()
        known = recording.rows.get((cls.table(), row_id)) if recording else None
        return known if isinstance(known, cls) else _by_id(cls).first(row_id)

    def due_at(self) -> int | None:
        """When the clock next has something to do to this row."""
        return None

    def about_sheet(self) -> int | None:
        """Under whose name +journal lists a change."""
        return getattr(self, "sheet_id", None)

    def take_back(self) -> None:
        """Undo the row's creation."""
        self.delete()

    def change(self, **values: Any) -> None:
        for name, value in values.items():
            setattr(self, name, value)
        self.save()

    def save(self, *args: Any, **options: Any) -> None:
        if options.get("update_fields") is not None:
            raise JournalBypassed("A journaled row works out for itself which fields to save.")
        stored = self._stored
        before = stored and stored | self.stored_links
        if stored is None:
            super().save(force_insert=True)
        values = self._values()
        if stored and (changed := {k: v for k, v in values.items() if v != stored[k]}):
            statements.update(type(self), {"id": self.pk}, changed)
        self._save_links()
        self._stored = values
        if (after := values | self.stored_links) == before:
            return
        self._note(before, after)
        self._set_deadline(self.due_at())

    @classmethod
    def save_new(cls, rows: Sequence[Self]) -> None:
        """Several new rows that have no deadlines or links, without the overhead of `save`."""
        for row in rows:
            statements.insert(row)
            row._stored = row._values()
            row._note(None, row._stored)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        self._note(self._stored and self._stored | self.stored_links, None)
        self._set_deadline(None)
        row_id = self.pk
        deleted = super().delete(*args, **options)
        self.pk = row_id
        return deleted

    def _values(self) -> Values:
        names = statements.attribute_names(type(self))
        return dict(zip(names, _reader_of(type(self))(self), strict=True))

    def _note(self, before: Values | None, after: Values | None) -> None:
        if not (recording := under_way.get()):
            return
        key = (self.table(), self.pk)
        if after is None:
            recording.rows.pop(key, None)
        else:
            recording.rows[key] = self
        kept = [
            values and {k: v for k, v in values.items() if k not in self.unjournaled}
            for values in (before, after)
        ]
        recording.note(Touched(*key, self.about_sheet(), *kept))

    def _set_deadline(self, due: int | None) -> None:
        if due == self._due:
            return
        self._due = due
        if due is None:
            Deadline.objects.filter(table=self.table(), row_id=self.pk).delete()
            return
        if recording := under_way.get():
            # An undo can bring back a timer that has run out. It is due now, not in the past.
            due = max(due, recording.now)
            recording.soonest_set = min(recording.soonest_set, due)
        Deadline.put(self.table(), self.pk, due)


@cache
def _reader_of(model: type[Journaled]) -> Callable[[Journaled], tuple[Any, ...]]:
    return attrgetter(*statements.attribute_names(model))


@cache
def _by_id[Row: Journaled](model: type[Row]) -> Prepared[Row]:
    return Prepared(lambda row_id: models.QuerySet(model).filter(pk=row_id))
