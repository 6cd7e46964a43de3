"""Help for commands and rules, and the answer to a line that is neither."""

from collections.abc import Iterable, Sequence
from inspect import cleandoc
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.default import help as stock

from maple_shade.commands import paging
from maple_shade.commands.base import GameCommand, GuardedCommand
from maple_shade.commands.community.unsent import ProseKeeper
from maple_shade.rules.names import fold, nearest
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.habits import HabitualLine, read_habit
from maple_shade.syntax.prose import is_plainly_prose, is_prose
from maple_shade.wording.blocks import Block, Fields, Heading, MessageKind
from maple_shade.wording.fitting import fitted, is_aligned, refilled
from maple_shade.wording.kernel import named_pages, rule_pages, text_help
from maple_shade.wording.layout import WIDTH, Screen
from maple_shade.wording.player_text import defused, plain, unclickable
from maple_shade.wording.tags import untagged
from maple_shade.world import house_rules
from maple_shade.world.kernel import messages, roles
from maple_shade.world.kernel.roles import Role

GROUPS = (
    "Getting started",
    "Talk",
    "People",
    "Scenes",
    "Sheet",
    "Dice",
    "Time and money",
    "Powers",
    "Tactics",
    "Fights",
    "Staff and mail",
    "Building",
    "Storytelling",
)
_MARKS = "+@/"
_LONGEST_QUERY = 100
_MOST_SUGGESTED = 8
_TAKE_A_PASSWORD = (
    *("connect", "conn", "con", "co", "login", "create", "cr"),
    *("password", "userpassword"),
)


def _bare(name: str) -> str:
    return fold(name.lstrip(_MARKS))


def _page(command: Any) -> list[Block]:
    summary, *rest = cleandoc(command.__doc__).splitlines()
    return [Heading(f"{command.key}: {summary}"), *refilled(rest)]


def _apart(first: list[Block], second: list[Block]) -> list[Block]:
    return [*first, "", *second] if first else second


def _summary(command: Any) -> str:
    return cleandoc(command.__doc__).splitlines()[0]


def _names(topic: Any) -> list[str]:
    """Of a command, a written topic or a category."""
    aliases = getattr(topic, "aliases", ())
    return [topic.key, *(aliases.all() if hasattr(aliases, "all") else aliases)]


def _has_habits(commands: Iterable[Any]) -> bool:
    """A host's game has none."""
    return any(command.key == "+habits" for command in commands)


class PlainSearch:
    """Evennia's help builds an index for each search, and runs what is typed as a query."""

    def do_search(self, query: str, entries: Sequence[Any]) -> tuple[Any, list[str]]:
        named = (topic for topic in entries if _bare(query) in map(_bare, _names(topic)))
        return next(named, None), []


