"""Keeping a player's lines in order while one of their commands is still at work."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession
from evennia.utils import logger

from maple_shade.world.kernel import schedule

MOST_HELD = 1000


@dataclass(slots=True)
class _Queue:
    holds: int = 0
    lines: deque[Callable[[], object]] = field(default_factory=deque)


def hold(player: DefaultObject) -> Callable[[], None]:
    """Queue what they type, until the function that this returns is called."""
    return hold_sessions(player.sessions.all())


def hold_sessions(connected: Iterable[ServerSession]) -> Callable[[], None]:
    """Holds can overlap. The lines run when the last of them is released."""
    held = [(session, _queue_of(session)) for session in connected]
    for _, queue in held:
        queue.holds += 1

    def release() -> None:
        for session, queue in held:
            queue.holds -= 1
            _work_off(session)

    return release


def gradually(player: DefaultObject, steps: Iterator[None]) -> None:
    """Take one step to each turn of the reactor, so that only this player waits."""
    schedule.stepwise(steps, player, then=hold(player))


def in_turn(session: ServerSession, run: Callable[[], object]) -> bool:
    """Whether it was run or queued."""
    queue = _queue_of(session)
    if not (queue.holds or queue.lines):
        run()
    elif len(queue.lines) < MOST_HELD:
        queue.lines.append(run)
    else:
        session.msg(f"At most {MOST_HELD:,} lines can wait their turn, so that one was dropped.")
        return False
    return True


def _work_off(session: ServerSession) -> None:
    """A slice at a time, so that lines which have piled up do not stall everyone else."""
    queue, stop = _queue_of(session), time.monotonic() + schedule.SLICE_SECONDS
    while queue.lines and not queue.holds and session.sessid in session.sessionhandler:
        if time.monotonic() > stop:
            schedule.soon(lambda: _work_off(session))
            return
        try:
            queue.lines.popleft()()
        except Exception:
            logger.log_trace(f"Running a line that {session} had waiting")


def _queue_of(session: ServerSession) -> _Queue:
    queue: _Queue | None = session.ndb.line_queue
    if queue is None:
        queue = session.ndb.line_queue = _Queue()
    return queue
