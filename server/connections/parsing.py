"""The command parser of Maple Shade's own game."""

from typing import Any

from maple_shade.server.tuning import command_index


def parse(line: str, cmdset: Any, caller: Any, *args: Any, **options: Any) -> Any:
    # Evennia loads this partway through loading its command handler, which commands import.
    from maple_shade.commands import sentences

    matches = command_index.parse(line, cmdset, caller, *args, **options)
    return sentences.vetted(matches, line, cmdset, caller)