class CmdHelp(PlainSearch, stock.CmdHelp):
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
        if len(typed) > _LONGEST_QUERY:
            blocks: list[Block] = [f"help takes at most {_LONGEST_QUERY} characters after it."]
        else:
            blocks = self._lookup(typed, usable) if typed else self._index(usable)
        if blocks:
            messages.send([self.caller], *blocks, kind=MessageKind.HELP)
        else:
            super().func()

    @property
    def _screen(self) -> Screen:
        return messages.screen_of(self.session) if self.session else Screen()

    def client_width(self) -> int:
        # A client can claim any width, and Evennia draws rules across the whole of it.
        return min(self._screen.width, WIDTH)

    def format_help_entry(self, topic: str = "", help_text: str = "", **options: Any) -> str:
        lines = unclickable(help_text).split("\n")
        if any(_bare(topic.partition("/")[0]) == _bare(command.key) for command in self.cmdset):
            lines = refilled(cleandoc("\n".join(lines)).split("\n"))
        lines = [untagged(line, start=1) for line in lines]
        lines = [line if is_aligned(line) else defused(line) for line in lines]
        if not (self._screen.linear or self._screen.wraps_itself):
            lines = list(fitted(lines, self._screen.width))
        # Evennia's grid of them is wider than a narrow window.
        if subtopics := options.pop("subtopics", None):
            lines += ["", "Subtopics: " + ", ".join(f"{topic}/{one}" for one in subtopics)]
        return str(super().format_help_entry(topic, "\n".join(lines), **options))

    def _written(self, mode: str) -> list[Any]:
        """The topics that this game's staff have written, and that the reader may see."""
        _, stored, filed = self.collect_topics(self.caller, mode=mode)
        return [*stored.values(), *filed.values()]

    @property
    def _builds(self) -> bool:
        return roles.holds(self.caller, Role.BUILDER)

    def _group(self, command: Any) -> str:
        """A builder's command that anyone has some use for is elsewhere for those who are none."""
        elsewhere = getattr(command, "players_category", None)
        return str(elsewhere if elsewhere and not self._builds else command.help_category).lower()

    def _index(self, commands: list[Any]) -> list[Block]:
        def keys(found: Iterable[Any]) -> str:
            return " ".join(sorted({command.key for command in found}, key=_bare))

        held = {role for role in Role if roles.holds(self.caller, role)}
        commands = [cmd for cmd in commands if getattr(cmd, "role", Role.PLAYER) in held]
        ours = [group.lower() for group in GROUPS]
        rows = [
            (group, keys(cmd for cmd in commands if self._group(cmd) == group.lower()))
            for group in GROUPS
        ]
        rows.append(("Other", keys(cmd for cmd in commands if self._group(cmd) not in ours)))
        rows.append(("Rules", ", ".join(rule_pages.written_topics())))
        rows.append(("Writing", ", ".join(text_help.TOPICS)))
        rows.append(("Topics", ", ".join(sorted(topic.key for topic in self._written("list")))))
        return [
            Heading("Help: type help and a command, a group or a rule"),
            Fields(rows),
            "New here? +tutorial lets you try the rules, and +chargen makes your character.",
            *(["From another MUSH? See help habits."] if _has_habits(commands) else []),
        ]

    def _lookup(self, typed: str, commands: list[Any]) -> list[Block]:
        word = _bare(typed.lstrip(_MARKS).partition("/")[0])
        if not self._builds:
            pages = {_bare(cmd.key): getattr(cmd, "players_page", None) for cmd in commands}
            word = pages.get(word) or word
        ours = [command for command in commands if isinstance(command, GuardedCommand)]
        named = [cmd for cmd in ours if word in map(_bare, [cmd.key, *cmd.aliases])]
        blocks = [block for command in named for block in _page(command)]
        if blocks and typed[0] in _MARKS:
            return blocks
        for topic in rule_pages.written_topics():
            if word.replace(" ", "") == topic.replace(" ", ""):
                blocks = _apart(blocks, rule_pages.page(house_rules.book(), topic))
        if by_name := named_pages.pages(house_rules.book(), lambda name: fold(name) == word):
            blocks = _apart(blocks, by_name)
        grouped = [command for command in ours if self._group(command) == word]
        if grouped and (self._builds or word != "building"):
            rows = [(command.key, _summary(command)) for command in grouped]
            blocks = _apart(blocks, [Heading(f"Commands: {word}"), Fields(sorted(rows))])
        return blocks or self._elsewhere(typed, word, commands)

    def _elsewhere(self, typed: str, word: str, commands: list[Any]) -> list[Block]:
        """Nothing, once `topic` names a page that Evennia is to show."""
        readable = [one for one in commands if isinstance(one, GuardedCommand) or self._reads(one)]
        topics = [*readable, *self._written("query")]
        known = {_bare(name): name for topic in topics for name in _names(topic)}
        groups = {self._group(topic) for topic in topics} - (
            set() if self._builds else {"building"}
        )
        if word in known or word in groups:
            self.topic = word
            return []
        if page := text_help.PAGES.get(typed.lower()):
            return page
        if _has_habits(commands) and (habit := read_habit(typed)) and not habit.rest:
            return self._of_a_habit(habit, commands)
        names = [*(topic.key for topic in topics), *rule_pages.written_topics()]
        # What staff add takes no short form away from a command or a topic.
        if not any(_bare(name).startswith(word) for name in names):
            names += named_pages.names_for(house_rules.book(), word)
        begun = {_bare(name): name for name in names if word and _bare(name).startswith(word)}
        if len(begun) == 1:
            return self._lookup(next(iter(begun)), commands)
        close = [*begun.values()] or [*filter(None, [nearest(typed, names)])]
        mentions = [
            topic.key for topic in topics if word in topic.search_index_entry["text"].lower()
        ]
        hint = "Type help to see what there is."
        if close:
            hint = f"Did you mean {listed(sorted(close)[:_MOST_SUGGESTED], 'or')}?"
        elif word and mentions:
            hint = f"It comes up in {listed(sorted(mentions)[:_MOST_SUGGESTED])}."
        return [f"No help for {quoted(typed)}. {hint}"]

    def _of_a_habit(self, found: HabitualLine, commands: list[Any]) -> list[Block]:
        """The page of what it stands for. As _elsewhere, nothing if that is Evennia's."""
        ours = found.habits[0].stands_for
        if not ours or ours.startswith("<"):
            return [found.advice]
        if ours.startswith("help +"):
            return self._lookup(ours.removeprefix("help "), commands)
        page = self._lookup(ours.split()[0], commands)
        return page and _apart([f"Here, {found.name} stands for: {ours}"], page)

    def _reads(self, command: Any) -> bool:
        return bool(self.can_read_topic(command, self.caller))


class CmdMore(GameCommand):
    """
    Read the next page of a long reply.

    Usage:
      +more

    Example:
      +more

    A page holds up to 200 lines or 16,000 characters. You can type other
    commands in between; only another long reply takes this one's place.
    """

    key = "+more"
    help_category = "Getting started"

    def do(self) -> None:
        self.takes_nothing()
        if not paging.read_on(self.caller):
            self.reply("There is no more to read.")


class CmdNoMatch(ProseKeeper):
    """A line that is no command."""

    key = CMD_NOMATCH
    auto_help = False

    def prose(self) -> tuple[str, str] | None:
        line = self.raw_string.strip()
        if not is_prose(line):
            return None
        may_hold_a_password = nearest(line.split()[0], _TAKE_A_PASSWORD)
        return None if may_hold_a_password and not is_plainly_prose(line) else (line, "")

    def run(self) -> None:
        word = plain(self.raw_string).partition(" ")[0]
        word = word[:1] + word[1:].partition("/")[0]
        usable = [cmd for cmd in self.cmdset if cmd.auto_help and cmd.access(self.caller, "cmd")]
        by_name = {name.lstrip(_MARKS): name for cmd in usable for name in (cmd.key, *cmd.aliases)}
        close = nearest(word.lstrip(_MARKS), by_name)
        hint = f"Did you mean {by_name[close]}?" if close else "Type help to see them all."
        raise Refusal(f"No command {quoted(word)}. {hint}")
