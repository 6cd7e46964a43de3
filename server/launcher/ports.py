"""Whether a game's ports are free, and whether the game answers on them."""

import errno
import socket
import time
from collections.abc import Iterable
from contextlib import suppress

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import LOOPBACK, Launch

_LETTING_GO_SECONDS = 2
"""A process that is dying can no longer be found by name, yet holds its ports a little longer."""


def require_free(
    launch: Launch,
    addresses: Iterable[tuple[str, int]] | None = None,
    patience: float = _LETTING_GO_SECONDS,
) -> None:
    deadline = time.monotonic() + patience
    for interface, port in addresses or launch.addresses:
        while error := _why_not_free(interface, port):
            busy = error.errno == errno.EADDRINUSE
            if not busy or time.monotonic() >= deadline:
                cause = "is already in use" if busy else f"cannot be opened ({error.strerror})"
                raise Refusal(
                    f"Port {port} {cause}. The game needs {launch.port} to {launch.amp_port}: "
                    "choose others with --port."
                )
            time.sleep(0.05)


def _why_not_free(interface: str, port: int) -> OSError | None:
    with socket.socket() as probe:
        # As Twisted does, or connections that closed a moment ago would count as a use.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((interface, port))
        except OSError as error:
            return error
    return None


def knock(launch: Launch) -> None:
    """Until its AMP port has been dialled, a Portal can neither hold lines nor stop cleanly."""
    with suppress(OSError):
        socket.create_connection((LOOPBACK, launch.amp_port), _LETTING_GO_SECONDS).close()


def answers(launch: Launch, patience: float) -> bool:
    """Whether the Server runs a command from the login screen. The Portal alone only listens."""
    deadline = time.monotonic() + patience
    heard = b""
    try:
        with socket.create_connection((LOOPBACK, launch.port), timeout=patience) as line:
            line.settimeout(0.2)
            while b"BEGIN INFO" not in heard:
                if time.monotonic() > deadline:
                    return False
                try:
                    if not (chunk := line.recv(4096)):
                        return False
                    heard += chunk
                except TimeoutError:
                    line.sendall(b"info\r\n")
    except OSError:
        return False
    return True
