"""Keeps Python's garbage collector from stopping the game to look through code and settings."""

import gc

_YOUNGEST_GENERATION = 20_000
"""More objects than a busy moment leaves alive, so that few are promoted only to die old."""


def collect_seldom() -> None:
    gc.set_threshold(_YOUNGEST_GENERATION)


def start_plugin_services(server: object) -> None:
    gc.collect()
    gc.freeze()
    collect_seldom()
