"""The practice yard."""

from maple_shade.world.kernel import hooks
from maple_shade.world.tutorial import lessons, practice

__all__ = ["register"]


def register() -> None:
    hooks.started.add(lessons.resume_all)
    hooks.carrying_on.add(lessons.reminder)
    hooks.logged_out.add(lessons.lapse)
    hooks.retiring.add(lessons.lapse)
    hooks.room_deleted.add(practice.room_deleted)
