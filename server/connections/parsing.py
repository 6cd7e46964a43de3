"""The command parser of Maple Shade's own game."""

from collections.abc import Callable
from functools import cache
from typing import Any

from maple_shade.server.tuning import command_index


def parse(line: str, cmdset: Any, caller: Any, *args: Any, **options: Any) -> Any:
    matches = command_index.parse(line, cmdset, caller, *args, **options)
    return _second_look()(matches, line, cmdset, caller)


@cache
def _second_look() -> Callable[[list[Any], str, Any, Any], list[Any]]:
    # Evennia loads this partway through loading its command handler, which commands import.
    from maple_shade.commands.second_look import reconsidered

    return reconsidered
