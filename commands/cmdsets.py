"""Which commands there are."""

from collections.abc import Iterator
from types import ModuleType

from evennia.commands.command import Command
from evennia.commands.default import cmdset_account, cmdset_character, system

from maple_shade.commands import (
    ambush,
    boards,
    cells,
    chargen,
    combat,
    danger_sense,
    declaring,
    dice,
    entities,
    explaining,
    gear,
    ground,
    health,
    help,
    journal,
    mail,
    meeting,
    money,
    people,
    placeholders,
    rehearsal,
    requests,
    safety,
    scenes,
    sheets,
    storytelling,
    tactics,
    talk,
    time,
    tutorial,
    wards,
)
from maple_shade.world import house_rules

_SUBJECTS = (
    dice,
    explaining,
    sheets,
    health,
    time,
    money,
    gear,
    storytelling,
    journal,
    talk,
    help,
    cells,
    tactics,
    entities,
    wards,
    combat,
    declaring,
    ambush,
    placeholders,
    danger_sense,
    ground,
    requests,
    boards,
    mail,
    people,
    meeting,
    safety,
    chargen,
    scenes,
    tutorial,
)


def commands_in(module: ModuleType) -> Iterator[type[Command]]:
    for name, found in vars(module).items():
        if name.startswith("Cmd") and found.__module__ == module.__name__:
            yield found


class CmdUptime(system.CmdTime):
    """
    See how long the server has run, in real time.

    Usage:
      @uptime
    """

    key = "@uptime"
    aliases = ()


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        # Evennia ignores a leading + or @, so its @time would make "time" ambiguous.
        self.remove(system.CmdTime)
        self.add(CmdUptime)
        for module in (*_SUBJECTS, *[rehearsal] * house_rules.is_rehearsal()):
            for command in commands_in(module):
                if command is not talk.CmdChannel:
                    self.add(command)
        for shortcut in talk.SHORTCUTS:
            self.add(shortcut)


class AccountCmdSet(cmdset_account.AccountCmdSet):
    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        for replaced in ("ooc", "page"):
            self.remove(replaced)
        self.add(help.CmdHelp)
        self.add(talk.CmdChannel)
