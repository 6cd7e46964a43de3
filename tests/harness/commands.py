"""Finding the game's commands, and the examples in their help."""

import re
from inspect import cleandoc


def usable(player):
    merged = player.account.cmdset.current + player.body.cmdset.current
    return [command for command in merged if not command.key.startswith("__")]


def ours(player):
    from maple_shade.commands.base import GuardedCommand

    found = [command for command in usable(player) if isinstance(command, GuardedCommand)]
    return sorted(found, key=lambda command: command.key)


def examples(command):
    found = re.search(r"^Examples?:\n((?:  .*\n?)+)", cleandoc(command.__doc__), re.MULTILINE)
    return [line.strip() for line in found[1].splitlines()] if found else []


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
