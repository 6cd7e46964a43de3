"""Importing `inflect`, which Evennia needs, without its checks of argument types.

To add them it parses its own source again for each method: most of every process's start-up.
"""

from contextlib import suppress
from importlib import import_module


def load() -> None:
    with suppress(ImportError):
        typeguard = vars(import_module("typeguard"))
        checking = typeguard["typechecked"]
        typeguard["typechecked"] = lambda function: function
        try:
            import_module("inflect")
        finally:
            typeguard["typechecked"] = checking
