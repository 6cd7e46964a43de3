"""Keeping a player's lines in order while one of their commands is still at work."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from evennia.utils import logger

from maple_shade.world import schedule
from maple_shade.world.recording import Thing


def hold(player: Thing) -> Callable[[], None]:
    """Queue what they type, until the function that this returns is called."""
    return hold_sessions(player.sessions.all())


def hold_sessions(connected: Iterable[Any]) -> Callable[[], None]:
    """Holds can overlap. The lines run when the last of them is released."""
    sessions = list(connected)
    for session in sessions:
        session.ndb.holds = (session.ndb.holds or 0) + 1
        if session.ndb.held_lines is None:
            session.ndb.held_lines = []

    def release() -> None:
        for session in sessions:
            session.ndb.holds -= 1
            if session.ndb.holds:
                continue
            waiting, session.ndb.held_lines = session.ndb.held_lines or [], None
            for run in waiting:
                if session.sessid in session.sessionhandler:
                    in_turn(session, run)

    return release


def gradually(player: Thing, steps: Iterator[None]) -> None:
    """Take one step to each turn of the reactor, so that only this player waits."""
    release = hold(player)

    def step() -> None:
        try:
            next(steps)
        except StopIteration:
            release()
        except Exception:
            logger.log_trace(f"Working for {player}")
            release()
        else:
            schedule.soon(step)

    schedule.soon(step)


def in_turn(session: Any, run: Callable[[], object]) -> None:
    if session.ndb.held_lines is None:
        run()
    else:
        session.ndb.held_lines.append(run)
