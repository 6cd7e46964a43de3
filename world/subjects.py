"""The game's subjects. A new one is a folder beside these, and a name in this list."""

from importlib import import_module

SUBJECTS = ("money", "scenes", "tactics", "community", "creation", "fights", "ambush", "tutorial")
"""Those that have a `register`, in the order in which their hooks run."""


def register() -> None:
    for name in SUBJECTS:
        import_module(f"maple_shade.world.{name}").register()
