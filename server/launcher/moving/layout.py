"""A table's columns, and what each holds, as Django's model of it has them."""

from dataclasses import dataclass
from typing import Any

from django.db import models

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher.moving import values

type Row = tuple[Any, ...]
"""A value for each of a layout's columns, so the key comes first."""


@dataclass(frozen=True, slots=True)
class TableColumn:
    name: str
    holds: values.ValueType
    refers_to: tuple[str, str] | None
    """The table and column, if the database insists that the row there exists."""


@dataclass(frozen=True, slots=True)
class TableLayout:
    name: str
    columns: tuple[TableColumn, ...]
    counted: bool
    """Whether a counter hands out its keys."""

    @property
    def key(self) -> str:
        return self.columns[0].name

    @property
    def quoted_columns(self) -> list[str]:
        return [f'"{column.name}"' for column in self.columns]

    def place(self, key: object, column: TableColumn | None = None) -> str:
        row = f"{self.name}, row {key}"
        return f"{row}, column {column.name}" if column else row


def layout_of(model: type[models.Model]) -> TableLayout:
    meta = model._meta
    fields = sorted(meta.local_concrete_fields, key=lambda field: not field.primary_key)
    columns = (TableColumn(str(one.column), _type_of(one), _referred_to(one)) for one in fields)
    return TableLayout(meta.db_table, tuple(columns), meta.auto_field in fields)


def _type_of(field: "models.Field[Any, Any]") -> values.ValueType:
    if isinstance(field, models.ForeignKey):
        return _type_of(field.target_field)
    name = field.get_internal_type()
    if name in ("CharField", "FileField", "SlugField"):
        length = field.max_length
        return values.limited_text(length) if length else values.TYPES["TextField"]
    if name not in values.TYPES:
        table = field.model._meta.db_table
        raise Refusal(f"{table}, column {field.column}: a {name} cannot be moved.")
    return values.TYPES[name]


def _referred_to(field: "models.Field[Any, Any]") -> tuple[str, str] | None:
    if isinstance(field, models.ForeignKey) and field.db_constraint:  # type: ignore[attr-defined]
        return field.target_field.model._meta.db_table, str(field.target_field.column)
    return None
