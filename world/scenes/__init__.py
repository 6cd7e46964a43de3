"""Scenes: who runs them, and their logs."""

from maple_shade.world.kernel import hooks
from maple_shade.world.scenes import logs, running
from maple_shade.world.scenes.running import stopped

__all__ = ["register", "stopped"]


def register() -> None:
    hooks.made_public.add(logs.record)
    hooks.room_deleted.add(running.room_deleted)
