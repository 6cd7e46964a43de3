"""Who may do what, and who is behind an NPC."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from types import SimpleNamespace
from typing import Any

from evennia.accounts.models import AccountDB
from evennia.locks.lockhandler import LockHandler
from evennia.objects.objects import DefaultObject


class Role(StrEnum):
    PLAYER = "player"
    STORYTELLER = "storyteller"
    BUILDER = "builder"
    ADMIN = "admin"
    DEVELOPER = "developer"
    """Evennia's highest. It has @py, and so the whole machine."""

    @property
    def someone(self) -> str:
        return f"an {self}" if self is Role.ADMIN else f"a {self}"


_LOCKS = {
    Role.STORYTELLER: "perm(Storyteller) or perm(Admin)",
    Role.BUILDER: "perm(Builder)",
    Role.ADMIN: "perm(Admin)",
    Role.DEVELOPER: "perm(Developer)",
}
_APART = "plays_apart"
_driving: ContextVar[tuple[DefaultObject, DefaultObject] | None] = ContextVar(
    "driving", default=None
)


def holds(body: DefaultObject | AccountDB | None, role: Role) -> bool:
    if role is Role.PLAYER:
        return True
    return body is not None and bool(_role_locks().check(player_of(body), role))


@cache
def _role_locks() -> Any:
    """Parsed once, which takes longer than checking them does."""
    locks = ";".join(f"{role}:{lock}" for role, lock in _LOCKS.items())
    return LockHandler(SimpleNamespace(lock_storage=locks))


def player_of(body: DefaultObject) -> DefaultObject:
    """The storyteller who is acting as this NPC just now, or else the body itself."""
    npc, storyteller = _driving.get() or (body, body)
    return storyteller if body is npc else body


def account_behind(body: DefaultObject) -> Any:
    """Logged in or not."""
    return body.account or owner_of(body)


def owner_of(body: DefaultObject) -> Any:
    """Their own account, even while a developer plays them."""
    # Evennia unlinks a body from its account at logout; only the puppet lock remembers.
    owners = re.findall(r"pid\(([0-9]+)\)", body.locks.get("puppet"))
    return AccountDB.objects.filter(id__in=owners).first()


def holds_even_away(body: DefaultObject | None, role: Role) -> bool:
    """As holds. A body that nobody is playing has no account to take permissions from."""
    if body is None or body.account or plays_apart(body):
        return holds(body, role)
    return holds(owner_of(body), role)


def plays_apart(body: object) -> bool:
    """Whether this is a player's character alone, whatever rank their account has or gets."""
    return isinstance(body, DefaultObject) and bool(body.attributes.get(_APART))


def set_apart(body: DefaultObject, apart: bool) -> None:
    body.attributes.add(_APART, apart)
    # Evennia copies an account's permissions to a new character, where they would outlast its own.
    body.permissions.clear()
    body.permissions.add(Role.PLAYER)
    body.locks.reset()


@contextmanager
def driving(npc: DefaultObject, storyteller: DefaultObject) -> Iterator[None]:
    token = _driving.set((npc, storyteller))
    try:
        yield
    finally:
        _driving.reset(token)
