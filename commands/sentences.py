"""Letting no sentence run the command whose name it happens to begin with."""

import re
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.cmdparser import create_match
from evennia.objects.objects import DefaultObject

from maple_shade.commands.community.unsent import HeldBack, ProseKeeper
from maple_shade.syntax import prose
from maple_shade.syntax.prose import Takes

_BY_NAME = {
    name: takes
    for takes, names in {
        Takes.NOTHING: "quit home i quell unquell reset",
        Takes.NOTE: "think help report declare wall ban boot shutdown reload restart",
        Takes.CHAT: "page tell p channel chan chat",
        Takes.SPEECH: "say pose emote emit",
        Takes.ANYTHING: "ooc semipose setdesc desc py",
    }.items()
    for name in names.split()
}
"""As typed, without a mark. Any other command takes no sentence."""
_OPENS_SPEECH = "\"'\N{LEFT DOUBLE QUOTATION MARK}"


def vetted(matches: list[Any], typed: str, line: str, cmdset: Any, caller: Any) -> list[Any]:
    """Evennia's matches for a line, or else one that holds it back."""
    if not isinstance(caller, DefaultObject):
        return matches
    if not (matches and (name := _mistaken_name(typed, line, matches[0], caller.key))):
        return matches
    # A question, an editor and a host's game each have their own answer to what is no command.
    if caller.ndb.insists_on == line or not isinstance(cmdset.get(CMD_NOMATCH), ProseKeeper):
        return matches
    if "password" in name.lower() and not prose.is_plainly_prose(typed):
        return matches
    held = HeldBack()
    held.typed, held.name = typed, name
    return [create_match("", line, held, "")]


def is_prose_for(meant: str, line: str, rest: str, author: str) -> bool:
    """For another server's command, which stands for `meant` and is followed by `rest`."""
    takes = _BY_NAME.get(re.split("[ /]", meant.lstrip(prose.MARKS))[0], Takes.NO_SENTENCE)
    name = line.removesuffix(rest)
    if takes is Takes.NO_SENTENCE and name.istitle() and len(rest.split()) > 1 and "=" not in rest:
        return name[0].isalpha()
    return name.isalpha() and prose.is_prose_after_all(name, rest, takes, author)


def _mistaken_name(typed: str, line: str, match: Any, author: str) -> str | None:
    if typed[0] in _OPENS_SPEECH:
        return "say" if prose.is_quotation(typed) else None
    if not typed[0].isalpha():
        return None
    if typed == line:
        name = typed[: len(match[0])]
        takes = _BY_NAME.get(name.lower(), Takes.NO_SENTENCE)
    else:
        # A channel's name is a nick, and a player's own may stand for anything.
        name, takes = typed.split()[0], Takes.CHAT
    return name if prose.is_prose_after_all(name, typed[len(name) :], takes, author) else None
