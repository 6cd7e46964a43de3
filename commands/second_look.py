"""What a line is taken for, once Evennia has found the commands that it might be."""

from typing import Any

from evennia.accounts.accounts import DefaultAccount
from evennia.objects.objects import DefaultObject

from maple_shade.commands import sentences
from maple_shade.commands.habits import reading
from maple_shade.world.kernel import nicks


def reconsidered(matches: list[Any], line: str, cmdset: Any, caller: Any) -> list[Any]:
    if not isinstance(caller, (DefaultObject, DefaultAccount)):
        return matches
    typed = nicks.as_typed(caller, line)
    if habitual := reading.understood(matches, typed, line, cmdset, caller):
        return [habitual]
    return sentences.vetted(matches, typed, line, cmdset, caller)
