"""Refusing the writes that the journal would not see."""

from typing import Any, NoReturn

from django.db import models


class JournalBypassed(RuntimeError):
    """Code has tried to write in a way that the journal would not see."""


class _RowByRow[Row: models.Model](models.QuerySet[Row]):
    """Refuses the writes that never load a row."""

    def update(self, **values: Any) -> int:
        if values.keys() - set(getattr(self.model, "unjournaled", ())):
            raise JournalBypassed(f"Change each {self.model.__name__} with its own `change`.")
        return super().update(**values)

    def delete(self) -> NoReturn:
        raise JournalBypassed(f"Delete each {self.model.__name__} by itself.")

    def bulk_create(self, *args: Any, **options: Any) -> NoReturn:
        raise JournalBypassed(f"Make each {self.model.__name__} with `save` or `save_new`.")


class Guard[Row: models.Model](models.Manager[Row]):
    # Not `as_manager`, whose type mypy loses when this file comes from its cache.
    def get_queryset(self) -> _RowByRow[Row]:
        return _RowByRow(self.model, using=self._db)
