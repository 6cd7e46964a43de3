"""Changing the house rules while the game runs, and keeping their history."""

from maple_shade.world.amendments import changing, history, leftovers
from maple_shade.world.amendments.changing import (
    Amended,
    as_saved,
    check,
    edit,
    read_file,
    reload,
    revert,
    rewrite,
)
from maple_shade.world.amendments.reach import affected
from maple_shade.world.kernel import hooks, storing

__all__ = [
    "Amended",
    "affected",
    "as_saved",
    "check",
    "edit",
    "history",
    "read_file",
    "register",
    "reload",
    "revert",
    "rewrite",
]


def register() -> None:
    hooks.started.add(lambda: storing.see_through(changing.note_start))
    hooks.rules_changed.add(leftovers.clear)
    hooks.undone.add(leftovers.refuse_if_brought_back)
