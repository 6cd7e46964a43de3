"""What the action under way has read, changed and left to do after its commit."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

type Values = dict[str, Any]
type Thing = Any
"""An Evennia object: a character, an NPC or a room. Evennia ships no types."""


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
    room: Thing = None
    sheet_id: int | None = None
    driver: str = ""
    """The storyteller who is acting as an NPC."""
    final: bool = False
    """It is journaled even if no row changed, and cannot be undone."""
    undoes: int | None = None
    continues: int | None = None
    """The journal entry that is undone together with this one."""
    claims: list[str] = field(default_factory=list)
    rows: dict[tuple[str, int], Model] = field(default_factory=dict)
    touched: dict[tuple[str, int], Touched] = field(default_factory=dict)
    appended: list[Model] = field(default_factory=list)
    """New rows that nothing reads or undoes, inserted together at the end."""
    soonest_set: float = float("inf")
    """The earliest deadline that this action has set."""
    afterwards: list[Callable[[], object]] = field(default_factory=list)
    postscripts: list[Callable[[], object]] = field(default_factory=list)

    def note(self, touched: Touched) -> None:
        first = self.touched.setdefault((touched.table, touched.row_id), touched)
        first.after = touched.after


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
    """Evennia's objects cannot roll back, so messages and changes to them wait."""
    if recording := under_way.get():
        recording.afterwards.append(work)
    else:
        work()
