"""Evennia's command parser, shown only the commands that begin as the line does."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from evennia.commands.cmdparser import cmdparser as _stock
from evennia.commands.cmdparser import try_num_differentiators
from evennia.commands.command import Command

_PREFIXES: str = getattr(settings, "CMD_IGNORE_PREFIXES", "")
_LETTERS = 2

type _Index = dict[str, list[int]]
"""By the start of a line, the places in a set of the commands that might match it."""


def parse(line: str, cmdset: Any, caller: Any, *args: Any, **options: Any) -> Any:
    start = _start_of(line)
    # With a number, as in look-2, Evennia tries a second reading of the line.
    if start and hasattr(cmdset, "fingerprint") and try_num_differentiators(line)[0] is None:
        commands, index = _index_of(cmdset)
        places = index.get(start) or index.get(start[0]) or index[""]
        cmdset = [commands[place] for place in places]
    return _stock(line, cmdset, caller, *args, **options)


def _start_of(text: str) -> str:
    return text.lstrip(_PREFIXES).lower()[:_LETTERS]


def _index_of(cmdset: Any) -> tuple[list[Any], _Index]:
    """Kept on the merged set, which Evennia caches, for as long as its commands stay the same."""
    made_for, commands, index = getattr(cmdset, "maple_index", (None, [], {}))
    if made_for is not cmdset.fingerprint:
        commands = list(cmdset.commands)
        index = _indexed(tuple(map(_names_of, commands)))
        cmdset.maple_index = cmdset.fingerprint, commands, index
    return commands, index


def _names_of(command: Any) -> tuple[str, ...]:
    """One that does its own matching might take any line, as an empty name would."""
    return (command.key, *command.aliases) if type(command).match is Command.match else ("",)


@lru_cache(maxsize=256)
def _indexed(names: tuple[tuple[str, ...], ...]) -> _Index:
    """Everyone in a room has the same commands, and so shares one."""
    exact: dict[str, set[int]] = {"": set()}
    for place, own in enumerate(names):
        for name in own:
            exact.setdefault(_start_of(name), set()).add(place)
    return {
        start: sorted(places | exact.get(start[:1], set()) | exact[""])
        for start, places in exact.items()
    }
