"""Players share what Evennia would copy for each: commands' names, and sets' lists of them."""

from functools import lru_cache
from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command

from maple_shade.commands.name_tables import share_names

_TERMS = ("key", "priority", "mergetype", "duplicates", "no_exits", "no_objs", "no_channels")


def start_plugin_services(server: object) -> None:
    Command._optimize = share_names
    CmdSet.fingerprint = property(fingerprint)


def fingerprint(cmdset: Any) -> Any:
    """Says all that Evennia's does. The commands' owners are listed apart from their names."""
    if cmdset._cached_fingerprint is None:
        kinds = cmdset.commands, cmdset.system_commands
        owners = {id(command.obj): command.obj for commands in kinds for command in commands}
        places = {key: place for place, key in enumerate(owners)}
        cmdset._cached_fingerprint = (
            *(getattr(cmdset, term) for term in _TERMS),
            frozenset(cmdset.key_mergetypes.items()),
            cmdset.cmdsetobj,
            tuple(owners.values()),
            *(
                _shared(frozenset((frozenset(one._matchset), places[id(one.obj)]) for one in kind))
                for kind in kinds
            ),
        )
    return cmdset._cached_fingerprint


@lru_cache(maxsize=256)
def _shared(names: frozenset[object]) -> frozenset[object]:
    """The first that was equal to it."""
    return names
