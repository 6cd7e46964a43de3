"""Finding and ending a game's two processes, the Portal and the Server."""

import contextlib
import time

import psutil

from maple_shade.server.launcher.data_directory import DataDirectory

PARTS = ("server", "portal")


def find(data: DataDirectory, part: str) -> list[psutil.Process]:
    """The processes that were told to write this part's pid file: more than one while it forks.

    The file itself is no guide. After `kill -9` it names a zombie, or a stranger.
    """
    argument = f"--pidfile={data.pid_file(part)}"
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if argument in (process.info["cmdline"] or ())
    ]


def running(data: DataDirectory) -> list[str]:
    return [part for part in PARTS if find(data, part)]


def forget_the_dead(data: DataDirectory) -> None:
    """Twisted will not start while a pid file names any process at all."""
    for part in PARTS:
        if not find(data, part):
            data.pid_file(part).unlink(missing_ok=True)


def end(data: DataDirectory, patience: float = 10) -> None:
    """Ask whatever is left of the game to stop, then make it."""
    for part in PARTS:
        for signal in (psutil.Process.terminate, psutil.Process.kill):
            for process in find(data, part):
                with contextlib.suppress(psutil.NoSuchProcess):
                    signal(process)
            deadline = time.monotonic() + patience
            while find(data, part) and time.monotonic() < deadline:
                time.sleep(0.05)
    forget_the_dead(data)
