"""Which commands there are: the sets that a host can choose from, and our own game's."""

from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command
from evennia.commands.default import cmdset_account, cmdset_character, cmdset_session, general

from maple_shade.commands import hosted
from maple_shade.commands.accounts import conduct, logins
from maple_shade.commands.ambush import danger_sense, ground, placeholders, stalking
from maple_shade.commands.amendments import amending
from maple_shade.commands.blood import beast, feeding
from maple_shade.commands.calendar import events
from maple_shade.commands.community import (
    boards,
    chat,
    factions,
    following,
    mail,
    meeting,
    narrating,
    people,
    requests,
    safety,
    talk,
    time_zones,
    unsent,
)
from maple_shade.commands.creation import backgrounds, chargen, experience, filling
from maple_shade.commands.delivery import missed
from maple_shade.commands.desk import glancing
from maple_shade.commands.effects import casting, knowing, rulings, using
from maple_shade.commands.fights import combat, declaring, shifting, tending
from maple_shade.commands.habits import channels, listing
from maple_shade.commands.kernel import health, help, journal, sheets, storytelling, time
from maple_shade.commands.money import cash, gear
from maple_shade.commands.records import journal as journal_reading
from maple_shade.commands.rolls import dice, explaining, rehearsal, rolling_for
from maple_shade.commands.scenes import scene
from maple_shade.commands.secrets import notes, secrets
from maple_shade.commands.stock.review import reviewed
from maple_shade.commands.tactics import attempting, cells, entities, wards
from maple_shade.commands.tutorial import lesson
from maple_shade.world import house_rules

type Commands = tuple[Any, ...]
"""Classes of Evennia's Command."""

_OWN_GAME_ONLY: Commands = (
    # These would change how a host's descriptions and typos are handled.
    talk.CmdSetDesc,
    help.CmdNoMatch,
    unsent.CmdUnsent,
    # These lead to the town's landmarks, or make way for one that does.
    meeting.CmdIC,
    meeting.CmdGoOOC,
    meeting.CmdPuppet,
    *logins.FOR_CHARACTERS,
    # Only this game keeps what its players are sent.
    missed.CmdMissed,
    # These rely on this game's parser and exits.
    listing.CmdHabits,
    channels.CmdAddCom,
    following.CmdFollow,
)
_STOCK_TALK = (general.CmdSay, general.CmdPose, general.CmdWhisper)


def commands_in(module: ModuleType) -> Iterator[type[Command]]:
    for name, found in vars(module).items():
        if name.startswith("Cmd") and found.__module__ == module.__name__:
            yield found


def _shared(*modules: ModuleType) -> Commands:
    found = (command for module in modules for command in commands_in(module))
    return tuple(one for one in found if one not in _OWN_GAME_ONLY)


CORE = _shared(
    sheets,
    filling,
    health,
    shifting,
    time,
    knowing,
    chargen,
    backgrounds,
    experience,
    requests,
    time_zones,
    storytelling,
    glancing,
    journal,
    journal_reading,
    amending,
    help,
)
"""What every set relies on. A sheet is submitted as a request."""

SETS: dict[str, Commands] = {
    "dice": _shared(dice, rolling_for, explaining),
    "tactics": _shared(cells, attempting, entities, wards, explaining),
    "combat": _shared(
        combat, declaring, tending, stalking, placeholders, danger_sense, ground, explaining
    ),
    "effects": _shared(rulings, using, casting),
    "blood": _shared(feeding, beast, explaining),
    "money": _shared(cash, gear),
    "mush": (*_shared(talk, narrating, people, safety, conduct), *talk.SHORTCUTS),
    "mail": _shared(mail, boards),
    "groups": _shared(factions, chat, boards),
    "secrets": _shared(secrets, notes),
    "events": _shared(events),
    "meeting": _shared(meeting),
    "scenes": _shared(scene),
    "tutorial": _shared(lesson),
}
_RELIES_ON = {"scenes": ("mush",), "tutorial": ("dice", "tactics", "combat")}


def _chosen(*names: str) -> Commands:
    sets = [CORE, *(SETS[name] for name in names)]
    if house_rules.is_rehearsal():
        sets.append(_shared(rehearsal))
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


@cache
def _own_game(stock: type[CmdSet], ours: Commands, dropped: tuple[str, ...] = ()) -> Commands:
    kept = (reviewed(type(command)) for command in stock() if command.key not in dropped)
    return tuple(_without_doubles((*kept, *ours)))


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    def at_cmdset_creation(self) -> None:
        # The stock set brings its own inventory, which is ours with bounds.
        ours = (*(one for one in _chosen(*SETS) if one is not gear.CmdInventory), *_OWN_GAME_ONLY)
        # Evennia's own check for doubles is quadratic, and every new NPC would pay for it.
        self.add(_own_game(cmdset_character.CharacterCmdSet, ours), allow_duplicates=True)


class AccountCmdSet(cmdset_account.AccountCmdSet):
    def at_cmdset_creation(self) -> None:
        ours = (help.CmdHelp, *logins.FOR_ACCOUNTS)
        commands = _own_game(cmdset_account.AccountCmdSet, ours, dropped=("ooc", "page"))
        self.add(commands, allow_duplicates=True)


class SessionCmdSet(cmdset_session.SessionCmdSet):
    def at_cmdset_creation(self) -> None:
        self.add(_own_game(cmdset_session.SessionCmdSet, ()))
