"""What the action under way has read, changed and left to do after its commit."""

from collections.abc import Callable
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from django.db.models import Model

# The public API imports this module before Django is set up.
if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

type Values = dict[str, Any]


@dataclass(slots=True)
class Touched:
    table: str
    row_id: int
    sheet_id: int | None
    before: Values | None
    """None if the row is new."""
    after: Values | None
    """None if the row is gone."""


@dataclass(slots=True)
class Recording:
    now: int
    by: str
    line: str
    room: "DefaultObject | None" = None
    sheet_id: int | None = None
    driver: str = ""
    """The storyteller who is acting as an NPC."""
    driver_id: int | None = None
    final: bool = False
    """It is journaled even if no row changed, and cannot be undone."""
    undoes: int | None = None
    continues: int | None = None
    """The journal entry that is undone together with this one."""
    claims: list[str] = field(default_factory=list)
    onlookers: list["DefaultObject"] = field(default_factory=list)
    """Those who follow it from outside its room. The storytellers among them see its claims."""
    rows: dict[tuple[str, int], Model] = field(default_factory=dict)
    touched: dict[tuple[str, int], Touched] = field(default_factory=dict)
    appended: list[Model] = field(default_factory=list)
    """New rows that nothing reads or undoes, inserted together at the end."""
    soonest_set: float = float("inf")
    """The earliest deadline that this action has set."""
    afterwards: list[Callable[[], object]] = field(default_factory=list)
    postscripts: list[Callable[[], object]] = field(default_factory=list)

    def note(self, touched: Touched) -> None:
        key = touched.table, touched.row_id
        first = self.touched.get(key)
        self.touched[key] = replace(first, after=touched.after) if first else touched

    def restorer(self) -> Callable[[], None]:
        """A function that puts the recording, and each row that it has read, back as it is now."""
        own = {one.name: getattr(self, one.name) for one in fields(self)}
        own |= {name: copy(held) for name, held in own.items() if isinstance(held, list | dict)}
        rows = [(row, dict(vars(row)), dict(row._state.fields_cache)) for row in self.rows.values()]

        def restore() -> None:
            for name, held in own.items():
                setattr(self, name, held)
            for row, values, related in rows:
                row.__dict__, row._state.fields_cache = values, related

        return restore


under_way: ContextVar[Recording | None] = ContextVar("under_way", default=None)


def current() -> Recording:
    recording = under_way.get()
    if recording is None:
        raise RuntimeError("The game changes only inside actions.action().")
    return recording


def now() -> int:
    """The IC moment of the action under way."""
    return current().now


def claim(text: str) -> None:
    """Put on record something that a player says and the game cannot check."""
    current().claims.append(text)


def after_commit(work: Callable[[], object]) -> None:
    """Do this once the action under way is stored, and not if it is taken back."""
    if recording := under_way.get():
        recording.afterwards.append(work)
    else:
        work()
