"""Keeps Python's garbage collector from stopping the game to look through code and settings."""

import gc

_WHILE_LOADING = 20_000
_IN_PLAY = 5000
"""More objects than a busy moment leaves alive, and few enough to look through in a few ms."""


def collect_seldom() -> None:
    gc.set_threshold(_WHILE_LOADING)


def start_plugin_services(server: object) -> None:
    gc.collect()
    gc.freeze()
    gc.set_threshold(_IN_PLAY)
