"""The habits that every command shares."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from evennia.commands.command import Command
from evennia.utils import logger

from maple_shade.commands import paging
from maple_shade.commands.name_tables import share_names
from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import choose, fold
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import OUR_FAULT, Refusal
from maple_shade.wording.blocks import Block
from maple_shade.wording.player_text import inline, plain
from maple_shade.world import fights, house_rules
from maple_shade.world.kernel import messages, outage, roles, schedule
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.storage_faults import StorageFault
from maple_shade.world.models import Sheet

_LONGEST_SAID = 200
_OPEN = "cmd:all()"
_SWITCHES = re.compile(r"((?: */ *[\w-]*)*)(.*)", re.DOTALL)


def split(text: str, mark: str) -> tuple[str, str]:
    left, _, right = text.partition(mark)
    return left.strip(), right.strip()


def split_name(text: str, mark: str) -> tuple[str, str]:
    """For `[name<mark>]rest`: with no mark, the name is empty."""
    return split(text, mark) if mark in text else ("", text.strip())


def said(typed: str) -> str:
    """A player's title or short reason, fit to stand inside one of the game's own lines."""
    return inline(typed, "That", _LONGEST_SAID)


def goes_through(typist: paging.Reader, run_line: Callable[[], object]) -> bool:
    """Run a line that they caused, and say whether it went unrefused."""
    sessions = roles.player_of(typist).sessions.all()
    for session in sessions:
        session.ndb.refused = False
    run_line()
    return not any(session.ndb.refused for session in sessions)


class GuardedCommand(Command):
    """Runs as one action. A refusal or an error changes nothing, and says so in words."""

    locks = _OPEN
    arg_regex: str | None = r"(?![^\W\d])"
    role: ClassVar[Role] = Role.PLAYER
    """Who may use it, and so finds it in the help's index."""
    instead: ClassVar[str] = ""
    """What to type, for those who may not."""
    open_to_runners: ClassVar[bool] = False
    """Whether a scene's runner may have their own NPC type it."""
    actor: Actor

    _optimize = share_names

    def access(self, srcobj: Any, access_type: str = "cmd", *args: Any, **options: Any) -> bool:
        # Evennia compiles an expression each time that it checks a lock, even an open one.
        is_open = access_type == "cmd" and self.lock_storage == _OPEN
        return is_open or bool(super().access(srcobj, access_type, *args, **options))

    def run(self) -> None:
        raise NotImplementedError

    def func(self) -> None:
        try:
            with schedule.acting(self.caller, plain(self.raw_string)) as self.actor:
                self.run()
        except StorageFault as fault:
            outage.explain(roles.player_of(self.caller).sessions.all(), fault)
            messages.note_refusal(self.caller)
        except Refusal as refusal:
            self.reply(*refusal.reasons)
            messages.note_refusal(self.caller)
        except Exception:
            # Not the line, which may be private talk or a misspelt `password`.
            logger.log_trace(f"{self.caller} typed {self.key}")
            self.reply(OUR_FAULT)
            messages.note_refusal(self.caller)

    def reply(self, *blocks: Block) -> None:
        paging.show(self.caller, blocks)

    def report(self, about: Sheet, *blocks: Block) -> None:
        """To the typist, and to whoever it happened to."""
        messages.send([self.caller, about.puppet], *blocks)
        messages.keep_for_login([about], blocks)

    @property
    def book(self) -> Rulebook:
        return house_rules.book()


class GameCommand(GuardedCommand):
    """`+key/verb/flag text` runs `do_<verb>`; with no verb, `do`."""

    verbs: ClassVar[Mapping[str, Role]] = {}
    flags: ClassVar[Mapping[str, str]] = {}
    """Each spelling of a switch that only adjusts the verb, and the flag that it sets."""
    demands: ClassVar[Mapping[str, fights.Demand]] = {}
    """What each verb asks of the character, with "" for no verb."""

    text: str
    chosen: set[str]

    def do(self) -> None:
        raise NotImplementedError

    def read_switches(self, args: str) -> tuple[list[str], str]:
        """The full name of each switch, and the text after them."""
        found = _SWITCHES.match(plain(args))
        assert found
        switches = [self.switch(typed) for typed in found[1].split("/") if typed.strip()]
        return switches, found[2].strip()

    @property
    def as_typed(self) -> str:
        """The text as it was typed, for a pose: with its own spacing, quotes and dashes."""
        found = _SWITCHES.match(self.args.replace("\N{NO-BREAK SPACE}", " ").strip())
        assert found
        return found[2].strip()

    def run(self) -> None:
        switches, self.text = self.read_switches(self.args)
        self.chosen = {self.flags[name] for name in switches if name in self.flags}
        verbs = list(dict.fromkeys(name for name in switches if name in self.verbs))
        if len(verbs) > 1:
            raise Refusal(f"Choose one of {listed((f'/{verb}' for verb in verbs), 'or')}.")
        self.verb = verbs[0] if verbs else ""
        self.actor.must_be(self.verbs.get(self.verb, self.role), f"use {self.form}", self.instead)
        if demand := self.demands.get(self.verb):
            fights.refuse_unless_able(self.actor.sheet, demand)
        getattr(self, f"do_{self.verb}" if self.verb else "do")()

    @property
    def form(self) -> str:
        return f"{self.key}/{self.verb}" if self.verb else str(self.key)

    def switch(self, typed: str) -> str:
        known = {**self.verbs, **self.flags}
        if not known:
            raise Refusal(f"{self.key} has no switch {quoted(typed.strip())}, nor any other.")
        begun = [name for name in known if fold(name).startswith(fold(typed))]
        if begun and len({self.flags.get(name, name) for name in begun}) == 1:
            return begun[0]
        return choose(typed.strip(), known, "switch", f"help {self.key} lists them.")

    def needs(self, usage: str, *parts: str) -> None:
        """Refuse a line that lacks any of these parts."""
        if not all(parts):
            raise Refusal(f"Something is missing. Type: {self.form} {usage}")

    def both(self, usage: str) -> tuple[str, str]:
        """The two sides of `left=right`."""
        left, right = split(self.text, "=")
        self.needs(usage, left, right)
        return left, right

    def takes_nothing(self) -> None:
        if self.text:
            raise Refusal(f"{self.form} takes nothing after it. See help {self.key}.")


class MarkedCommand(GameCommand):
    """Answers only with its +, because the bare name is another command's."""

    def match(self, cmdname: str, include_prefixes: bool = True) -> tuple[Any, Any]:
        typed, name = super().match(cmdname, include_prefixes)
        return (typed, name) if typed == name else (None, None)
