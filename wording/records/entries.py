"""An entry of the journal, as +journal and the site tell it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maple_shade.wording.blocks import Block, Fields
from maple_shade.wording.records.queries import both_times
from maple_shade.wording.rolls.lines import Shown, roll_words

_LONGEST_LINE_SHOWN = 120


def summary(by: str, line: str) -> str:
    cut = "..." if len(line) > _LONGEST_LINE_SHOWN else ""
    return f"{by}: {line[:_LONGEST_LINE_SHOWN]}{cut}"


@dataclass(frozen=True, slots=True)
class ToldEntry:
    number: int
    by: str
    line: str
    made: int
    moment: int
    room_id: int | None
    place: str
    undone: bool
    claims: Sequence[str]
    changes: Sequence[str]
    """Apart from the rolls that it made."""
    left_out: int
    """How many more changes it made."""
    rolls: Sequence[Shown]

    @property
    def title(self) -> str:
        return f"Entry {self.number}{' (undone)' if self.undone else ''}"

    @property
    def summary(self) -> str:
        return summary(self.by, self.line)

    @property
    def when(self) -> str:
        return both_times(self.made, self.moment)


def listed_entry(entry: ToldEntry, *, with_place: bool) -> list[Block]:
    more = [f"{entry.left_out} more: +journal {entry.number}"] if entry.left_out else []
    thrown = [f"roll {shown.number}" for shown in entry.rolls]
    rows = [
        ("When", entry.when),
        ("Where", entry.place if with_place else ""),
        ("Claimed", "; ".join(entry.claims)),
        ("Changed", "; ".join([*entry.changes, *thrown, *more])),
    ]
    return [f"{entry.title}, {entry.summary}", Fields(rows)]


def whole_entry(entry: ToldEntry) -> list[Block]:
    return [*listed_entry(replace(entry, rolls=()), with_place=True), *map(roll_words, entry.rolls)]
