"""Taking a line that was typed for another server as it was meant."""

import re
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.cmdparser import create_match
from evennia.commands.command import Command

from maple_shade.commands import sentences
from maple_shade.commands.community.unsent import ProseKeeper, insist
from maple_shade.commands.habits.channels import Station, begun_first, named_first, stations_of
from maple_shade.commands.kernel.help import CmdNoMatch
from maple_shade.rules.names import nearest
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.channels import may_be_request
from maple_shade.syntax.habits import HabitualLine, read_habit
from maple_shade.syntax.prose import MARKS
from maple_shade.wording.player_text import at_equals

_TO_A_CHANNEL = re.compile(r"[@+]?(?:(?P<group>chat)|chan(?:nels?)?) +(?P<rest>.*)", re.I | re.S)
_SHORTEST_START = 3


class Retyped(Command):
    """Runs our line in the place of theirs."""

    key = "retyped"
    line: str

    def func(self) -> None:
        insist(self.caller, self.session, self.line)


class Advised(CmdNoMatch):
    """Says what to type instead."""

    key = "advised"
    reasons: tuple[str, ...]
    may_be_prose = False

    def run(self) -> None:
        raise Refusal(*self.reasons)

    def prose(self) -> tuple[str, str] | None:
        return super().prose() if self.may_be_prose else None


def understood(matches: list[Any], typed: str, line: str, cmdset: Any, caller: Any) -> Any:
    """Any match to run in the place of Evennia's. `line` is `typed` with its nick filled in."""
    if caller.ndb.insists_on == line:
        return None
    try:
        command = _request(typed, line, caller) if matches else None
        habit = read_habit(line)
        # A question and an editor each have their own answer to what is no command.
        if not command and (habit or not matches) and _keeps_prose(cmdset):
            command = _habitual(matches, habit, line, cmdset, caller)
    except Refusal as refusal:
        command = _advised(*refusal.reasons)
    return command and create_match("", line, command, "")


def _keeps_prose(cmdset: Any) -> bool:
    return isinstance(cmdset.get(CMD_NOMATCH), ProseKeeper)


def _retyped(line: str | None) -> Command | None:
    if not line:
        return None
    command = Retyped()
    command.line = line
    return command


def _advised(*reasons: str, may_be_prose: bool = False) -> Command:
    command = Advised()
    command.reasons, command.may_be_prose = reasons, may_be_prose
    return command


def _request(typed: str, line: str, caller: Any) -> Command | None:
    """For `pub off` and `channel pub off`, which would be said. After a typed = it still is."""
    if not (found := _TO_A_CHANNEL.fullmatch(line)):
        return None
    name, text = at_equals(found["rest"]) or (found["rest"], "")
    # Only if a nick put the = there, and passed the player's own words on.
    if text and not (typed != line and typed.endswith(f" {text}") and may_be_request(text)):
        return None
    if found["group"] and not text and (asked := Station("").requested(name)):
        return _retyped(asked)
    stations = [one for one in stations_of(caller) if not (found["group"] and one.public)]
    named = named_first(name, stations) or begun_first(name, stations)
    return _retyped(named[0].requested(text or named[1])) if named else None


def _habitual(
    matches: list[Any], habit: HabitualLine | None, line: str, cmdset: Any, caller: Any
) -> Command | None:
    if matches:
        return _over_a_command(habit, matches[0]) if habit else None
    if meant := _by_channels_name(line, habit, cmdset, caller):
        return _retyped(meant)
    if not habit:
        return None
    meant = habit.translation
    if meant and habit.habits[0].stands_for == "<exit>" and not _is_exit(meant, cmdset):
        return _advised("There is no such exit here. To see them: look", may_be_prose=True)
    if sentences.is_prose_for(meant or "", line, habit.rest, caller.key):
        return None
    return _retyped(meant) or _advised(habit.advice, may_be_prose=bool(habit.rest))


def _over_a_command(habit: HabitualLine, match: Any) -> Command | None:
    """Where the command fits only by a mark that is ignored, or lacks the switch."""
    command, its_name = match[2], match[5]
    if command.is_exit or habit.name in (command.key, *command.aliases):
        return None
    if "/" in habit.name:
        return _retyped(habit.translation) or _advised(habit.advice)
    if habit.name[0] in MARKS and habit.name[1:] == its_name.lstrip(MARKS):
        advice = habit.habits[-1].instead
        return _advised(advice) if advice else _retyped(habit.translation)
    return None


def _is_exit(name: str, cmdset: Any) -> bool:
    return any(one.is_exit and name.lower() in (one.key, *one.aliases) for one in cmdset)


def _by_channels_name(
    line: str, habit: HabitualLine | None, cmdset: Any, caller: Any
) -> str | None:
    """`+pub hi`. Without the + nothing is said, since only a short form is meant for that."""
    text, stations = line.removeprefix("+"), stations_of(caller)
    named, marked = named_first(text, stations), text != line
    if not (named and named[0].public):
        # Players name their groups, so none may catch what was meant for a command.
        word = re.split("[ /=]", text)[0]
        if habit or _resembles_a_command(word, cmdset):
            return None
        if not named and marked and len(word) >= _SHORTEST_START:
            named = begun_first(text, stations)
    if not named:
        return None
    station, rest = named
    if not rest.startswith("=") and (asked := station.requested(rest)):
        return asked
    if rest.startswith("/") and f" {rest}" not in line:
        raise Refusal("A channel takes on, off, who and last. See help addcom.")
    if not marked:
        return None
    if not (words := rest.removeprefix("=").strip()):
        raise Refusal(f"There is nothing to send. Type: {line} <text>")
    return station.saying(words)


def _resembles_a_command(word: str, cmdset: Any) -> bool:
    names = [name.lstrip(MARKS) for one in cmdset for name in (one.key, *one.aliases)]
    return any(name.startswith(word.lower()) for name in names) or bool(nearest(word, names, 0.8))
