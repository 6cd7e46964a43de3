"""Objects share the locks that they have in common, where Evennia parses each anew for each."""

from functools import lru_cache
from typing import Any

from evennia.locks.lockhandler import LockException, LockHandler

_stock = LockHandler._parse_lockstring


def start_plugin_services(server: object) -> None:
    LockHandler._parse_lockstring = parse


def parse(handler: Any, text: str | None) -> Any:
    pieces = [piece for piece in (text or "").split(";") if piece]
    locks = dict(filter(None, map(_lock, pieces)))
    # Evennia has its own words for a lock that is wrong, or is given twice.
    return locks if len(locks) == len(pieces) else _stock(handler, text)


@lru_cache(maxsize=256)
def _lock(piece: str) -> Any:
    """Its access type, and what Evennia makes of it."""
    try:
        return next(iter(_stock(None, piece).items()), None) if ":" in piece else None
    except LockException:
        return None
