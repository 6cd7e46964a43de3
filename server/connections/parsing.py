"""The command parser of Maple Shade's own game."""

from typing import Any

from maple_shade.server.tuning import command_index


def parse(line: str, cmdset: Any, caller: Any, *args: Any, **options: Any) -> Any:
    # Evennia loads this partway through loading its command handler, which commands import.
    from evennia.accounts.accounts import DefaultAccount
    from evennia.objects.objects import DefaultObject

    from maple_shade.commands import sentences
    from maple_shade.commands.habits import reading
    from maple_shade.world.kernel import nicks

    matches = command_index.parse(line, cmdset, caller, *args, **options)
    if not isinstance(caller, DefaultObject | DefaultAccount):
        return matches
    typed = nicks.as_typed(caller, line)
    if habitual := reading.understood(matches, typed, line, cmdset, caller):
        return [habitual]
    return sentences.vetted(matches, typed, line, cmdset, caller)
