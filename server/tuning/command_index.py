"""Evennia's command parser, shown only the commands that begin as the line does."""

from collections import defaultdict
from typing import Any

from django.conf import settings
from evennia.commands.cmdparser import cmdparser as _stock
from evennia.commands.cmdparser import try_num_differentiators
from evennia.commands.command import Command

_PREFIXES: str = getattr(settings, "CMD_IGNORE_PREFIXES", "")


def parse(line: str, cmdset: Any, caller: Any, *args: Any, **options: Any) -> Any:
    index = _index_of(cmdset)
    # With a number, as in look-2, Evennia tries a second reading of the line.
    if index is None or not _initial(line) or try_num_differentiators(line)[0] is not None:
        return _stock(line, cmdset, caller, *args, **options)
    return _stock(line, index.get(_initial(line), index[""]), caller, *args, **options)


def _initial(text: str) -> str:
    return text.lstrip(_PREFIXES).lower()[:1]


def _index_of(cmdset: Any) -> dict[str, list[Any]] | None:
    """Kept on the merged set, which Evennia caches, for as long as its commands stay the same."""
    if not hasattr(cmdset, "fingerprint"):
        return None
    made_for, index = getattr(cmdset, "maple_index", (None, None))
    if made_for is not cmdset.fingerprint:
        index = _indexed(cmdset.commands)
        cmdset.maple_index = cmdset.fingerprint, index
    return index


def _indexed(commands: list[Any]) -> dict[str, list[Any]]:
    """By initial, in their order. Those that any line might match are in every list."""
    index: dict[str, list[Any]] = defaultdict(lambda: list(index[""]), {"": []})
    for command in commands:
        initials = {_initial(name) for name in (command.key, *command.aliases)}
        anywhere = "" in initials or type(command).match is not Command.match
        for initial in list(index) if anywhere else initials:
            index[initial].append(command)
    return dict(index)
