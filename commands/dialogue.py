"""An exchange with one connection, which may wait for a thread or for an answer.

It is no action of the game's. Its line may hold a password, so it is never journaled or logged.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.db import close_old_connections
from evennia.commands.cmdhandler import CMD_NOINPUT, CMD_NOMATCH, cmdhandler
from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command
from evennia.commands.default.muxcommand import MuxCommand
from evennia.server.serversession import ServerSession
from evennia.utils import logger
from evennia.utils.ansi import strip_ansi
from twisted.internet import reactor
from twisted.internet.defer import DeferredLock, maybeDeferred
from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure

from maple_shade.commands import pacing
from maple_shade.rules.refusal import OUR_FAULT, Refusal
from maple_shade.wording.blocks import Block
from maple_shade.world.accounts import logins
from maple_shade.world.kernel import evennia_memory, outage, schedule, storing, time_zones
from maple_shade.world.kernel.storage_faults import StorageFault

_YES = ("y", "yes", "")
_NO = ("n", "no")
# However many log in at once, they take one core between them.
_one_at_a_time = DeferredLock()


class Dialogue:
    def __init__(self, session: ServerSession) -> None:
        self.session = session

    @property
    def address(self) -> str:
        return logins.address_of(self.session)

    def say(self, *blocks: Block) -> None:
        logins.tell(self.session, *blocks)

    def attempt(self, step: Callable[[], object]) -> None:
        """If the connection is still there, take the step whole, or else say why not."""
        if not logins.is_open(self.session):
            return
        try:
            with time_zones.reading_as(lambda: self.session.account), storing.all_or_nothing():
                storing.if_taken_back(evennia_memory.restorer(self.session))
                step()
        except StorageFault as fault:
            outage.explain([self.session], fault)
        except Refusal as refusal:
            self.say(*refusal.reasons)
        except Exception:
            logger.log_trace(f"Answering {self.session}")
            self.say(OUR_FAULT)

    def next_turn(self, step: Callable[[], object]) -> None:
        """Let other players have a turn first. This one's lines wait."""
        release = pacing.hold_sessions([self.session])

        def resume() -> None:
            self.attempt(step)
            release()

        schedule.soon(resume)

    def in_thread[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """For hashing. Clients send their next lines without waiting, so those are held."""
        release = pacing.hold_sessions([self.session])

        def begin() -> Any:
            return _in_thread(work) if logins.is_open(self.session) else None

        def finish(result: T | Failure) -> None:
            self.attempt(
                result.raiseException if isinstance(result, Failure) else lambda: then(result)
            )
            release()

        queued: Any = _one_at_a_time.run(begin)
        queued.addBoth(finish)

    def confirm(
        self, question: str, then: Callable[[], object], otherwise: str, *, grave: bool = False
    ) -> None:
        """Only a yes goes ahead. A line that is no answer calls it off, and is run as typed."""
        agreeing = ("yes",) if grave else _YES

        def answered(line: str) -> None:
            answer = line.strip().lower()
            if answer in agreeing:
                self.attempt(then)
                return
            self.say(otherwise)
            if answer not in (*_YES, *_NO):
                cmdhandler(self.session, line, session=self.session)

        self.session.ndb.on_answer, self.session.ndb.refused = answered, False
        self.session.cmdset.add(_Listening)
        self.say(f"{question} {'yes/[no]' if grave else '[Y]/N'}")


class _Answer(Command):
    key = CMD_NOMATCH
    aliases = (CMD_NOINPUT,)
    auto_help = False

    def func(self) -> None:
        answered, self.session.ndb.on_answer = self.session.ndb.on_answer, None
        self.session.cmdset.remove(_Listening)
        # A line that a nick made too long arrives empty, which would be a yes.
        answered("no" if self.session.ndb.refused and not self.raw_string else self.raw_string)


class _Listening(CmdSet):
    """On the connection. Evennia's own questions stay with a character until its next login."""

    key = "listening"
    priority = 200
    mergetype = "Replace"
    no_objs = no_exits = True

    def at_cmdset_creation(self) -> None:
        self.add(_Answer)


class DialogueCommand(MuxCommand):
    """Only its own player can use it: not `force`, nor a storyteller who acts as an NPC."""

    dialogue: Dialogue

    def run(self) -> None:
        raise NotImplementedError

    def func(self) -> None:
        if self.session is None:
            self.msg(f"Only someone who types it for themselves can use {self.key}.")
            return
        self.dialogue = Dialogue(self.session)
        self.dialogue.attempt(self.run)

    def chosen(self, *known: str) -> set[str]:
        """The switches that were given. A wrong one is not quoted, as it may be a password."""
        found = {name for name in known for typed in self.switches if _begins(name, typed)}
        if not all(any(_begins(name, typed) for name in known) for typed in self.switches):
            raise Refusal(f"{self.key} has no such switch. See help {self.key}.")
        return found

    def record(self, deed: str) -> None:
        logger.log_sec(f"{deed} (Caller: {self.account}, IP: {self.dialogue.address}).")


def refusal_of(problems: Iterable[object]) -> Refusal:
    """Evennia's reasons, which come with colours and line breaks."""
    return Refusal(*(" ".join(strip_ansi(str(problem)).split()) for problem in problems))


def _begins(name: str, typed: str) -> bool:
    return bool(typed) and name.startswith(typed.lower())


def _in_thread(work: Callable[[], object]) -> object:
    def with_own_connection() -> object:
        try:
            return work()
        finally:
            close_old_connections()

    # With no reactor, as in `evennia shell`, nobody is kept waiting and no thread would report.
    running = reactor.running  # type: ignore[attr-defined]
    return deferToThread(with_own_connection) if running else maybeDeferred(work)  # type: ignore[no-untyped-call]
