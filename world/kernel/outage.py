"""Whether the game can save just now, and who is told. Nothing here needs the database."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from types import TracebackType

import evennia
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections
from django.db.utils import DatabaseErrorWrapper
from django.dispatch import Signal
from evennia.server.serversession import ServerSession
from evennia.utils import logger

from maple_shade.wording.layout import render
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.storage_faults import StorageFault, Trouble, trouble_behind

_REMEDIES = {
    Trouble.FULL: "Free some space there.",
    Trouble.DISK: "Check its free space, any quota, and the system's log.",
    Trouble.READ_ONLY: "Make it writable again.",
    Trouble.LOCKED: "Close that program, or end its transaction.",
    Trouble.UNREACHABLE: "Check that it is running, and that the game can connect to it.",
}
_OVER = "[Storage] The game can save again. Whatever it refused meanwhile must be typed again."

changed = Signal()
"""Sent in the main thread, outside any transaction, as an outage is announced and as it ends."""


@dataclass(slots=True)
class Outage:
    trouble: Trouble
    detail: str
    """The database's own words, for the log."""
    announced: set[Trouble] = field(default_factory=set)


class _Met(threading.local):
    """The database's errors in this thread, caught or not, since they were last forgotten."""

    trouble: Trouble | None = None
    any_error = False

    def forget(self) -> None:
        self.trouble, self.any_error = None, False


met = _Met()
current: Outage | None = None
owed: list[Callable[[], object]] = []
"""Work that could not be refused, such as a logout, and waits for the outage to end."""


@cache
def watch() -> None:
    """Note every error as it leaves the database's driver, since Evennia swallows many."""
    translate = DatabaseErrorWrapper.__exit__

    def noting(
        self: DatabaseErrorWrapper,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is not None:
            if self.wrapper.alias == DEFAULT_DB_ALIAS:  # type: ignore[attr-defined]
                _note(error)
            translate(self, kind, error, traceback)

    DatabaseErrorWrapper.__exit__ = noting  # type: ignore[method-assign]
    link = connections[DEFAULT_DB_ALIAS]
    ensure_connection = link.ensure_connection

    def unless_cut_off() -> None:
        if is_cut_off():
            met.trouble = Trouble.UNREACHABLE
            raise OperationalError("Not dialled.") from StorageFault(Trouble.UNREACHABLE)
        ensure_connection()

    link.ensure_connection = unless_cut_off  # type: ignore[method-assign]


def is_cut_off() -> bool:
    """Dialling a server that is down can take seconds, so the game leaves it to recovery.py."""
    return (
        current is not None
        and current.trouble is Trouble.UNREACHABLE
        and connections[DEFAULT_DB_ALIAS].connection is None
        and threading.current_thread() is threading.main_thread()
    )


def _note(error: BaseException) -> None:
    met.any_error = True
    if trouble := trouble_behind(error):
        met.trouble = met.trouble or trouble
        begin(trouble, str(error))


def begin(trouble: Trouble, detail: str) -> None:
    global current
    current = Outage(trouble, " ".join(detail.split()), current.announced if current else set())


def announce() -> None:
    """Tell the log and the admins what is wrong, unless they know."""
    if not (outage := current) or outage.trouble in outage.announced:
        return
    outage.announced.add(outage.trouble)
    if outage.trouble is Trouble.UNREACHABLE and not connection.in_atomic_block:
        connection.close()
    changed.send(None)
    logger.log_err(f"{outage.trouble.sentence} The database says: {outage.detail}")
    _promise_news(
        filter(is_admin, evennia.SESSION_HANDLER.values()),
        f"[Storage] {outage.trouble.sentence} {_REMEDIES[outage.trouble]} Until then it refuses "
        "logins and changes. It will recover by itself, with no restart.",
    )


def is_admin(session: ServerSession) -> bool:
    """Evennia caches permissions, so once this has been asked it can be asked in an outage."""
    with suppress(Error):
        account = session.account
        return bool(account and (account.is_superuser or account.check_permstring("Admin")))
    return False


def explain(sessions: Iterable[ServerSession], fault: StorageFault) -> None:
    """Tell someone why what they typed was refused."""
    _promise_news(sessions, f"{fault} You will be told when it can save again.")


def end() -> None:
    global current
    current = None
    changed.send(None)
    logger.log_info("The game can save again.")
    for session in evennia.SESSION_HANDLER.values():
        if session.ndb.awaits_storage:
            session.ndb.awaits_storage = False
            _tell(session, _OVER)


def _promise_news(sessions: Iterable[ServerSession], line: str) -> None:
    for session in sessions:
        session.ndb.awaits_storage = True
        _tell(session, line)


def _tell(session: ServerSession, line: str) -> None:
    # Not through the character, whose hooks may read the database.
    session.msg((render([line], messages.screen_of(session)), {"type": "game"}))
