"""Our commands as guests in another game's command set, where the host's names come first."""

from collections.abc import Iterable, Set
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from evennia.commands.cmdset import CmdSet
from evennia.commands.cmdsethandler import import_cmdset
from evennia.commands.command import Command
from evennia.help.filehelp import FILE_HELP_ENTRIES
from evennia.help.models import HelpEntry

_PREFIXES = "@&/+"

# As a real Command it would have a help category of its own, and hide each guest's.
if TYPE_CHECKING:
    from evennia.commands.command import Command as _Hooks
else:
    _Hooks = object


class _Guest(_Hooks):
    in_hosts_help: bool

    def match(self, cmdname: str, include_prefixes: bool = True) -> tuple[Any, Any]:
        """Only with its +, or else `time` could mean either +time or the host's @time."""
        typed, name = super().match(cmdname, include_prefixes)
        return (typed, name) if typed == name else (None, None)

    def access(self, srcobj: Any, access_type: str = "cmd", *args: Any, **options: Any) -> bool:
        # Evennia's index would list each without its +. Our own, +help, is left to lead to them.
        if access_type == "view":
            return bool(_bare(self.key) == "help")
        if access_type == "read":
            return self.in_hosts_help
        return bool(super().access(srcobj, access_type, *args, **options))

    def at_pre_cmd(self) -> Any:
        # Evennia's own input function sets whatever options a client sends as attributes.
        for declared in ("role", "verbs", "flags"):
            self.__dict__.pop(declared, None)
        return super().at_pre_cmd()


def add(cmdset: CmdSet, commands: Iterable[Any]) -> None:
    elsewhere = (settings.CMDSET_ACCOUNT, settings.CMDSET_SESSION)
    if cmdset.path in elsewhere:
        raise ValueError("Maple Shade's commands go in the characters' command set.")
    taken = _names_in(cmdset).union(*map(_names_at, elsewhere))
    words = {_bare(name) for name in taken}
    topics = {entry.key.lower() for entry in FILE_HELP_ENTRIES.all()}
    topics |= {key.lower() for key in HelpEntry.objects.values_list("db_key", flat=True)}
    for command in commands:
        if names := _free_names(command, taken, words):
            hosts_own = {_bare(name) for name in names} & (words | topics)
            cmdset.add(_guest(command, names, in_hosts_help=not hosts_own))


def _free_names(command: type[Command], taken: Set[str], words: Set[str]) -> tuple[str, ...]:
    """Its key first. `taken` are the host's names, and `words` the same without prefixes."""

    def free(name: str) -> bool:
        return name not in taken if name[0] in "+/" else _bare(name) not in words

    key, word = command.key, _bare(command.key)
    names = [name for name in (key, *sorted(command.aliases)) if free(name)]
    if not word[0].isalpha():
        return tuple(names)
    if not free(key):
        plus = f"+{word}"
        while plus in taken:
            plus = f"+{plus}"
        names = [plus, *(name for name in names if name[0] == "+")]
    elif free(f"+{word}"):
        names.append(f"+{word}")
    return tuple(dict.fromkeys(names))


@cache
def _guest(command: type[Command], names: tuple[str, ...], in_hosts_help: bool) -> type[Command]:
    own: dict[str, Any] = {"key": names[0], "aliases": names[1:], "in_hosts_help": in_hosts_help}
    # Evennia's help asks about "view" only where the locks name it.
    own |= {"locks": f"{command.locks};view:all()", "__doc__": command.__doc__}
    return type(command.__name__, (_Guest, command), own)


def _bare(name: str) -> str:
    return name.lstrip(_PREFIXES) or name


def _names_in(cmdset: CmdSet) -> set[str]:
    return {name for command in cmdset.commands for name in (command.key, *command.aliases)}


@cache
def _names_at(path: str) -> frozenset[str]:
    return frozenset(_names_in(import_cmdset(path, None)))
