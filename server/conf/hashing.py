"""Django's own password hash, worked out in a thread so that a login freezes nobody.

Evennia checks a password in the middle of a command. So the digest is made first, and the
command then runs unchanged, with its bans and throttles, and finds the hard part done.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher, get_hasher, identify_hasher
from evennia.utils import logger
from twisted.internet.defer import DeferredLock
from twisted.internet.threads import deferToThread


@dataclass(frozen=True, slots=True)
class _Digest:
    asked: tuple[str, str, int] = field(repr=False)
    """The password, the salt and the iterations."""
    encoded: str
    for_new_password: bool


_ready: ContextVar[_Digest | None] = ContextVar("ready", default=None)
# However many log in at once, they take one core between them.
_one_at_a_time = DeferredLock()


class AheadHasher(PBKDF2PasswordHasher):
    def salt(self) -> str:
        ready = _ready.get()
        return ready.asked[1] if ready and ready.for_new_password else super().salt()

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        ready = _ready.get()
        if ready and ready.asked == (password, salt, iterations or self.iterations):
            return ready.encoded
        return super().encode(password, salt, iterations)


def ahead(password: str, stored: str | None, then: Callable[[], object]) -> Any:
    """Call `then` once checking against `stored` is quick; with no `stored`, once setting is.

    Returns a Deferred, or None if there was nothing to wait for and `then` has been called.
    """
    try:
        hasher = get_hasher() if stored is None else identify_hasher(stored)
    except ValueError:
        hasher = None
    if not isinstance(hasher, AheadHasher):
        then()
        return None
    known: dict[str, Any] = hasher.decode(stored) if stored else {}
    salt = known.get("salt") or hasher.salt()
    asked = password, salt, known.get("iterations", hasher.iterations)

    def finish(encoded: str) -> None:
        token = _ready.set(_Digest(asked, encoded, stored is None))
        try:
            then()
        finally:
            _ready.reset(token)

    hashed: Any = _one_at_a_time.run(deferToThread, hasher.encode, *asked)
    return hashed.addCallback(finish).addErrback(lambda fault: logger.log_err(fault.getTraceback()))
