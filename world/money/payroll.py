"""Paying a run of paydays at once. Loading and saving each sheet would cost ten times as much."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from heapq import heapreplace
from typing import Any

from maple_shade.rules.character import Character
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Deadline, LedgerLine, Notice, Sheet, statements
from maple_shade.world.models.sheets import Timetable
from maple_shade.world.models.statements import Prepared
from maple_shade.world.models.time import Due
from maple_shade.world.money import ledger
from maple_shade.world.recording import Touched

MOST_PAYDAYS = 1000
_MOST_TOLD = 100
"""A message costs far more than a notice that waits for a login."""


@dataclass
class _Payee(Timetable):
    """Those of a sheet's columns that a payday depends on."""

    id: int
    body_id: int | None
    npc: bool
    balance: int
    payday_at: int
    approved: bool
    fate: str
    heals_at: int | None
    willpower_at: int | None
    stunned_until: int | None
    conditions: list[Any]
    powers: list[Any]
    lasting: list[Any]
    creature: str
    breed: str
    choices: dict[str, str]
    ratings: dict[str, int]


_payee = Prepared(
    lambda sheet_id: Sheet.objects.filter(
        pk=sheet_id, retired=False, payday_at__isnull=False
    ).values_list(*(column.name for column in fields(_Payee)))
)


class _Wages:
    """One sheet's part in a run."""

    def __init__(self, payee: _Payee) -> None:
        self.payee, self.balance, self.payday_at = payee, payee.balance, payee.payday_at
        self.upkeep_at = payee.upkeep_at
        who = Character(
            house_rules.book(),
            creature=payee.creature,
            breed=payee.breed,
            choices=payee.choices,
            ratings=payee.ratings,
        )
        self.paycheck = ledger.paycheck_of(payee, who)
        self.news = ledger.payday_news(self.paycheck)

    def is_all_that_is_due(self, moment: int) -> bool:
        return self.payday_at <= moment and (self.upkeep_at is None or moment < self.upkeep_at)

    def touched(self) -> Touched:
        before, after = (
            {"balance": one.balance, "payday_at": one.payday_at} for one in (self.payee, self)
        )
        return Touched(Sheet.table(), self.payee.id, self.payee.id, before, after)


def pay(run: Sequence[Due], following: Due) -> list[Touched]:
    """In order, until something other than a payday is next. A sheet's turn can come again."""
    passing, period, about = recording.current(), ledger.pay_period(), messages.ids_of_those_about()
    queue, told = list(run), 0
    paid: dict[int, _Wages] = {}
    later: dict[int, int] = {}
    lines, notices = [], []
    for _ in range(MOST_PAYDAYS):
        moment, key, table, sheet_id = queue[0]
        if queue[0] > following or told == _MOST_TOLD:
            break
        wages = paid.get(sheet_id) or _wages_of(sheet_id)
        if not (wages and wages.is_all_that_is_due(moment)):
            break
        paid[sheet_id], passing.now = wages, moment
        wages.balance += wages.paycheck
        wages.payday_at += period
        later[key] = max(moment, min(wages.payday_at, wages.upkeep_at or wages.payday_at))
        heapreplace(queue, Due(later[key], key, table, sheet_id))
        if not wages.paycheck:
            continue
        lines.append((sheet_id, moment, wages.paycheck, ledger.PAYCHECK, False))
        if wages.payee.npc or wages.payee.body_id in about:
            messages.tell(sheets.by_id(sheet_id), wages.news)
            told += 1
        else:
            notices.append((sheet_id, moment, wages.news))
    if not paid:
        return []
    standing = [(wages.balance, wages.payday_at, sheet_id) for sheet_id, wages in paid.items()]
    statements.update_all(Sheet, ("balance", "payday_at"), standing)
    statements.insert_all(LedgerLine, ("sheet_id", "moment", "cents", "reason", "void"), lines)
    statements.insert_all(Notice, ("sheet_id", "moment", "text"), notices)
    Deadline.put_off(later)
    return [wages.touched() for wages in paid.values()]


def _wages_of(sheet_id: int) -> _Wages | None:
    columns = _payee.first(sheet_id)
    return _Wages(_Payee(*columns)) if columns else None
