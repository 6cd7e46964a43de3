"""Balances, paychecks and purchases. Nothing here takes two sheets: money never changes hands."""

from maple_shade.rules import gear, money
from maple_shade.rules.character import Character, Item
from maple_shade.rules.durations import DAY
from maple_shade.rules.money import CENTS, dollars
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import LedgerLine, Sheet
from maple_shade.world.models.sheets import Timetable

PAYCHECK = "Paycheck"


def post(sheet: Sheet, cents: int, reason: str) -> None:
    """The only way that a balance changes, apart from the payroll."""
    if sheet.balance + cents < 0:
        raise Refusal(
            f"{sheet.name} has {dollars(sheet.balance)}, which is less than {dollars(-cents)}."
        )
    action = recording.current()
    line = LedgerLine(sheet_id=sheet.pk, moment=action.now, cents=cents, reason=reason)
    if cents and action.final:
        action.appended.append(line)
    elif cents:
        line.save()
    sheet.change(balance=sheet.balance + cents)


def pay_period() -> int:
    return house_rules.book().settings.paycheck_days * DAY


def approve(sheet: Sheet) -> int:
    """Lock the sheet. Returns the starting money, which only a first approval pays."""
    if sheet.approved:
        raise Refusal(f"{sheet.name} is already approved.")
    first = sheet.payday_at is None
    sheet.change(approved=True, payday_at=sheet.payday_at or recording.now() + pay_period())
    starting = money.income(sheet.character).starting * CENTS if first else 0
    post(sheet, starting, "Starting money")
    return starting


def reopen(sheet: Sheet) -> None:
    if not sheet.approved:
        raise Refusal(f"{sheet.name} is not approved.")
    sheet.change(approved=False)


def paycheck_of(sheet: Timetable, who: Character) -> int:
    return 0 if sheet.next_paycheck_at is None else money.income(who).paycheck * CENTS


def payday_news(paycheck: int) -> str:
    return f"[Money] Payday: you are paid {dollars(paycheck)}."


def pay_if_due(sheet: Sheet) -> None:
    if sheet.payday_at is None or sheet.payday_at > recording.now():
        return
    paycheck = paycheck_of(sheet, sheet.character)
    sheet.payday_at += pay_period()
    post(sheet, paycheck, PAYCHECK)
    if paycheck:
        messages.tell(sheet, payday_news(paycheck))


def buy(sheet: Sheet, item: Item) -> int:
    who = sheet.character
    refuse_if_any(gear.cannot_buy(who, item, sheet.balance))
    price = gear.price(who.book.gear[item.name])
    sheets.update(sheet, gear.receive(who, item))
    post(sheet, -price, f"Bought: {item.label}")
    return price
