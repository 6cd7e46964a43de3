"""Replacing a file as part of a transaction: a rollback puts the old text back."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from evennia.utils import logger

from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules
from maple_shade.world.kernel import storing


class EditedMeanwhile(Refusal):
    """The file is no longer the one that a change was made from."""

    def __init__(self) -> None:
        super().__init__("Someone has changed house_rules.toml meanwhile, so nothing was saved.")


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or "it failed").lower()
        raise Refusal(
            f"house_rules.toml cannot be {doing}: {cause}. Nothing was changed."
        ) from None


def replace(path: Path, old: bytes, new: bytes) -> None:
    """Refuse unless it still holds `old`."""
    with explained("written"):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "it is read-only")
        # Made first, so that putting it back needs no room on the disk.
        way_back = house_rules.staged(path, old, "old")
        storing.if_taken_back(lambda: _put_back(way_back, path, old, new))
        storing.when_stored(lambda: way_back.unlink(missing_ok=True))
        spare = house_rules.staged(path, new, "new")
        try:
            if house_rules.read(path) != old:
                raise EditedMeanwhile
            house_rules.put_in_place(spare, path)
        finally:
            spare.unlink(missing_ok=True)


def _put_back(way_back: Path, path: Path, old: bytes, written: bytes) -> None:
    try:
        if house_rules.read(path) == written:
            if not way_back.exists():
                # A later change in the same transaction has used it up.
                way_back = house_rules.staged(path, old, "old")
            house_rules.put_in_place(way_back, path)
    except OSError as error:
        logger.log_err(f"{path} could not be put back as it was: {error}")
    with suppress(OSError):
        way_back.unlink(missing_ok=True)
