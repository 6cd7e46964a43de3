"""Evennia's permission locks, which here lend an account's rank only to its staff character."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from evennia.locks import lockfuncs

from maple_shade.world.kernel import roles


def _unless_apart(stock: Callable[..., object]) -> Callable[..., bool]:
    def lock_function(asker: Any, *args: Any, **options: Any) -> bool:
        if roles.plays_apart(asker):
            # Evennia goes by the account only if it is given a real object.
            asker = SimpleNamespace(permissions=asker.permissions)
        return bool(stock(asker, *args, **options))

    return lock_function


perm = _unless_apart(lockfuncs.perm)
perm_above = _unless_apart(lockfuncs.perm_above)
pperm = _unless_apart(lockfuncs.pperm)
pperm_above = _unless_apart(lockfuncs.pperm_above)
