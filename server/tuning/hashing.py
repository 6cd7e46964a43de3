"""Django's own password hash, which a thread can work out before Evennia asks for it.

Evennia hashes a new account's password in the middle of making the account. So the digest is
made first, and Evennia's code then runs unchanged and finds the hard part done.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.hashers import PBKDF2PasswordHasher

_ready: ContextVar[tuple[str | None, str] | None] = ContextVar("ready", default=None)


class AheadHasher(PBKDF2PasswordHasher):
    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        ready = _ready.get()
        # Checking a password names the stored iterations. Only setting one leaves them out.
        if ready and ready[0] in (password, None) and iterations is None:
            return ready[1]
        return super().encode(password, salt, iterations)


@contextmanager
def already_hashed(password: str | None, encoded: str) -> Iterator[None]:
    """Meanwhile, setting this password, or with None any, gives this hash, salt and all."""
    token = _ready.set((password, encoded))
    try:
        yield
    finally:
        _ready.reset(token)
