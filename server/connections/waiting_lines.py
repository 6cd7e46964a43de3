"""The Portal keeps each typed line until a Server has run it, through a reload or a crash."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import evennia
from django.conf import settings
from evennia.server.portal import amp
from twisted.internet import reactor

from maple_shade.server.connections.line_reports import Stopping
from maple_shade.server.tuning.portal_protocols import PromptAMP
from maple_shade.syntax.habits import is_keep_alive
from maple_shade.wording.blocks import Block, Speech
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.player_text import clean

MOST_LINES = 500
MOST_CHARACTERS = 200_000
_RELEASED_AT_ONCE = 10
"""So that one connection's backlog does not keep the others waiting."""
_HOLDS_A_PASSWORD = re.compile(
    r"\s*[@&+/]*((con*|con+ect|log[io]n|cr|cre|create)\s.{0,300}$"
    r"|(user)?(pas+w|(pas+|p[asword]{5,8})\s.*=))",
    re.IGNORECASE,
)
"""As in the web client's drafts.js."""

type Send = Callable[[Any, str, int], object]
"""Gives the Server a connection's line, with its ticket."""


@dataclass(frozen=True, slots=True)
class _Line:
    ticket: int
    text: str
    typed_at: float


def tell(session: Any, *blocks: Block) -> None:
    # Unbroken, so that a line can be copied and sent again.
    text = render(blocks, Screen(linear=True))
    session.sessionhandler.data_out(session, text=[[text], {}])


def shown(session: Any, text: str) -> Speech:
    """A line that was not run, as it is handed back."""
    secret = not session.logged_in or _HOLDS_A_PASSWORD.match(text)
    return Speech("(a line that may hold a password)" if secret else clean(text), "[Yours]")


class _Backlog:
    """One connection's lines, oldest first."""

    def __init__(self, session: Any) -> None:
        self.session = session
        self.sent: dict[int, _Line] = {}
        self.waiting: deque[_Line] = deque()
        self.expiry: Any = None

    def has_room_for(self, text: str) -> bool:
        characters = len(text) + sum(len(line.text) for line in self.waiting)
        return len(self.waiting) < MOST_LINES and characters <= MOST_CHARACTERS

    def hand_back(self, why: str, lines: Iterable[_Line]) -> None:
        tell(self.session, f"[Link] {why}", *(shown(self.session, line.text) for line in lines))


