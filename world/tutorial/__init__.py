"""The practice yard."""

from maple_shade.world.kernel import hooks
from maple_shade.world.tutorial import practice

__all__ = ["register"]


def register() -> None:
    hooks.started.add(practice.close_all)
