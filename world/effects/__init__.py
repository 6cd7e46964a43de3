"""Rulings, effects on rooms, and using powers."""

from maple_shade.world.effects.events import register

__all__ = ["register"]
