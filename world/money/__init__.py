"""Balances, paychecks and purchases."""

from maple_shade.world.kernel import hooks, unique_gear
from maple_shade.world.money import payroll
from maple_shade.world.money.ledger import approve, pay_if_due, reopen

__all__ = ["approve", "register", "reopen"]


def register() -> None:
    hooks.sheet_due.add(pay_if_due)
    hooks.sheets_due.add(payroll.pay)
    hooks.undone.add(unique_gear.after_undo)
