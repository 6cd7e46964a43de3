"""What a client's side panel shows."""

from maple_shade.world.panel.timers import timers_of

__all__ = ["timers_of"]
