"""Evennia's commands are bounded, or else kept for developers."""

from evennia.commands.command import Command

from harness.commands import stock_commands
from maple_shade.commands.stock.bounds import Bounded

LOGINS = "+alts +retire @puppet charcreate ic password quit"


def test_all_that_a_builder_has_are_bounded(bea):
    unbounded = {one.key for one in stock_commands(bea) if not isinstance(one, Bounded)}
    assert unbounded <= {"help", *LOGINS.split()}


def test_one_that_evennia_adds_is_for_developers_until_it_is_reviewed(table):
    # Evennia must have started first.
    from maple_shade.commands.stock.review import reviewed

    class CmdNew(Command):
        key, locks = "new", "cmd:all()"

    command = reviewed(CmdNew)()
    assert not command.access(table.admin.body, "cmd")
    assert command.access(table.player("Dev", "Developer").body, "cmd")
