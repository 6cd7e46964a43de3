"""Which commands there are: the sets that a host can choose from, and our own game's."""

from collections.abc import Iterator
from types import ModuleType

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command
from evennia.commands.default import cmdset_account, cmdset_character, general, system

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
    hosted,
    journal,
    logins,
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

type Commands = tuple[type[Command], ...]

_OWN_GAME_ONLY: Commands = (
    # These would change how a host's objects, descriptions, channels and typos are handled.
    money.CmdGive,
    money.CmdDrop,
    talk.CmdSetDesc,
    talk.CmdDesc,
    help.CmdNoMatch,
    # These lead to the town's landmarks, or make way for one that does.
    meeting.CmdIC,
    meeting.CmdOOC,
    meeting.CmdPuppet,
    *logins.FOR_CHARACTERS,
)
_STOCK_TALK = (general.CmdSay, general.CmdPose, general.CmdWhisper)


def commands_in(module: ModuleType) -> Iterator[type[Command]]:
    for name, found in vars(module).items():
        if name.startswith("Cmd") and found.__module__ == module.__name__:
            yield found


def _shared(*modules: ModuleType) -> Commands:
    found = (command for module in modules for command in commands_in(module))
    return tuple(one for one in found if one not in (*_OWN_GAME_ONLY, talk.CmdChannel))


CORE = _shared(sheets, health, time, chargen, requests, storytelling, journal, help)
"""What every set relies on. A sheet is submitted as a request."""

SETS: dict[str, Commands] = {
    "dice": _shared(dice, explaining),
    "tactics": _shared(cells, tactics, entities, wards, explaining),
    "combat": _shared(combat, declaring, ambush, placeholders, danger_sense, ground, explaining),
    "money": _shared(money, gear),
    "mush": (*_shared(talk, people, safety), *talk.SHORTCUTS),
    "mail": _shared(mail, boards),
    "meeting": _shared(meeting),
    "scenes": _shared(scenes),
    "tutorial": _shared(tutorial),
}
_RELIES_ON = {"scenes": ("mush",), "tutorial": ("dice", "tactics", "combat")}


def _chosen(*names: str) -> Commands:
    sets = [CORE, *(SETS[name] for name in names)]
    sets += [_shared(rehearsal)] * house_rules.is_rehearsal()
    return tuple(dict.fromkeys(command for commands in sets for command in commands))


def add_commands(cmdset: CmdSet, *names: str) -> None:
    """Add the core and the named sets to a host's CharacterCmdSet, after its own commands."""
    if unknown := [name for name in names if name not in SETS]:
        raise ValueError(f"No command set {unknown[0]!r}. There are: {', '.join(SETS)}.")
    if not getattr(cmdset.cmdsetobj, "has_sheet", True):
        return
    names += tuple(other for name in names for other in _RELIES_ON.get(name, ()))
    if "mush" in names:
        # Only ours keep players' text safe, and reach a scene's log.
        for stock in [one for one in cmdset.commands if type(one) in _STOCK_TALK]:
            cmdset.remove(stock)
    hosted.add(cmdset, _chosen(*names))


class CmdUptime(system.CmdTime):
    """
    See how long the server has run, in real time.

    Usage:
      @uptime
    """

    key = "@uptime"
    aliases = ()


def _names(command: Command) -> set[str]:
    return {command.key, *command.aliases}


def _without_doubles(commands: Commands) -> list[type[Command]]:
    """One that comes later takes the place of any that shares a name with it."""
    kept, taken = [], set[str]()
    for command in reversed(commands):
        if taken.isdisjoint(_names(command)):
            kept.append(command)
            taken |= _names(command)
    return kept


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    commands: list[Command]

    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        # Evennia ignores a leading + or @, so its @time would make "time" ambiguous.
        self.remove(system.CmdTime)
        self.add(CmdUptime)
        ours = _without_doubles((*_chosen(*SETS), *_OWN_GAME_ONLY))
        taken = {name for command in ours for name in _names(command)}
        self.commands = [stock for stock in self.commands if taken.isdisjoint(_names(stock))]
        # Evennia's own check for doubles is quadratic, and every new NPC would pay for it.
        self.add(ours, allow_duplicates=True)


class AccountCmdSet(cmdset_account.AccountCmdSet):
    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        for replaced in ("ooc", "page"):
            self.remove(replaced)
        self.add(help.CmdHelp)
        self.add(talk.CmdChannel)
        self.add(logins.FOR_ACCOUNTS)
