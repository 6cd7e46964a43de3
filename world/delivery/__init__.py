"""Losing no line, either way: receipts for what is typed, and replay of what was missed."""

from maple_shade.world.delivery import keeping, replay
from maple_shade.world.delivery.keeping import days_kept
from maple_shade.world.kernel import hooks

__all__ = ["days_kept", "register"]


def register() -> None:
    hooks.sending.add(keeping.keep)
    hooks.logged_in.add(replay.drop_doubled_news)
    hooks.carrying_on.add(replay.news_of_missed)
