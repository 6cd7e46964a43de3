"""Checking a live game's tables against each other, by SQL and with none of the game's code."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from harness import databases
from harness.live import Game

DAY = 86_400
WEEK = 7 * DAY
_PREFIX = "maple_shade_"
_ALWAYS = ("entry", "change", "sheet", "ledgerline", "storedroll", "deadline", "clock")
# The journal has each of these tables of links as one value of its owner.
_LINKS = {
    ("area", "room_ids"): "arearoom",
    ("cell", "invited"): "cellinvitation",
    ("entity", "living_banes"): "livingbane",
    ("ward", "room_ids"): "wardroom",
    ("ward", "standing"): "wardoccupant",
    ("fight", "fighter_ids"): "fightmember",
    ("fight", "departed_ids"): "fightdeparted",
    ("fight", "room_ids"): "fightroom",
    ("fight", "for_ending"): "fightendvote",
    ("fight", "free_turns"): "fightfreeturn",
}
# What each kind of line must have changed, if it is in the journal at all.
_WHOLE = {
    "+roll/wp": {"storedroll", "sheet"},
    "+roll": {"storedroll"},
    "+money": {"ledgerline", "sheet"},
    "+hurt": {"sheet"},
    "+heal": {"sheet"},
    "+combat/start": {"fight", "sheet"},
    "+combat/end": {"fight", "sheet"},
    "+combat/resolve": {"fight"},
}


@dataclass(frozen=True)
class Mark:
    entry: int
    clock: float


class Books:
    """The game's rows at one moment. Its clock must be paused, as a rehearsal's is."""

    def __init__(self, game: Game) -> None:
        with databases.opened(game.data) as run:
            changed = [row["table"] for row in run(f'SELECT DISTINCT "table" FROM {_PREFIX}change')]
            self.rows = {
                table: {
                    row["id"]: row for row in run(f"SELECT * FROM {_PREFIX}{table} ORDER BY id")
                }
                for table in {*_ALWAYS, *changed, *_LINKS.values()}
            }
        self.entries, self.sheets = self.rows["entry"], self.rows["sheet"]

    def mark(self) -> Mark:
        return Mark(max(self.entries), self.rows["clock"][1]["anchor"])

    def lines_since(self, mark: Mark) -> Counter[tuple[str, str]]:
        """Each action that someone typed, once however many entries it made."""
        return Counter(
            (entry["by"], entry["line"])
            for entry in self.entries.values()
            if entry["id"] > mark.entry and not entry["continues"]
            if entry["by"] not in ("The clock", "The game")
        )

    def clock_faults(self, mark: Mark, days: int) -> Iterator[str]:
        if (moved := (self.mark().clock - mark.clock) / DAY) != days:
            yield f"The clock was advanced by {days} days, and has moved {moved}."

    def roll_faults(self, shown: dict[int, str]) -> Iterator[str]:
        stored = {
            roll["number"]: _decoded(roll["data"])["throw"]["faces"]
            for roll in self.rows["storedroll"].values()
            if not roll["secret"]
        }
        for number, dice in shown.items():
            if stored.get(number) != [int(face) for face in dice.split()]:
                yield f"Roll #{number} showed {dice}, and is stored as {stored.get(number)}."

    def faults(self) -> Iterator[str]:
        yield from self._replay()
        yield from self._partial_entries()
        yield from self._money()

    def _replay(self) -> Iterator[str]:
        """The journal, played from the start, must give the rows as they are."""
        played: dict[tuple[str, int], dict | None] = {}
        for change in self.rows["change"].values():
            key = change["table"], change["row_id"]
            before, after = _decoded(change["before"]), _decoded(change["after"])
            known = played.get(key) or {}
            for name in known.keys() & (before or {}).keys():
                if known[name] != before[name]:
                    yield f"{key}: {name} changed off the record before entry {change['entry_id']}."
            played[key] = None if after is None else known | after
        for (table, row_id), values in played.items():
            row = self.rows[table].get(row_id)
            if (row is None) != (values is None):
                yield f"{table} {row_id}: the journal and the table differ on whether it exists."
                continue
            for name, value in (values or {}).items():
                held = row[name] if name in row else self._linked(table, row_id, name, type(value))
                if held != value and _decoded(held) != value:
                    yield f"{table} {row_id}: {name} is {held}, and the journal has {value}."
        for table in ("storedroll", "ledgerline", "fight"):
            for row_id, row in self.rows.get(table, {}).items():
                # The clock's ledger lines cannot be undone, and so are not journaled.
                if (table, row_id) not in played and row.get("reason") != "Paycheck":
                    yield f"{table} {row_id} is not in the journal."

    def _linked(self, table: str, row_id: int, name: str, shape: type) -> list | dict:
        links = [
            one for one in self.rows[_LINKS[table, name]].values() if one["owner_id"] == row_id
        ]
        if shape is dict:
            return {str(link["target_id"]): _decoded(link["detail"]) for link in links}
        return [link["target_id"] for link in links]

    def _partial_entries(self) -> Iterator[str]:
        tables = defaultdict(set)
        for change in self.rows["change"].values():
            entry = self.entries[change["entry_id"]]
            tables[entry["continues"] or entry["id"]].add(change["table"])
        undoings = {entry["undoes"] for entry in self.entries.values()}
        for number, entry in self.entries.items():
            first = entry["continues"] or number
            kind = next((kind for kind in _WHOLE if entry["line"].startswith(kind)), None)
            if kind and (missing := _WHOLE[kind] - tables[first]):
                yield f"Entry {number} ({entry['line']}) changed no {min(missing)}."
            if bool(entry["undone"]) != (first in undoings):
                yield f"Entry {number} is half undone."

    def _money(self) -> Iterator[str]:
        ledgers = defaultdict(list)
        for line in self.rows["ledgerline"].values():
            if not line["void"]:
                ledgers[line["sheet_id"]].append(line)
        waiting = {
            deadline["row_id"]: deadline["due"]
            for deadline in self.rows["deadline"].values()
            if deadline["table"] == "sheet"
        }
        for number, sheet in self.sheets.items():
            name, ledger, payday = sheet["name"], ledgers[number], sheet["payday_at"]
            if sum(line["cents"] for line in ledger) != sheet["balance"]:
                yield f"{name}'s ledger does not sum to the balance."
            if payday is None or sheet["fate"] == "dead":
                continue
            paid = [
                line["moment"]
                for line in ledger
                if line["reason"] in ("Starting money", "Paycheck")
            ]
            if {later - earlier for earlier, later in pairwise([*paid, payday])} != {WEEK}:
                yield f"{name} has not had exactly one paycheck a week."
            if waiting.get(number, float("inf")) > payday:
                yield f"Nothing is waiting for {name}'s next payday."

    def paychecks(self) -> int:
        return sum(line["reason"] == "Paycheck" for line in self.rows["ledgerline"].values())


def _decoded(value):
    """SQLite returns JSON as text, and PostgreSQL as values."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value
