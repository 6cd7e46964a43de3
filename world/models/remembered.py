"""A value from the database that every command needs, kept in the game's memory."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@dataclass(slots=True)
class _Memory[Value]:
    """Django calls it at the commit, and drops it at a rollback, whole or to a savepoint."""

    value: Value
    committed: bool = False

    def __call__(self) -> None:
        self.committed = True

    def stands(self) -> bool:
        return self.committed or any(
            waiting[1] is self for waiting in reversed(connections[DEFAULT_DB_ALIAS].run_on_commit)
        )


class Remembered[Value]:
    """It is read again once the work in which it was read or written is rolled back.

    Other threads have transactions of their own, so they always ask the database.
    """

    def __init__(self, read: Callable[[], Value]) -> None:
        self._read = read
        self._slot: list[_Memory[Value]] = []

    def get(self) -> Value:
        if not _is_the_games_thread():
            return self._read()
        # If another thread commits a change during the read, this slot is no longer in use.
        slot = self._slot
        if not (slot and slot[0].stands()):
            slot[:] = [_Memory(self._read())]
            transaction.on_commit(slot[0])
        return slot[0].value

    def revise(self, change: Callable[[Value], Value]) -> None:
        """Call it after each write, with what that made of the value."""
        if not _is_the_games_thread():
            transaction.on_commit(self.forget)
        elif (slot := self._slot) and slot[0].stands():
            slot[0] = _Memory(change(slot[0].value))
            transaction.on_commit(slot[0])

    def forget(self) -> None:
        self._slot = []


def _is_the_games_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