class WaitingRoom:
    def __init__(self, clock: Any) -> None:
        self._clock = clock
        self._send: Send | None = None
        self._tickets = itertools.count(1)
        self._backlogs: dict[int, _Backlog] = {}
        self._senders: dict[int, _Backlog] = {}
        """By ticket, for the lines that the Server has."""
        self._unrun: dict[int, list[Speech]] = {}
        """By account, what was still waiting when its connection closed."""

    def take(self, session: Any, text: str) -> None:
        if not (backlog := self._backlogs.get(session.sessid)):
            backlog = self._backlogs[session.sessid] = _Backlog(session)
        line = _Line(next(self._tickets), text, self._clock.seconds())
        if self._send and not backlog.waiting:
            self._pass_on(backlog, line)
        elif is_keep_alive(text) or text.strip() == settings.IDLE_COMMAND:  # type: ignore[misc]
            return
        elif not backlog.has_room_for(text):
            limit = f"At most {MOST_LINES} lines or {MOST_CHARACTERS:,} characters can wait"
            backlog.hand_back(f"{limit}, so this was not run:", [line])
        else:
            backlog.waiting.append(line)
            if len(backlog.waiting) == 1:
                self._begin_wait(backlog)

    def done(self, ticket: int) -> None:
        if backlog := self._senders.pop(ticket, None):
            del backlog.sent[ticket]
            self._release(backlog)

    def server_ready(self, send: Send) -> None:
        self._send = send
        for backlog in self._backlogs.values():
            self._release(backlog)

    def server_stopping(self) -> None:
        for backlog, unrun in self._recall():
            backlog.waiting.extendleft(reversed(unrun))
            self._begin_wait(backlog)

    def server_lost(self) -> None:
        """It may have stored a line and died before saying so, so none is sent again."""
        for backlog, doubtful in self._recall():
            why = "The game stopped, and may not have run this. Check before you repeat it:"
            backlog.hand_back(why, doubtful)

    def hung_up(self, session: Any) -> None:
        """Their last words go ahead of the news that they have left."""
        if backlog := self._backlogs.pop(session.sessid, None):
            while self._send and backlog.waiting:
                self._pass_on(backlog, backlog.waiting.popleft())
            if backlog.waiting and session.logged_in:
                unrun = self._unrun.setdefault(session.uid, [])
                unrun += [shown(session, line.text) for line in backlog.waiting]
            backlog.waiting.clear()
            for ticket in backlog.sent:
                del self._senders[ticket]
            self._watch_age(backlog)

    def return_unrun(self, sessions: Iterable[Any]) -> None:
        for session in sessions if self._unrun else ():
            if session.logged_in and (lines := self._unrun.pop(session.uid, None)):
                why = "Your link closed while the game was away, so this was not run:"
                tell(session, f"[Link] {why}", *lines)

    def _recall(self) -> list[tuple[_Backlog, list[_Line]]]:
        """Stop sending, and take back every line that is not done."""
        self._send = None
        self._senders.clear()
        recalled = [(one, [*one.sent.values()]) for one in self._backlogs.values() if one.sent]
        for backlog, _ in recalled:
            backlog.sent.clear()
        return recalled

    def _pass_on(self, backlog: _Backlog, line: _Line) -> None:
        assert self._send
        backlog.sent[line.ticket], self._senders[line.ticket] = line, backlog
        self._send(backlog.session, line.text, line.ticket)

    def _release(self, backlog: _Backlog) -> None:
        while self._send and backlog.waiting and len(backlog.sent) < _RELEASED_AT_ONCE:
            self._pass_on(backlog, backlog.waiting.popleft())
        self._watch_age(backlog)

    def _begin_wait(self, backlog: _Backlog) -> None:
        tell(backlog.session, "[Link] The game is away. What you type will run when it is back.")
        self._watch_age(backlog)

    def _watch_age(self, backlog: _Backlog) -> None:
        if backlog.expiry and backlog.expiry.active():
            backlog.expiry.cancel()
        if backlog.waiting:
            due = backlog.waiting[0].typed_at + settings.MAPLE_HOLD_SECONDS
            wait = max(0, due - self._clock.seconds())
            backlog.expiry = self._clock.callLater(wait, self._expire, backlog)

    def _expire(self, backlog: _Backlog) -> None:
        # The later lines too, since they may count on the first: a pose, on a move.
        backlog.hand_back("The game was away too long, so this was not run:", backlog.waiting)
        backlog.waiting.clear()


_room = WaitingRoom(reactor)


class HoldingAMP(PromptAMP):
    """Lines get here after the limit on their rate, so a backlog is not counted twice."""

    def send_MsgPortal2Server(self, session: Any, **message: Any) -> Any:
        texts, _ = message.pop("text", ((), {}))
        if texts and isinstance(texts[0], str) and session.sessid in evennia.PORTAL_SESSION_HANDLER:
            _room.take(session, texts[0].rstrip("\r\n"))
        return super().send_MsgPortal2Server(session, **message) if message else None

    def send_AdminPortal2Server(self, session: Any, operation: str = "", **details: Any) -> Any:
        if operation == amp.PDISCONN:
            _room.hung_up(session)
        answer = super().send_AdminPortal2Server(session, operation, **details)
        if operation == amp.PSYNC:
            # The Server reads in order, so it will know every connection before any line.
            _room.server_ready(self._send_line)
        return answer

    def _send_line(self, session: Any, text: str, ticket: int) -> None:
        super().send_MsgPortal2Server(session, text=[[text], {"ticket": ticket}])

    def connectionLost(self, reason: Any = None) -> None:
        if self.factory.server_connection is self:
            _room.server_lost()
        super().connectionLost(reason)

    @amp.AdminServer2Portal.responder  # type: ignore[untyped-decorator]
    def portal_receive_adminserver2portal(self, packed_data: bytes) -> Any:
        """News of a login comes this way."""
        answer = super().portal_receive_adminserver2portal(packed_data)
        _room.return_unrun(evennia.PORTAL_SESSION_HANDLER.values())
        return answer

    def line_done(self, ticket: int) -> None:
        _room.done(ticket)

    @Stopping.responder
    def server_stopping(self) -> dict[str, object]:
        _room.server_stopping()
        return {}
