"""Who has each of Evennia's commands. A new one must be added here, and so be thought about."""

import pytest
from evennia.commands.command import Command

from maple_shade.commands.stock.bounds import Bounded

PLAYER = """
    @about @channel @desc @uptime access color drop get give help inventory look nick option
    quell sessions style who
"""
LOGINS = "+alts +retire @puppet charcreate ic password quit"
BUILDER = """
    @alias @cmdsets @copy @cpattr @create @destroy @dig @examine @find @link @lock @mvattr @name
    @objects @open @set @sethome @spawn @tag @teleport @tickers @tunnel @wipe home sethelp unlink
"""
ADMIN = "@accounts boot force userpassword"
DEVELOPER = """
    @py @reload @reset @scripts @server @service @shutdown @tasks @typeclass ban batchcommands
    ircstatus perm unban
"""


def stock_commands(player):
    givers = (player.body, player.account, player.session)
    return [
        command
        for giver in givers
        for command in giver.cmdset.current
        if any(
            base.__module__.startswith("evennia.commands.default") for base in type(command).mro()
        )
        and command.access(player.body, "cmd")
    ]


@pytest.mark.parametrize(
    ("permission", "expected"),
    [
        ("Player", [PLAYER]),
        ("Storyteller", [PLAYER]),
        ("Builder", [PLAYER, BUILDER]),
        ("Admin", [PLAYER, BUILDER, ADMIN]),
        ("Developer", [PLAYER, BUILDER, ADMIN, DEVELOPER]),
    ],
)
def test_each_role_has_exactly_these(table, permission, expected):
    found = {command.key for command in stock_commands(table.player("Pat", permission))}
    assert found == set(" ".join([LOGINS, *expected]).split())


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
