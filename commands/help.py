"""Help for commands and rules, and the answer to a line that is neither."""

from collections.abc import Iterable
from inspect import cleandoc
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.default import help as stock

from maple_shade.commands.base import GuardedCommand
from maple_shade.rules.names import fold, nearest
from maple_shade.rules.phrases import quoted
from maple_shade.wording import rule_pages
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.player_text import plain
from maple_shade.world import house_rules, messages, roles
from maple_shade.world.roles import Role

GROUPS = (
    "Getting started",
    "Talk",
    "People",
    "Scenes",
    "Sheet",
    "Dice",
    "Time and money",
    "Tactics",
    "Fights",
    "Staff and mail",
    "Building",
    "Storytelling",
)
_MARKS = "+@/"


def _bare(name: str) -> str:
    return fold(name.lstrip(_MARKS))


def _page(command: Any) -> list[Block]:
    summary, *rest = cleandoc(command.__doc__).splitlines()
    return [Heading(f"{command.key}: {summary}"), *rest]


def _summary(command: Any) -> str:
    return cleandoc(command.__doc__).splitlines()[0]


class CmdHelp(stock.CmdHelp):
    """
    Find a command or a rule.

    Usage:
      help [<command, group or rule>]

    Examples:
      help +roll
      help threshold
    """

    aliases = ("+help", "?")
    help_more = False

    def func(self) -> None:
        usable = [cmd for cmd in self.cmdset if cmd.auto_help and cmd.access(self.caller, "cmd")]
        typed = plain(self.args)
        blocks = self._lookup(typed, usable) if typed else self._index(usable)
        if blocks and hasattr(self.caller, "location"):
            messages.send([self.caller], *blocks, kind="help")
        else:
            super().func()

    def _index(self, commands: list[Any]) -> list[Block]:
        def keys(found: Iterable[Any]) -> str:
            return " ".join(sorted({command.key for command in found}, key=_bare))

        held = {role for role in Role if roles.holds(self.caller, role)}
        commands = [cmd for cmd in commands if getattr(cmd, "role", Role.PLAYER) in held]
        ours = [group.lower() for group in GROUPS]
        rows = [
            (group, keys(cmd for cmd in commands if cmd.help_category == group.lower()))
            for group in GROUPS
        ]
        rows.append(("Other", keys(cmd for cmd in commands if cmd.help_category not in ours)))
        rows.append(("Rules", ", ".join(rule_pages.written_topics())))
        return [
            Heading("Help: type help and a command, a group or a rule"),
            Fields(rows),
            "New here? +tutorial lets you try the rules, and +chargen makes your character.",
        ]

    def _lookup(self, typed: str, commands: list[Any]) -> list[Block]:
        word = _bare(typed.lstrip(_MARKS).partition("/")[0])
        ours = [command for command in commands if isinstance(command, GuardedCommand)]
        named = [cmd for cmd in ours if word in map(_bare, [cmd.key, *cmd.aliases])]
        blocks = [block for command in named for block in _page(command)]
        if blocks and typed[0] in _MARKS:
            return blocks
        for topic in rule_pages.written_topics():
            if word.replace(" ", "") == topic.replace(" ", ""):
                blocks += [*[""] * bool(blocks), *rule_pages.page(house_rules.book(), topic)]
        if grouped := [command for command in ours if command.help_category == word]:
            rows = [(command.key, _summary(command)) for command in grouped]
            blocks += [*[""] * bool(blocks), Heading(f"Commands: {word}"), Fields(sorted(rows))]
        if blocks or any(word in map(_bare, [cmd.key, *cmd.aliases]) for cmd in commands):
            return blocks
        names = [*(command.key for command in ours), *rule_pages.written_topics()]
        begun = {_bare(name): name for name in names if word and _bare(name).startswith(word)}
        if len(begun) == 1:
            return self._lookup(next(iter(begun)), commands)
        close = nearest(typed, names)
        written = self.collect_topics(self.caller, mode="query")[1:]
        if close and not any(word in topics for topics in written):
            return [f"No help for {quoted(typed)}. Did you mean {close}?"]
        return []


class CmdNoMatch(GuardedCommand):
    """A line that is no command."""

    key = CMD_NOMATCH
    auto_help = False

    def run(self) -> None:
        word = plain(self.raw_string).partition(" ")[0]
        word = word[:1] + word[1:].partition("/")[0]
        usable = [cmd for cmd in self.cmdset if cmd.auto_help and cmd.access(self.caller, "cmd")]
        by_name = {name.lstrip(_MARKS): name for cmd in usable for name in (cmd.key, *cmd.aliases)}
        close = nearest(word.lstrip(_MARKS), by_name)
        hint = f"Did you mean {by_name[close]}?" if close else "Type help to see them all."
        self.reply(f"No command {quoted(word)}. {hint}")
