"""Each character has an instance of every command, and Evennia gives each its own names."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from evennia.commands.command import Command

_make_tables = Command._optimize


def share_names(command: Command) -> None:
    """In place of `Command._optimize`."""
    tables = _tables(command.key, *command.aliases)
    command._matchset, command._keyaliases, command._noprefix_aliases = tables


# Bounded, since an exit is a command too.
@lru_cache(maxsize=2048)
def _tables(key: str, *aliases: str) -> tuple[Any, Any, Any]:
    _make_tables(made := SimpleNamespace(key=key, aliases=aliases))
    return frozenset(made._matchset), made._keyaliases, made._noprefix_aliases
