"""`up --foreground`: staying with the game, to revive it and to stop it when told."""

import os
import signal
import socket
import time
from contextlib import suppress

import psutil

from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import actions, engine, processes
from maple_shade.server.launcher.data_directory import DataDirectory

_LOOK_SECONDS = 0.25
# After @reload or @shutdown in the game, the Portal acts within this time.
_GRACE_SECONDS = 3


def run(data: DataDirectory, asked: Launch | None) -> None:
    told_to_stop: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # nohup ignores SIGHUP, and means it.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: told_to_stop.append(number))
    actions.up(data, asked)
    try:
        _tell_systemd(b"READY=1")
        while not told_to_stop and _keep_alive(data):
            watched = [
                process for part in processes.PARTS for process in processes.find(data, part)
            ]
            while not told_to_stop and len(watched) >= len(processes.PARTS) and _alive(watched):
                time.sleep(_LOOK_SECONDS)
    finally:
        with data.locked():
            engine.stop(data)
    print("Maple Shade has stopped.")


def _alive(watched: list[psutil.Process]) -> bool:
    try:
        return all(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in watched)
    except psutil.NoSuchProcess:
        return False


def _keep_alive(data: DataDirectory) -> bool:
    """Start again whatever has died. False if the game was stopped on purpose."""
    with data.locked():
        deadline = time.monotonic() + _GRACE_SECONDS
        while len(running := processes.running(data)) < len(processes.PARTS):
            # A Portal that is stopped removes its pid file, and one that dies cannot.
            if not data.pid_file("portal").exists():
                return False
            if time.monotonic() > deadline:
                _revive(data, running)
                break
            time.sleep(_LOOK_SECONDS)
    return True


def _revive(data: DataDirectory, running: list[str]) -> None:
    # A living Portal keeps the players connected.
    dead = "Server" if "portal" in running else "Portal"
    print(f"The {dead} has died. Starting it again...")
    if dead == "Portal":
        processes.end(data)
    engine.bring_up(data, Launch.read(data.root))
    print("Maple Shade is up again.")


def _tell_systemd(news: bytes) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(news, f"\0{address[1:]}" if address.startswith("@") else address)
