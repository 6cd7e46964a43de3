"""Work that is stored whole or not at all: in the database, in memory and in what is said."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, partial, wraps
from typing import Any

import evennia
from django.db import Error, connection, transaction
from django.db.models.signals import m2m_changed, pre_delete
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession
from evennia.utils import logger
from evennia.utils.idmapper.models import SharedMemoryModel

from maple_shade.world.kernel import evennia_memory, outage
from maple_shade.world.kernel.evennia_memory import Altered
from maple_shade.world.kernel.storage_faults import StorageFault, trouble_behind
from maple_shade.world.models import statements

type Work = Callable[[], object]


class _Pending(threading.local):
    """What hangs on the transaction that this thread has open."""

    def __init__(self) -> None:
        self.open = False
        self.if_stored: list[Work] = []
        self.if_not: list[Work] = []
        self.altered: list[Altered] = []
        self.stale: list[Altered] = []
        """Rolled back, and not yet read again because the database could not be read."""


_pending = _Pending()


class _HeldLink:
    """Stands in for the link to the Portal, so that nobody is told of what is not yet stored."""

    def __init__(self, link: Any) -> None:
        self.link = link

    def send_MsgServer2Portal(self, session: ServerSession, **message: object) -> None:
        when_stored(partial(self.link.send_MsgServer2Portal, session, **message))

    def send_AdminServer2Portal(self, session: ServerSession, **order: object) -> None:
        # Looked up only then, since that is when the outbox sends what must go first.
        when_stored(lambda: self.link.send_AdminServer2Portal(session, **order))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.link, name)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction, or one savepoint inside another.

    If the body raises, its rows, its changes to Evennia's objects and its messages are taken
    back. A storage fault does the same even if the body caught it, and raises StorageFault.
    """
    pending, outermost = _pending, not _pending.open
    stored, undone, altered = len(pending.if_stored), len(pending.if_not), len(pending.altered)
    link = _open() if outermost else None
    try:
        try:
            with _atomic(outermost):
                if outermost:
                    # A lock that was met in beginning matters only if the body writes.
                    outage.met.forget()
                    reread_stale()
                yield
                _check_the_transaction()
        finally:
            if outermost:
                _close(link)
    except BaseException as error:
        trouble = outage.met.trouble or trouble_behind(error)
        undoing, rolled_back = pending.if_not[undone:], pending.altered[altered:]
        del pending.if_stored[stored:], pending.if_not[undone:]
        if outermost:
            pending.altered.clear()
        _take_back(undoing, rolled_back)
        if trouble and isinstance(error, Exception) and not isinstance(error, StorageFault):
            raise StorageFault(trouble) from error
        raise
    if outermost:
        waiting, pending.if_stored, pending.if_not, pending.altered = pending.if_stored, [], [], []
        for work in waiting:
            see_through(work)


def _atomic(outermost: bool) -> AbstractContextManager[None]:
    if outage.is_cut_off():
        # The body goes on for as long as it does not ask for the database.
        return nullcontext()
    return transaction.atomic() if outermost else statements.savepoint()


def _open() -> _HeldLink | None:
    _watch_evennia()
    outage.met.forget()
    _pending.open = True
    service = evennia.EVENNIA_SERVER_SERVICE
    if not (service and service.amp_protocol and _in_main_thread()):
        return None
    service.amp_protocol = held = _HeldLink(service.amp_protocol)
    return held


def _close(held: _HeldLink | None) -> None:
    _pending.open = False
    if held:
        evennia.EVENNIA_SERVER_SERVICE.amp_protocol = held.link


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _check_the_transaction() -> None:
    if outage.met.trouble:
        raise StorageFault(outage.met.trouble)
    if outage.met.any_error or connection.needs_rollback:
        # This fails if an error that was caught has spoilt it. A commit would roll back unseen.
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")


def _take_back(undoing: list[Work], altered: list[Altered]) -> None:
    for undo in reversed(undoing):
        undo()
    _pending.stale += altered
    with suppress(Error):
        reread_stale()


def reread_stale() -> None:
    """Finish putting Evennia's memory right. It raises if the database cannot be read."""
    if _pending.stale:
        evennia_memory.reread(_pending.stale)
        _pending.stale.clear()


def attempt[Result](
    work: Callable[[], Result], sessions: Callable[[], Iterable[ServerSession]]
) -> Result | None:
    """Do all of the work, or else none of it, and tell these connections why and return None.

    Inside other work it is a part of that, which then answers for a fault.
    """
    if _pending.open:
        return work()
    try:
        with all_or_nothing():
            return work()
    except StorageFault as fault:
        outage.explain(sessions(), fault)
        return None
    finally:
        outage.announce()


def when_stored(work: Work) -> None:
    """Do this after the commit, in its turn among the messages; with none to come, at once."""
    if _pending.open:
        _pending.if_stored.append(work)
    else:
        work()


def if_taken_back(undo: Work) -> None:
    """Do this if the work under way is rolled back. The last to ask is the first done."""
    if _pending.open:
        _pending.if_not.append(undo)


def is_open() -> bool:
    return _pending.open


def has_altered_evennia() -> bool:
    return bool(_pending.altered)


def see_through(work: Work) -> None:
    """Do what can no longer be refused. After a storage fault it is done when the outage ends."""
    try:
        work()
    except Exception as error:
        if trouble_behind(error):
            outage.owed.append(work)
        else:
            logger.log_trace(f"After committing, in {work!r}")


@cache
def _watch_evennia() -> None:
    # Django's signals are not enough: a save can fail before it has sent any.
    SharedMemoryModel.save = _noting(SharedMemoryModel.save)
    SharedMemoryModel.delete = _noting(SharedMemoryModel.delete)
    DefaultObject.delete = _noting(DefaultObject.delete)
    pre_delete.connect(_note)
    m2m_changed.connect(_note)


def _noting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def noted(instance: SharedMemoryModel, *args: Any, **options: Any) -> Any:
        if "db_sessid" in (options.get("update_fields") or ()):
            _note_players_of(instance)
        before = Altered.of(instance)
        try:
            return method(instance, *args, **options)
        except Error:
            if not _pending.open and _in_main_thread():
                _take_back([], [before])
            raise
        finally:
            if _pending.open:
                _pending.altered += [before, Altered.of(instance)]

    return noted


def _note(instance: object, **_: object) -> None:
    if _pending.open and isinstance(instance, SharedMemoryModel):
        _pending.altered.append(Altered.of(instance))


def _note_players_of(body: SharedMemoryModel) -> None:
    if _pending.open and evennia.SESSION_HANDLER:
        for session in evennia.SESSION_HANDLER.values():
            if session.puppet is body:
                if_taken_back(evennia_memory.restorer(session))
