"""The game's subjects. A new one is a folder beside these, and a name in this list."""

from functools import cache
from importlib import import_module

SUBJECTS = (
    "amendments",
    "money",
    "scenes",
    "tactics",
    "community",
    "secrets",
    "calendar",
    "creation",
    "fights",
    "ambush",
    "effects",
    "blood",
    "tutorial",
    "delivery",
    "records",
    "accounts",
)
"""Those that have a `register`, in the order in which their hooks run."""


@cache
def register() -> None:
    """Once, however often Django readies the app."""
    for name in SUBJECTS:
        import_module(f"maple_shade.world.{name}").register()
