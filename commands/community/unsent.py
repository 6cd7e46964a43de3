"""Prose that was typed without a mark: it runs nothing, and is kept to be sent as a pose."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from functools import partial

from evennia.commands.cmdhandler import cmdhandler
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession

from maple_shade.commands.base import GameCommand, GuardedCommand
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.prose import wants_a_name
from maple_shade.wording.blocks import Block, Heading, Offer, Speech
from maple_shade.wording.player_text import plain, spoken
from maple_shade.world import recording
from maple_shade.world.kernel import death
from maple_shade.world.kernel.roles import Role

MOST_KEPT = 10
_ATTRIBUTE = "unsent_prose"
_PREVIEW = 28


@dataclass(frozen=True, slots=True)
class HeldProse:
    number: int
    text: str
    command: str
    """The line that would have run, with any nick filled in. Empty if there is none."""


def _kept(body: DefaultObject) -> tuple[int, list[HeldProse]]:
    """The last number given out, and the lines. No number comes twice, so an old button is safe."""
    last, rows = body.attributes.get(_ATTRIBUTE, default=(0, ()))
    return last, [HeldProse(*row) for row in rows]


def _store(body: DefaultObject, last: int, lines: list[HeldProse]) -> None:
    body.attributes.add(_ATTRIBUTE, (last, tuple(map(astuple, lines[-MOST_KEPT:]))))


def _as_pose(text: str, name: str) -> str:
    """The command that shows it with the name in front, once."""
    if named := re.match(rf"{re.escape(name)}\b", text):
        rest = text[named.end() :]
        return f"pose{rest}" if rest.startswith(" ") else f"semipose {rest}"
    return f"pose {text[0].lower()}{text[1:]}" if wants_a_name(text) else f"pose {text}"


def _preview(text: str) -> str:
    words = plain(spoken(text))
    return words if len(words) <= _PREVIEW else f"{words[:_PREVIEW].rstrip()}..."


def _choices(line: HeldProse, name: str) -> Iterator[tuple[str, str]]:
    """The likeliest first."""
    text, number = line.text, line.number
    if re.match(rf"{re.escape(name)}\b", text):
        yield f"Pose: {_preview(text)}", f"+unsent/pose {number}"
    else:
        with_name = f"{name} {text[0].lower()}{text[1:]}"
        ways = [(f"Pose: {_preview(text)}", f"+unsent/emit {number}")]
        if text[0].islower() or wants_a_name(text):
            first = text[0].islower() and wants_a_name(text)
            ways.insert(
                0 if first else 1, (f"Pose: {_preview(with_name)}", f"+unsent/pose {number}")
            )
        yield from ways
    if line.command:
        yield "Run it as a command", f"+unsent/run {number}"


class ProseKeeper(GuardedCommand):
    """Refuses a line, and offers it as a pose if it reads like one."""

    auto_help = False

    def prose(self) -> tuple[str, str] | None:
        """The text to keep, and the command that it would have run."""
        raise NotImplementedError

    def func(self) -> None:
        # Outside the action, since its refusal would take back the keeping too.
        super().func()
        if self.caller.sessions.count() and (prose := self.prose()):
            last, lines = _kept(self.caller)
            line = HeldProse(last + 1, *prose)
            _store(
                self.caller, line.number, [*(one for one in lines if one.text != line.text), line]
            )
            offer = Offer(line.text, [*_choices(line, self.caller.key)])
            self.reply("[Not sent] Nobody saw that. It is kept, if you meant it as a pose:", offer)


class HeldBack(ProseKeeper):
    """Runs in the place of a command whose name only happened to begin a sentence."""

    key = "held back"
    typed: str
    name: str

    def run(self) -> None:
        raise Refusal(
            f"That reads like a pose, so {quoted(self.name)} was not run. A pose begins with :"
        )

    def prose(self) -> tuple[str, str]:
        return self.typed, self.raw_string.strip()


class CmdUnsent(GameCommand):
    """
    Send what you wrote without a : in front, which the game held back.

    Usage:
      +unsent                    what is kept
      +unsent/pose [<number>]    send it with your name in front
      +unsent/emit [<number>]    send it as you wrote it
      +unsent/run [<number>]     run it as a command after all
      +unsent/drop [<number>]    forget it

    Example:
      +unsent

    With no number it is the latest. Your last 10 are kept until you use them.
    """

    key = "+unsent"
    help_category = "Talk"
    verbs = dict.fromkeys(("pose", "emit", "run", "drop"), Role.PLAYER)

    def do(self) -> None:
        self.takes_nothing()
        blocks: list[Block] = []
        for line in _kept(self.caller)[1]:
            blocks += [Heading(f"Not sent, number {line.number}"), Speech(spoken(line.text))]
            blocks.append(Offer(line.text, [*_choices(line, self.caller.key)]))
        self.reply(*blocks or ["Nothing of yours is waiting to be sent."])

    def do_pose(self) -> None:
        self._must_be_heard(narrating=False)
        self._then_type(_as_pose(self._take().text, self.caller.key))

    def do_emit(self) -> None:
        self._must_be_heard(narrating=True)
        self._then_type(f"@emit {self._take().text}")

    def do_run(self) -> None:
        if not (line := self._take()).command:
            raise Refusal("That is no command, or it has been run already.")
        # The command may refuse it, so the text stays.
        last, lines = _kept(self.caller)
        lines.append(replace(line, command=""))
        _store(self.caller, last, sorted(lines, key=lambda one: one.number))
        self._then_type(line.command)

    def do_drop(self) -> None:
        self.reply(f"Number {self._take().number} is forgotten.")

    def _must_be_heard(self, narrating: bool) -> None:
        """The pose itself would be refused too late to keep the text."""
        self.actor.here()
        death.refuse_speech(self.actor, narrating)

    def _take(self) -> HeldProse:
        last, lines = _kept(self.caller)
        # Never an earlier one, or typing it twice would send what was passed over.
        number = whole_number(self.text, "The number", 1, 999_999) if self.text else last
        if not (found := [line for line in lines if line.number == number]):
            raise Refusal("No such line is kept. To see those that are: +unsent")
        _store(self.caller, last, [line for line in lines if line.number != number])
        return found[0]

    def _then_type(self, line: str) -> None:
        # It is an action of its own.
        recording.after_commit(partial(insist, self.caller, self.session, line))


def insist(body: DefaultObject, session: ServerSession | None, line: str) -> None:
    """Run a line as it stands, taking it for neither prose nor another server's command."""
    line = line.strip()
    body.ndb.insists_on = line
    try:
        cmdhandler(body, line, callertype="object", session=session)
    finally:
        body.ndb.insists_on = None
